package web

import (
	"bytes"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/access/auth"
	"rote/internal/assist/assistants"
	"rote/internal/assist/copilot"
	modeldoor "rote/internal/assist/door"
	"rote/internal/assist/search"
	"rote/internal/automate/batches"
	"rote/internal/automate/hosts"
	"rote/internal/automate/library"
	"rote/internal/automate/packs"
	"rote/internal/automate/runner"
	"rote/internal/automate/webhooks"
	"rote/internal/automate/worker"
	addresses "rote/internal/engine/guard"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/llm"
	"rote/internal/platform/localpg/pgtest"
	"rote/internal/practice"
)

const (
	adminToken = "an-admin-token-of-enough-length"
	password   = "a long password"
	shop       = "shop.test:8443"
	refundLog  = `[{"tool": "BrowserType", "input": {"selector": "#order", "text": "1042"}}, {"tool": "BrowserClick", "input": {"selector": "#refund"}}]`
)

func TestMain(m *testing.M) { os.Exit(unlessAnOperationIsUntried(pgtest.Main(m))) }

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// site is the whole web layer on a real database, with one browser's cookies.
type site struct {
	Deps
	t      *testing.T
	url    string
	client *http.Client
	log    *logBuffer
}

type logBuffer struct {
	sync.Mutex
	bytes.Buffer
}

func (b *logBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.Buffer.Write(p)
}

func (b *logBuffer) String() string {
	b.Lock()
	defer b.Unlock()
	return b.Buffer.String()
}

func newSite(t *testing.T, changes ...func(*Deps)) *site {
	t.Parallel()
	s := &site{t: t, log: new(logBuffer)}
	s.Deps = newDeps(t, slog.New(slog.NewTextHandler(s.log, &slog.HandlerOptions{Level: slog.LevelDebug})))
	for _, change := range changes {
		change(&s.Deps)
	}
	server := httptest.NewServer(New(s.Deps))
	t.Cleanup(server.Close)
	s.url = server.URL
	return s.asGuest()
}

// newDeps builds the real services, with no browser. Runs that a test submits stay queued until it ends them.
func newDeps(t *testing.T, log *slog.Logger) Deps {
	store := dbtest.New(t)
	process, vault := dbtest.Join(t, store), hosts.NewVault(store, t.TempDir())
	d := Deps{
		Log: log, DB: store, Auth: must(auth.New(store, adminToken)), Library: must(library.New(dbtest.Context(t), store, process)),
		Practice: practice.New(), Model: must(llm.New(llm.Config{})),
	}
	d.Auth.Listen(process)
	client := must(addresses.New([]string{"127.0.0.1"})).Client()
	d.Packs = packs.New(packs.Options{Log: log, DB: store, Library: d.Library})
	d.Runner = must(runner.New(runner.Options{Log: log, DB: store, Process: process, Library: d.Library}))
	d.Worker = must(worker.New(worker.Options{Log: log, DB: store, Process: process}))
	d.Hosts = hosts.New(store, d.Library, vault, d.AllowHosts, d.Runner.StopHost)
	d.Assistants = assistants.New(assistants.Options{DB: store, HTTP: client})
	toModel := modeldoor.New(store, d.Model)
	d.Search = search.New(search.Options{Log: log, DB: store, HTTP: client, Assistants: d.Assistants, Door: toModel})
	d.Copilot = copilot.New(copilot.Options{
		Log: log, DB: store, Process: process, Door: toModel, Search: d.Search, Assistants: d.Assistants, Runner: d.Runner, Library: d.Library, Packs: d.Packs,
	})
	t.Cleanup(d.Copilot.Close)
	d.Batches = batches.New(batches.Options{DB: store, Process: process, Runner: d.Runner, Workers: d.Worker.Capacity})
	d.Auth.OnDisable(d.Batches.PauseWithoutAccess, d.Runner.CancelWithoutAccess)
	d.Webhooks = webhooks.New(webhooks.Options{Log: log, DB: store, HTTP: client})
	return d
}

// asGuest returns the site as seen by a browser with no cookies.
func (s *site) asGuest() *site {
	other := *s
	other.client = &http.Client{
		Jar:           must(cookiejar.New(nil)),
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return &other
}

// signedIn makes the first admin through the set-up link.
func (s *site) signedIn() *site {
	token := must(s.Auth.SetupToken(s.t.Context()))
	s.submit("/setup?token="+token, "/setup", url.Values{"token": {token}, "name": {"ada"}, "password": {password}}).leadsTo("/")
	return s
}

type reply struct {
	t      *testing.T
	asked  string
	status int
	header http.Header
	body   string
}

// open sends a request and leaves its body unread. headers are names and values in turn.
func (s *site) open(method, path, body string, headers ...string) *http.Response {
	request := must(http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body)))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	return must(s.client.Do(request))
}

