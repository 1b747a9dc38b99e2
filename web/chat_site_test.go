package web

import (
	"bufio"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/assist/copilot"
	modeldoor "rote/internal/assist/door"
	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/llm"
	"rote/internal/platform/llm/llmtest"
)

// chatSite is a site whose copilot has a scripted model.
type chatSite struct {
	*site
	model    *llmtest.Server
	process  *db.Process
	settings copilot.Settings
}

// newChatSite's model gives the replies in turn, and the last from then on.
func newChatSite(t *testing.T, settings copilot.Settings, replies ...llmtest.Reply) *chatSite {
	return newScriptedChatSite(t, settings, func(r llmtest.Request) llmtest.Reply { return replies[min(r.Number, len(replies))-1] })
}

func newScriptedChatSite(t *testing.T, settings copilot.Settings, answer func(llmtest.Request) llmtest.Reply) *chatSite {
	s := &chatSite{model: llmtest.New(t, answer), settings: settings}
	s.site = newSite(t, func(d *Deps) { s.join(t, d) })
	return s
}

func (s *chatSite) join(t *testing.T, d *Deps) {
	s.process = dbtest.Join(t, d.DB)
	d.Copilot = copilot.New(copilot.Options{
		Log: d.Log, DB: d.DB, Process: s.process, Door: modeldoor.New(d.DB, s.model.Client()), Prices: llm.Prices{Input: 10, Output: 100}, Search: d.Search,
		Assistants: d.Assistants, Runner: d.Runner, Library: d.Library, Packs: d.Packs, Settings: s.settings,
	})
	t.Cleanup(d.Copilot.Close)
}

// elsewhere is another process on the same database.
func (s *chatSite) elsewhere() *chatSite {
	other := &chatSite{site: new(*s.site), model: s.model, settings: s.settings}
	other.join(s.t, &other.Deps)
	server := httptest.NewServer(New(other.Deps))
	s.t.Cleanup(server.Close)
	other.url = server.URL
	return other
}

// answerStream reads the API's events.
type answerStream struct {
	t     *testing.T
	lines *bufio.Scanner
	// path is where the answer can be resumed, without the API's prefix.
	path       string
	hangUp     func() error
	text       string
	kinds      []string
	data       map[string]string
	heartbeats int
}

func (s *site) openAnswer(method, path, body string, headers ...string) *answerStream {
	s.t.Helper()
	response := s.open(method, apiPrefix+path, body, append(headers, "Authorization", "Bearer "+adminToken)...) //nolint:bodyclose // by the clean-up
	s.t.Cleanup(func() { response.Body.Close() })
	a := &answerStream{t: s.t, lines: bufio.NewScanner(response.Body), hangUp: response.Body.Close, data: map[string]string{}}
	if a.path = strings.TrimPrefix(response.Header.Get("Location"), apiPrefix); response.StatusCode != http.StatusOK {
		a.lines.Scan()
		s.t.Fatalf("%s answered %d: %s", path, response.StatusCode, a.lines.Text())
	}
	return a
}

func (a *answerStream) until(enough func() bool) {
	for !enough() && a.lines.Scan() {
		switch field, value, _ := strings.Cut(a.lines.Text(), ": "); {
		case field == "event":
			a.kinds = append(a.kinds, value)
		case field == "data":
			var token struct{ Text string }
			check(json.Unmarshal([]byte(value), &token))
			a.text, a.data[a.kinds[len(a.kinds)-1]] = a.text+token.Text, value
		case value == "heartbeat":
			a.heartbeats++
		}
	}
}

func (a *answerStream) hears(text string) *answerStream {
	a.t.Helper()
	if a.until(func() bool { return strings.Contains(a.text, text) }); !strings.Contains(a.text, text) {
		a.t.Fatalf("the answer is %q, without %q; %v", a.text, text, a.data)
	}
	return a
}

// ends reads to the end, which must be an event of a kind whose data has the contents.
func (a *answerStream) ends(kind string, contents ...string) *answerStream {
	a.t.Helper()
	if a.until(func() bool { return false }); a.kinds[len(a.kinds)-1] != kind {
		a.t.Fatalf("the answer's events are %v, want %s last; %v", a.kinds, kind, a.data)
	}
	holdsAll(a.t, a.data[kind], contents...)
	return a
}

func (a *answerStream) chat() string { return strings.Split(a.path, "/")[2] }

func holdsAll(t *testing.T, text string, contents ...string) {
	t.Helper()
	reply{t: t, asked: "the text", body: text}.is(0, contents...)
}

func holdsNone(t *testing.T, text string, contents ...string) {
	t.Helper()
	reply{t: t, asked: "the text", body: text}.lacks(contents...)
}

func jsonText(value any) string { return string(must(json.Marshal(value))) }

func textMessage(text string, blocks ...string) string {
	return `{"content": [` + strings.Join(append([]string{`{"type": "text", "text": ` + jsonText(text) + `}`}, blocks...), ", ") + `]}`
}

func (s *site) newChat() string { return s.api(post, "/chats", `{}`).id() }

func (s *site) say(chat, text string, blocks ...string) *answerStream {
	s.t.Helper()
	return s.openAnswer(post, "/chats/"+chat+"/messages", textMessage(text, blocks...))
}

// chatForm posts one of the copilot's forms, and returns the path of the chat that it leads to once its answer has ended.
func (s *site) chatForm(action string, form url.Values) string {
	s.t.Helper()
	sent := s.submit("/chats", action, form).is(http.StatusSeeOther)
	path, _, _ := strings.Cut(sent.header.Get("Location"), "#")
	if page := s.get(path); strings.Contains(page.body, "sse-connect") {
		s.get(page.find(`sse-connect="([^"]+)"`)).is(http.StatusOK, "event: close")
	}
	return path
}

// renamedRefund stores a skill, and a replay of it that found its button renamed.
func (s *site) renamedRefund() run.Run {
	id := s.record(`Refund order "1042"`, refundLog)
	r := s.addRun(shop, `Refund order "7731"`)
	r.Skill = &run.SkillRef{ID: id, Rev: 1, State: skill.Probation}
	r.Failure = &run.Failure{Step: new(1), Reason: run.TargetNotFound, Message: "No element matches #refund.", Candidates: []run.Candidate{
		{Role: "button", Name: "Pay back", Words: "button “Pay back”", Target: correction.Target{Role: "button", Name: "Pay back"}},
	}}
	s.addEvents(r, run.Event{Kind: run.EventUser}, run.Event{Kind: run.EventAction, Step: new(0), Name: "fill", Text: "Fill #order with “7731”"},
		run.Event{Kind: run.EventMiss, Step: new(1), Name: string(run.TargetNotFound), Text: r.Failure.Message})
	s.endRun(r, run.Failed)
	return r
}

func toolCall(name, arguments string) llmtest.Reply {
	return llmtest.Reply{Calls: []llmtest.Call{{Name: name, Arguments: arguments}}}
}
