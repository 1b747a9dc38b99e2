package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/app"
	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/practice"
)

// teachParts teaches adding a part on a new site.
func teachParts(t *testing.T, rote *Rote) (*Site, run.Run) {
	site := NewSite(t, page(addForm))
	taught := rote.Succeed(t, run.Request{Task: `Add part "bolt"`, URL: site.URL, Steps: Steps(Fill("#part", "bolt"), Click("button"))})
	site.Change(nil)
	return site, taught
}

// hangingWrite starts a replay and returns once its write has reached a site that never answers.
func hangingWrite(t *testing.T, rote *Rote, site *Site) run.Run {
	site.Change(Pages{"POST /save": func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }})
	started := Call[run.Run](t, rote.Client, http.MethodPost, "/runs", run.Request{Task: `Add part "nut"`, Host: site.Host})
	eventually(t, "the write", func() bool { return len(site.Writes()) == 1 })
	if !slices.ContainsFunc(rote.Events(t, started.ID), func(e run.Event) bool { return e.Kind == run.EventWriting }) {
		t.Error("the write left before its event was committed")
	}
	return started
}

func ended(t *testing.T, rote *Rote, r run.Run) run.Run {
	return Call[run.Run](t, rote.Client, http.MethodGet, "/runs/"+r.ID+"?wait=60", nil)
}

