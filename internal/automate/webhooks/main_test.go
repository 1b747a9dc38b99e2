package webhooks

import (
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"time"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/engine/guard"
	"rote/internal/model/webhook"
	"rote/internal/platform/localpg/pgtest"
)

const shop = "shop.test"

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// service is one process's Webhooks, with two quick retries.
type service struct {
	*Webhooks
	t *testing.T
}

func newService(t *testing.T) service {
	t.Parallel()
	store := dbtest.New(t)
	check(store.Hosts.Add(dbtest.Context(t), shop))
	return join(t, store, "127.0.0.1")
}

func join(t *testing.T, store *db.DB, allowed ...string) service {
	w := New(Options{
		Log: slog.New(slog.DiscardHandler), DB: store, HTTP: must(guard.New(allowed)).Client(), PublicURL: "https://rote.test",
	})
	w.retries = []time.Duration{10 * time.Millisecond, 10 * time.Millisecond}
	return service{w, t}
}

func (s service) start() service {
	dbtest.Work(s.t, dbtest.Join(s.t, s.store), s.DeliveryJob(), s.PruneJob())
	return s
}

type received struct {
	header http.Header
	body   []byte
}

// receiver is a webhook whose server passes on what it gets.
type receiver struct {
	Webhook
	got chan received
}

func (s service) add(answer http.HandlerFunc, events ...webhook.NoticeKind) receiver {
	got := make(chan received, 100)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		got <- received{r.Header, body}
		answer(w, r)
	}))
	s.t.Cleanup(func() { server.CloseClientConnections(); server.Close() })
	return receiver{must(s.Create(dbtest.Context(s.t), Input{URL: server.URL + "/hooks/quincetree", Events: events})), got}
}

// answering gives each status in turn, and then the last for ever.
func answering(statuses ...int) http.HandlerFunc {
	next := make(chan int, len(statuses))
	for _, status := range statuses {
		next <- status
	}
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Location", "/elsewhere")
		select {
		case status := <-next:
			w.WriteHeader(status)
		default:
			w.WriteHeader(statuses[len(statuses)-1])
		}
	}
}

func silent(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func (s service) announce(kind webhook.NoticeKind, id string) {
	check(s.store.Webhooks.Announce(dbtest.Context(s.t), webhook.Notice{Kind: kind, Host: shop, ID: id}))
}

func (s service) deliveries(r receiver, state webhook.DeliveryState) []webhook.Delivery {
	return must(s.Deliveries(dbtest.Context(s.t), r.ID, db.DeliveryFilter{State: state})).Items
}

func (s service) until(what string, holds func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("never saw %s", what)
		}
	}
}

// settled waits until n deliveries are in a state, and returns the newest.
func (s service) settled(r receiver, state webhook.DeliveryState, n int) webhook.Delivery {
	s.t.Helper()
	s.until(string(state)+" deliveries", func() bool { return len(s.deliveries(r, state)) == n })
	return s.deliveries(r, state)[0]
}