func (s *site) do(method, path, body string, headers ...string) reply {
	response := s.open(method, path, body, headers...)
	defer response.Body.Close()
	got := reply{s.t, method + " " + path, response.StatusCode, response.Header, string(must(io.ReadAll(response.Body)))}
	s.holdToContract(response.Request, body, got)
	return got
}

func (s *site) get(path string, headers ...string) reply {
	return s.do(http.MethodGet, path, "", headers...)
}

func (s *site) api(method, path, body string, headers ...string) reply {
	return s.do(method, apiPrefix+path, body, append([]string{"Authorization", "Bearer " + adminToken}, headers...)...)
}

func (s *site) post(path string, form url.Values, headers ...string) reply {
	return s.do(http.MethodPost, path, form.Encode(), append(headers, "Content-Type", "application/x-www-form-urlencoded")...)
}

// submit posts a form with the CSRF token of the page that it is on.
func (s *site) submit(page, action string, form url.Values, headers ...string) reply {
	form.Set("csrf", s.get(page).find(`name="csrf" value="(\w+)"`))
	return s.post(action, form, headers...)
}

func (r reply) is(status int, contents ...string) reply {
	r.t.Helper()
	if r.status != status {
		r.t.Errorf("%.120s: status %d, want %d: %.300s", r.asked, r.status, status, r.body)
		return r
	}
	for _, content := range contents {
		if !strings.Contains(r.body, content) {
			r.t.Errorf("%.120s lacks %q: %s", r.asked, content, r.excerpt())
		}
	}
	return r
}

func (r reply) excerpt() string {
	if _, main, ok := strings.Cut(r.body, "<main"); ok {
		return regexp.MustCompile(`(<[^>]*>\s*)+`).ReplaceAllString(main, " ")
	}
	return r.body
}

func (r reply) lacks(contents ...string) reply {
	r.t.Helper()
	for _, content := range contents {
		if strings.Contains(r.body, content) {
			r.t.Errorf("%.120s holds %q", r.asked, content)
		}
	}
	return r
}

func (r reply) has(name, value string) reply {
	r.t.Helper()
	if got := r.header.Get(name); got != value {
		r.t.Errorf("%.120s: %s is %q, want %q", r.asked, name, got, value)
	}
	return r
}

func (r reply) leadsTo(path string) {
	r.t.Helper()
	r.is(http.StatusSeeOther).has("Location", path)
}

func (r reply) find(pattern string) string {
	r.t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(r.body)
	if match == nil {
		r.t.Fatalf("%s (%d) has no %s: %s", r.asked, r.status, pattern, r.excerpt())
	}
	return match[1]
}

func (r reply) id() string {
	r.t.Helper()
	return r.find(`"id":"(\w+)"`)
}

// record teaches a skill through the API, and returns its id.
func (s *site) record(task, log string) string {
	return s.api(http.MethodPost, "/skills", `{"host": "`+shop+`", "task": `+string(must(json.Marshal(task)))+`, "action_log": `+log+`}`).id()
}

// addRun stores a queued run.
func (s *site) addRun(host, task string) run.Run {
	r := run.Run{ID: db.NewID(), Host: host, Task: task, URL: "http://" + host + "/orders", Via: run.ViaReplay, By: "ada"}
	check(s.DB.Hosts.Add(dbtest.Context(s.t), host))
	must(s.DB.Runs.Add(dbtest.Context(s.t), db.NewRun{Run: r, Task: must(skill.ParseTask(task))}))
	return r
}

func (s *site) addEvents(r run.Run, events ...run.Event) {
	check(s.DB.Runs.AddEvents(dbtest.Context(s.t), r.ID, events))
}

func (s *site) endRun(r run.Run, status run.Status) {
	r.Status = status
	check(s.DB.Tx(dbtest.Context(s.t), func(q *db.Queries) error {
		check(q.Runs.AddEvents(dbtest.Context(s.t), r.ID, []run.Event{{Kind: run.EventEnded, Name: string(status), Timestamp: run.Seconds(time.Now())}}))
		return q.Runs.End(dbtest.Context(s.t), r, skill.Effort{DurationMS: 4200, ModelCalls: 3})
	}))
}