func TestRuns(t *testing.T) {
	t.Parallel()
	rote := Start(t, func(c *app.Config) { c.Workers = 1 })
	unblamed := func(t *testing.T, id string) {
		t.Helper()
		if got := Call[skill.Skill](t, rote.Client, http.MethodGet, "/skills/"+id, nil); got.Fails != 0 || got.State != skill.Probation {
			t.Errorf("the skill was blamed: %+v", got)
		}
	}

	t.Run("a task with no skill says how to teach it", func(t *testing.T) {
		wantText(t, rote.Fail(t, run.Request{Task: "Water the plants", URL: practice.URL}, run.NoSkill).Failure.Message, "Teach it once", "demonstration")
	})

	t.Run("a failure explains itself", func(t *testing.T) {
		site, _ := teachParts(t, rote)
		site.Change(page(form(field("Part", "part") + "<a href=/>Home</a><button>Order</button>")))
		got := rote.Fail(t, run.Request{Task: `Add part "nut"`, Host: site.Host, StepTimeoutMS: 400}, run.TargetNotFound)
		if f := got.Failure; *f.Step != 1 || f.Candidates[0].Name != "Order" || !strings.Contains(f.Awaited[0], "“Add” button") || got.Files[0].Kind != run.Screenshot {
			t.Errorf("failure %+v, files %+v", f, got.Files)
		}
		rote.Fail(t, run.Request{Task: `Add part "nut"`, Host: site.Host}, run.SkillQuarantined)
	})

	t.Run("a heal is on the run and in the next revision", func(t *testing.T) {
		site, _ := teachParts(t, rote)
		site.Change(page(form(field("Article", "part") + "<button>Add</button>")))
		got := rote.Succeed(t, run.Request{Task: `Add part "nut"`, Host: site.Host})
		wantText(t, strings.Join(got.Heals, ""), "“Article” field in place of the “Part” field")
		if wantText(t, stepsOf(t, rote, got)[0], "“‹value 1›” into the “Article” field"); got.Skill.Rev != 2 || got.Skill.State != skill.Probation {
			t.Errorf("the skill is %+v", got.Skill)
		}
	})

	t.Run("an outside agent's skill learns its effects on its first run", func(t *testing.T) {
		site := NewSite(t, page(addForm))
		Call[skill.Skill](t, rote.Client, http.MethodPost, "/skills", args{"host": site.Host, "task": `Add part "bolt"`, "action_log": []args{
			{"tool": "BrowserType", "input": args{"selector": "#part", "text": "bolt"}}, {"tool": "BrowserClick", "input": args{"selector": "button"}},
		}})
		rote.Fail(t, run.Request{Task: `Add part "nut"`, Host: site.Host}, run.NoAddress)
		if got := rote.Succeed(t, run.Request{Task: `Add part "nut"`, URL: site.URL}); got.Skill.Rev != 1 || got.Skill.State != skill.Trusted {
			t.Errorf("the skill is %+v", got.Skill)
		}
		site.Change(page(form(field("Part", "part") + "<button type=button>Add</button>")))
		rote.Fail(t, run.Request{Task: `Add part "cog"`, URL: site.URL, StepTimeoutMS: 400}, run.WriteNotSent)
	})

	t.Run("runs share nothing", func(t *testing.T) {
		site := NewSite(t, page(`<p>Seen: <b id=seen></b><script>seen.textContent = (document.cookie + (localStorage.mark ?? '')) || 'never'; document.cookie = localStorage.mark = 'a=1'</script>`))
		rote.Succeed(t, run.Request{Task: "Look", URL: site.URL, Steps: Steps(Read("#seen", "seen"))})
		if got := rote.Succeed(t, run.Request{Task: "Look", URL: site.URL}).Outputs["seen"].Text; got != "never" {
			t.Errorf("the second run saw %q", got)
		}
	})

	t.Run("a dropped connection does not repeat the write", func(t *testing.T) {
		site, taught := teachParts(t, rote)
		site.Change(Pages{"POST /save": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }})
		rote.Fail(t, run.Request{Task: `Add part "nut"`, Host: site.Host}, run.WriteUnanswered)
		wantWrites(t, site, "/save part=nut")
		unblamed(t, taught.Skill.ID)
	})

	t.Run("cancelling stops a running run and a queued one", func(t *testing.T) {
		site, taught := teachParts(t, rote)
		running := hangingWrite(t, rote, site)
		queued := Call[run.Run](t, rote.Client, http.MethodPost, "/runs", run.Request{Task: `Add part "cog"`, Host: site.Host})
		wantText(t, Call[run.Run](t, rote.Client, http.MethodPost, "/runs/"+queued.ID+"/cancel", nil).Failure.Message, "Nothing was written")
		Call[run.Run](t, rote.Client, http.MethodPost, "/runs/"+running.ID+"/cancel", nil)
		if got := ended(t, rote, running); got.Status != run.Cancelled || len(got.Writes) != 1 || !strings.Contains(got.Failure.Message, "written: it sent POST") {
			t.Errorf("the run ended as %s with %+v and %+v", got.Status, got.Writes, got.Failure)
		}
		wantWrites(t, site, "/save part=nut")
		unblamed(t, taught.Skill.ID)
	})

	t.Run("forgetting a host stops its runs and leaves no trace", func(t *testing.T) {
		site, _ := teachParts(t, rote)
		setSecret(t, rote, site.Host, "word", "made-up")
		running := hangingWrite(t, rote, site)
		Call[struct{}](t, rote.Client, http.MethodDelete, "/hosts/"+site.Host, nil)
		if status, _ := rote.Do(t, http.MethodGet, "/runs/"+running.ID, nil); status != http.StatusNotFound {
			t.Errorf("the run answers %d", status)
		}
		if strings.Contains(dump(t, rote.Config.DatabaseURL), site.Host) {
			t.Error("the host is still in the database")
		}
	})

	t.Run("a crashed browser interrupts its run and starts again", func(t *testing.T) {
		site, taught := teachParts(t, rote)
		running := hangingWrite(t, rote, site)
		if err := syscall.Kill(-rote.App.Browser.PID(), syscall.SIGKILL); err != nil {
			t.Fatal(err)
		}
		if got := ended(t, rote, running); got.Status != run.Interrupted || len(got.Writes) != 1 {
			t.Errorf("the run ended as %s with %+v\n%s", got.Status, got.Writes, rote.Story(t, got))
		}
		wantWrites(t, site, "/save part=nut")
		unblamed(t, taught.Skill.ID)
		site.Change(Pages{"POST /save": Redirect("/done")})
		rote.Succeed(t, run.Request{Task: `Add part "cog"`, Host: site.Host})
	})
}

// Chromium sends a request again if a connection that it reused drops before any answer, whatever the method.
func TestADroppedHTTPSConnectionDoesNotRepeatTheWrite(t *testing.T) {
	t.Parallel()
	rote, site := Start(t, func(c *app.Config) { c.ChromiumFlags = []string{"--ignore-certificate-errors"} }), NewTLSSite(t, page(addForm))
	rote.Succeed(t, run.Request{Task: `Add part "bolt"`, URL: site.URL, Steps: Steps(Fill("#part", "bolt"), Click("button"))})
	site.Change(Pages{"POST /save": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }})
	rote.Fail(t, run.Request{Task: `Add part "nut"`, URL: site.URL}, run.WriteUnanswered)
	wantWrites(t, site, "/save part=nut")
}

