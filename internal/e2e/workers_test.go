package e2e

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"rote/internal/app"
	"rote/internal/automate/webhooks"
	"rote/internal/automate/worker"
	. "rote/internal/e2e/rig"
	"rote/internal/model/batch"
	"rote/internal/model/chat"
	"rote/internal/model/paging"
	"rote/internal/model/run"
	"rote/internal/model/webhook"
	"rote/internal/platform/llm"
	"rote/internal/platform/llm/llmtest"
	"rote/internal/practice"
)

// fetch is a call whose body is not JSON, or whose reply is read as it streams. The caller closes the reply.
func fetch(t *testing.T, method, url, kind, body string) io.ReadCloser {
	request := Must(http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body)))
	request.Header = http.Header{"Authorization": {"Bearer " + Token}, "Content-Type": {kind}, "Accept": {"text/event-stream"}}
	return Must(http.DefaultClient.Do(request)).Body //nolint:bodyclose // the caller does
}

func readAll(reply io.ReadCloser) string {
	defer reply.Close()
	return string(Must(io.ReadAll(reply)))
}

func TestAServerWithNoWorkersAndAWorker(t *testing.T) {
	t.Parallel()
	model := llmtest.New(t, func(llmtest.Request) llmtest.Reply { return llmtest.Reply{Text: "Heard across processes."} })
	noWorkers := func(c *app.Config) {
		c.NoWorkers, c.Chromium, c.Model = true, "/no/such/program", llm.Config{BaseURL: model.URL, Model: "scripted"}
	}
	server, site := Start(t, noWorkers), NewSite(t, page(addForm))
	submit := func(request run.Request) run.Run {
		request.Fallback = run.FallbackNone
		return Call[run.Run](t, server.Client, http.MethodPost, "/runs", request)
	}
	queued := submit(run.Request{Task: `Add part "bolt"`, URL: site.URL, Steps: Steps(Fill("#part", "bolt"), Click("button"))})
	config := server.Config
	config.NoWorkers, config.Chromium = false, ""
	working := Must(app.StartWorker(t.Context(), config))
	defer working.Close()
	taught := ended(t, server, queued)
	if taught.Status != run.Succeeded {
		t.Fatal(server.Story(t, taught))
	}
	for _, process := range []string{server.URL, working.URL} {
		wantText(t, readAll(fetch(t, http.MethodGet, process+"/readyz", "", "")), "ok\n")
	}
	crash := func() {
		if err := syscall.Kill(-working.Browser.PID(), syscall.SIGKILL); err != nil {
			t.Error(err)
		}
	}

	t.Run("there is one practice site", func(t *testing.T) {
		server.Succeed(t, run.Request{Task: `Refund "1002"`, URL: practice.URL + "orders?q=1002", Steps: Steps(Click(`form[action$="/1002/refund"] button`))})
		server.App.Practice.SetRedesigned(true)
		if order := server.App.Practice.Orders()[1]; order.ID != 1002 || order.Refunds != 1 || !working.Practice.Redesigned() {
			t.Errorf("the server sees %+v, and the worker the redesign: %v", order, working.Practice.Redesigned())
		}
		Call[struct{}](t, server.Client, http.MethodDelete, "/hosts/"+practice.Host, nil)
		if working.Practice.Orders()[1].Refunds != 0 {
			t.Error("the refund outlived its host")
		}
	})

	t.Run("a coach at the server teaches the worker", func(t *testing.T) {
		site := NewSite(t, page(partForm))
		s := sitAt(t, server, run.Request{Task: `Add part "bolt"`, URL: site.URL + "/", Teach: true}, run.NeedsTeaching)
		s.points("Part", "").enters("bolt").points("Save", "").says(run.Finish).ends(run.Succeeded)
		wantWrites(t, site, "/save part=bolt")
	})

	t.Run("a batch runs", func(t *testing.T) {
		site.Change(nil)
		readAll(fetch(t, http.MethodPost, server.URL+"/api/v1/batches?skill="+taught.Skill.ID, "text/csv", "Part\nnut\ncog\n"))
		id := Call[paging.Page[batch.Batch]](t, server.Client, http.MethodGet, "/batches", nil).Items[0].ID
		if batch := Call[batch.Batch](t, server.Client, http.MethodPost, "/batches/"+id+"/start?wait=60", nil); batch.Counts.Done != 2 || len(site.Writes()) != 2 {
			t.Errorf("the batch has %+v, and the site %q", batch.Counts, site.Writes())
		}
	})

	t.Run("a run that has sent nothing is tried again, but not for ever", func(t *testing.T) {
		for crashes, want := range map[int]run.Status{1: run.Succeeded, worker.MaxAttempts: run.Interrupted} {
			var visits atomic.Int32
			site.Change(Pages{"/": func(w http.ResponseWriter, r *http.Request) {
				if int(visits.Add(1)) <= crashes {
					crash()
				}
				HTML(addForm)(w, r)
			}})
			got := server.Run(t, run.Request{Task: `Add part "pin"`, Host: site.Host})
			if wantText(t, server.Story(t, got), "queued again: attempt 2 of 3"); got.Status != want || len(site.Writes()) != len(got.Writes) {
				t.Errorf("after %d crashes the site has %q\n%s", crashes, site.Writes(), server.Story(t, got))
			}
		}
		site.Change(page(addForm))
	})

	t.Run("a run that has written names the write, and a webhook hears of it", func(t *testing.T) {
		hook := NewSite(t, Pages{"POST /": HTML("")})
		Call[webhooks.Webhook](t, server.Client, http.MethodPost, "/webhooks", webhooks.Input{URL: hook.URL + "/", Events: []webhook.NoticeKind{webhook.RunFailed}})
		running := hangingWrite(t, server, site)
		crash()
		wantText(t, ended(t, server, running).Failure.Message, fmt.Sprintf("it sent POST %s/save (step 2)", site.URL))
		wantWrites(t, site, "/save part=nut")
		eventually(t, "the webhook", func() bool { return strings.Contains(fmt.Sprint(hook.Writes()), running.ID) })
	})

	t.Run("a skill in the server's memory is refused, not left queued", func(t *testing.T) {
		Call[args](t, server.Client, http.MethodPost, "/skills", args{"host": site.Host, "task": "Tell the desk", "action_log": []args{
			{"tool": "BrowserType", "input": args{"selector": "#part", "text": "desk@depot.example"}},
		}})
		wantText(t, server.Fail(t, run.Request{Task: "Tell the desk", URL: site.URL}, run.NoSkill).Failure.Message, "has no workers")
	})

	t.Run("a chat is read at another server", func(t *testing.T) {
		other := Start(t, noWorkers, func(c *app.Config) { c.DatabaseURL, c.Key = config.DatabaseURL, config.Key })
		chat := "/api/v1/chats/" + Call[chat.Chat](t, server.Client, http.MethodPost, "/chats", args{}).ID
		readAll(fetch(t, http.MethodPost, server.URL+chat+"/messages", "application/json", `{"content": [{"type": "text", "text": "What is a skill?"}]}`))
		wantText(t, readAll(fetch(t, http.MethodGet, other.URL+chat, "", "")), "Heard across processes.")
	})
}
