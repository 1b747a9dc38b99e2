package assistants_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/golang-jwt/jwt/v5"

	"rote/db/dbtest"
	"rote/internal/assist/assistants"
	"rote/internal/engine/guard"
	"rote/internal/format/rasa"
	"rote/internal/model/assistant"
)

const (
	serverSecret = "a made-up secret, long enough for HS256"
	knownSender  = "shop/pat 1"
)

// rasaServer knows one conversation. Like Rasa, it starts a session when it is asked for another's tracker.
type rasaServer struct {
	url             string
	hasStories      atomic.Bool
	sessionsStarted atomic.Int32
}

func startRasa(t *testing.T) *rasaServer {
	s, routes := &rasaServer{}, http.NewServeMux()
	s.hasStories.Store(true)
	routes.HandleFunc("GET /rasa/conversations/{id}/{part}", func(w http.ResponseWriter, r *http.Request) {
		_, badJWT := jwt.Parse(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), func(*jwt.Token) (any, error) { return []byte(serverSecret), nil })
		switch known, story := r.PathValue("id") == knownSender, r.PathValue("part") == "story"; {
		case r.URL.Query().Get("token") != serverSecret && badJWT != nil:
			w.WriteHeader(http.StatusUnauthorized)
		case story && !known && s.hasStories.Load():
			http.Error(w, `{"message": "Conversation ID not found."}`, http.StatusNotFound)
		case story:
			http.NotFound(w, r)
		case known && r.URL.Query().Get("include_events") == "ALL":
			fmt.Fprint(w, trackerOf(knownSender, said("a1 b2")))
		default:
			s.sessionsStarted.Add(1)
			fmt.Fprint(w, trackerOf("x", `[{"event": "action", "name": "action_session_start"}, {"event": "session_started"}, {"event": "action", "name": "action_listen"}]`))
		}
	})
	routes.Handle("/moved/", http.RedirectHandler("/rasa/", http.StatusFound))
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	s.url = server.URL + "/rasa/"
	return s
}

func TestPull(t *testing.T) {
	t.Parallel()
	f, ctx, server := newFixture(t), dbtest.Context(t), startRasa(t)
	refused := func(sender, words string) {
		t.Helper()
		_, err := f.Pull(ctx, f.bot, sender)
		if fails(t, err, words); err != nil && strings.Contains(err.Error(), "made-up") {
			t.Errorf("the credential is in %v", err)
		}
	}
	refused(knownSender, "has no Rasa server")
	signed := must(jwt.New(jwt.SigningMethodHS256).SignedString([]byte(serverSecret)))
	for auth, credential := range map[assistant.ServerAuth]string{assistant.AuthToken: serverSecret, assistant.AuthJWT: "Bearer " + signed, assistant.AuthJWTSecret: serverSecret} {
		check(f.SetServer(ctx, f.bot.ID, rasa.Server{URL: server.url, Auth: auth, Credential: credential}))
		check(f.SetServer(ctx, f.bot.ID, rasa.Server{URL: server.url, Auth: auth}))
		same(t, f.texts(must(f.Pull(ctx, f.bot, knownSender)).Items[0].ID), "a b")
		fails(t, f.SetServer(ctx, f.bot.ID, rasa.Server{URL: server.url + "elsewhere", Auth: auth}), "must be given again")
	}

	refused("typo", "not a conversation that the Rasa server knows")
	same(t, server.sessionsStarted.Load(), 0)
	server.hasStories.Store(false)
	refused("typo", "nothing was imported")
	same(t, must(f.Summary(ctx, f.bot.ID)).Conversations, 1)

	check(f.SetServer(ctx, f.bot.ID, rasa.Server{URL: server.url, Credential: "made-up and wrong"}))
	refused(knownSender, "refused the credential")
	check(f.SetServer(ctx, f.bot.ID, rasa.Server{URL: strings.Replace(server.url, "/rasa/", "/moved", 1), Credential: serverSecret}))
	refused(knownSender, "redirects")
	f.Assistants = assistants.New(assistants.Options{DB: f.store, HTTP: must(guard.New(nil)).Client()})
	refused(knownSender, "ROTE_ALLOW_HOSTS")
}