func TestARunOfADeadProcessIsInterruptedAndNotTriedAgain(t *testing.T) {
	t.Parallel()
	first := Start(t)
	site, _ := teachParts(t, first)
	if err := first.App.Close(); err != nil {
		t.Fatal(err)
	}
	// This is what a process leaves behind when it is killed after announcing a write.
	store, request := dbtest.Open(t, first.Config.DatabaseURL, first.Config.Key), run.Request{Task: `Add part "nut"`, Host: site.Host}
	left := run.Run{ID: db.NewID(), Host: site.Host, Task: request.Task}
	Must(store.Runs.Add(dbtest.Context(t), db.NewRun{Run: left, Call: run.Call{Request: request}, Task: Must(skill.ParseTask(request.Task))}))
	if _, err := store.Runs.Claim(dbtest.Context(t), left.ID, 7); err != nil {
		t.Fatal(err)
	}
	if err := store.Runs.AddEvents(dbtest.Context(t), left.ID, []run.Event{{Kind: run.EventWriting, Step: new(1)}}); err != nil {
		t.Fatal(err)
	}
	second := Start(t, func(c *app.Config) { c.DatabaseURL, c.Key = first.Config.DatabaseURL, first.Config.Key })
	if got := ended(t, second, left); got.Status != run.Interrupted || !strings.HasPrefix(got.Failure.Message, "This run may have written") {
		t.Errorf("the run ended as %s with %+v", got.Status, got.Failure)
	}
	wantWrites(t, site)
}

func TestARunThatItsOwnWorkerDroppedIsInterrupted(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	_, taught := teachParts(t, rote)
	conn := Must(pgx.Connect(t.Context(), rote.Config.DatabaseURL))
	defer conn.Close(t.Context())
	Must(conn.Exec(t.Context(), `UPDATE runs SET status = 'running'`)) // as if its outcome had never been stored
	if got := ended(t, rote, taught); got.Status != run.Interrupted {
		t.Errorf("the run is %s", got.Status)
	}
}

func TestAMemoryOnlySkillsRunsGoToItsProcess(t *testing.T) {
	t.Parallel()
	owner, site := Start(t), NewSite(t, page(addForm))
	request := run.Request{Task: "Tell the desk", URL: site.URL, Steps: Steps(Fill("#part", "desk@depot.example"), Click("button"))}
	owner.Succeed(t, request)
	other := Start(t, func(c *app.Config) { c.DatabaseURL, c.Key = owner.Config.DatabaseURL, owner.Config.Key })
	request.Steps = nil
	for range 4 {
		other.Succeed(t, request)
	}
	if err := owner.App.Close(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "the owner to be missed", func() bool {
		got := other.Run(t, request)
		return got.Failure.Reason == run.NoSkill && strings.Contains(got.Failure.Message, "memory")
	})
}

func TestTheBrowserReachesOnlyAllowedAddresses(t *testing.T) {
	t.Parallel()
	visits := &Buffer{}
	closed := NewSite(t, Pages{"/": Render(func(r *http.Request) string { fmt.Fprintln(visits, r.URL); return "<h1>Private</h1>" })})
	site := NewSite(t, Pages{
		"/away": Redirect(closed.URL),
		"/": HTML(strings.ReplaceAll(`<img src=http://CLOSED/?image><iframe src=http://CLOSED/?frame></iframe><p id=state>trying</p><script>
			const socket = new Promise(done => { new WebSocket('ws://CLOSED/?socket').onclose = done });
			const worker = new Promise(done => { new Worker(URL.createObjectURL(new Blob(["fetch('http://CLOSED/?worker').finally(() => postMessage(0))"]))).onmessage = done });
			Promise.allSettled([socket, worker, fetch('http://CLOSED/?fetch')]).then(() => state.textContent = 'all tried')</script>`, "CLOSED", closed.Host)),
	})
	rote := Start(t, func(c *app.Config) { c.AllowHosts = []string{site.Host} })
	for _, address := range []string{closed.URL, site.URL + "/away", "https://" + closed.Host} {
		got := rote.Fail(t, run.Request{Task: "Look", URL: address, Steps: Steps(Read("h1", "title"))}, run.AddressRefused)
		wantText(t, got.Failure.Message, closed.Host, "ROTE_ALLOW_HOSTS")
	}
	rote.Succeed(t, run.Request{Task: "Look", URL: site.URL, Steps: Steps(Expect("all tried"))})
	if visits.String() != "" {
		t.Errorf("the closed site was asked for:\n%s", visits)
	}
	rote.Succeed(t, run.Request{Task: "Look", URL: practice.URL, Steps: Steps(Read("h1", "title"))})
}
