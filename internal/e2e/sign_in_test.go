package e2e

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
	"rote/internal/practice"
)

const seed = "JBSWY3DPEHPK3PXP"

const loginPage = `<h1>Sign in</h1><form method=post action=/login><label>Desk <input name=desk></label><label>Password <input type=password name=pw></label>` +
	`<label>Code <input name=code autocomplete=one-time-code></label><button>Sign in</button></form>`

// guardedSite needs a password and a one-time code, and keeps a person signed in by a cookie and by local storage together.
type guardedSite struct {
	*Site
	mu                sync.Mutex
	password, session string
}

func newGuardedSite(t *testing.T) *guardedSite {
	g := &guardedSite{password: "first-made-up"}
	g.Site = NewSite(t, Pages{
		"/login":      HTML(loginPage),
		"POST /login": g.logIn,
		"/": func(w http.ResponseWriter, r *http.Request) {
			g.mu.Lock()
			defer g.mu.Unlock()
			if cookie, err := r.Cookie("session"); err != nil || cookie.Value != g.session {
				Redirect("/login")(w, r)
				return
			}
			HTML(addForm+`<script>if (localStorage.device !== 'known') location = '/login'</script>`)(w, r)
		},
	})
	return g
}

func (g *guardedSite) logIn(w http.ResponseWriter, r *http.Request) {
	g.mu.Lock()
	defer g.mu.Unlock()
	codes := Must(secret.OneTimeCode(seed, time.Now())) + " " + Must(secret.OneTimeCode(seed, time.Now().Add(-30*time.Second)))
	if r.FormValue("pw") != g.password || len(r.FormValue("code")) != 6 || !strings.Contains(codes, r.FormValue("code")) {
		HTML(`<p role=alert>Those details are incorrect.</p>`+loginPage)(w, r)
		return
	}
	g.session = rand.Text()
	http.SetCookie(w, &http.Cookie{Name: "session", Value: g.session, HttpOnly: true})
	HTML(`<h1>Welcome</h1><script>localStorage.device = 'known'</script>`)(w, r)
}

func (g *guardedSite) expire(password string) {
	g.Change(nil)
	g.mu.Lock()
	defer g.mu.Unlock()
	g.session, g.password = "", password
}

func (g *guardedSite) count(path string) (n int) {
	for _, write := range g.Writes() {
		if strings.HasPrefix(write, path) {
			n++
		}
	}
	return n
}

func setSecret(t *testing.T, rote *Rote, host, name, value string) {
	Call[struct{}](t, rote.Client, http.MethodPut, "/hosts/"+host+"/secrets/"+name, args{"value": value})
}

func TestSavedSignIn(t *testing.T) {
	t.Parallel()
	rote, site := Start(t), newGuardedSite(t)
	setSecret(t, rote, site.Host, "password", "first-made-up")
	setSecret(t, rote, site.Host, "seed", seed)
	// The desk is not in the task's words, and each renewal needs it too.
	Call[run.Run](t, rote.Client, http.MethodPost, "/runs?wait=120", run.TaskRequest{Inputs: map[string]skill.InputValue{"desk": "Returns"}, Request: run.Request{
		Task: "Sign in", URL: site.URL + "/login", SaveSignIn: "clerk",
		Steps: Steps(Fill("[name=desk]", "{{input:desk}}"), Fill("[name=pw]", "{{secret:password}}"), Fill("[name=code]", "{{totp:seed}}"), Click("button")),
	}})
	rote.Succeed(t, run.Request{Task: `Add part "bolt"`, URL: site.URL + "/", SignIn: "clerk", Steps: Steps(Fill("#part", "bolt"), Click("button"))})
	add := func(n int) run.Request {
		return run.Request{Task: fmt.Sprintf(`Add part "cog-%d"`, n), Host: site.Host}
	}
	atOnce := func(want run.Reason) {
		t.Helper()
		var queued []run.Run
		for n := range 4 {
			queued = append(queued, Call[run.Run](t, rote.Client, http.MethodPost, "/runs", add(n)))
		}
		for _, r := range queued {
			if r = Call[run.Run](t, rote.Client, http.MethodGet, "/runs/"+r.ID+"?wait=120", nil); (r.Status == run.Succeeded) != (want == "") || want != "" && r.Failure.Reason != want {
				t.Fatalf("want %q, got:\n%s", want, rote.Story(t, r))
			}
		}
	}
	expect := func(when string, signIns, saves int) {
		t.Helper()
		if site.count("/login") != signIns || site.count("/save") != saves {
			t.Fatalf("%s, the site saw %d sign-ins and %d saves, want %d and %d", when, site.count("/login"), site.count("/save"), signIns, saves)
		}
	}

	site.Change(nil)
	rote.Succeed(t, add(0))
	expect("while it is good", 0, 1)

	site.expire("first-made-up")
	atOnce("")
	expect("after it expired", 1, 4)

	site.expire("first-made-up")
	site.Change(Pages{"POST /login": Status(http.StatusTooManyRequests, "Later")})
	rote.Fail(t, add(0), run.SignedOut)
	site.Change(Pages{"POST /login": site.logIn})
	rote.Succeed(t, add(0))
	expect("after the site was busy", 1, 1)

	site.Change(Pages{"POST /save": Status(http.StatusUnauthorized, "")})
	wantText(t, rote.Fail(t, add(0), run.SignedOut).Failure.Message, "has been renewed")
	expect("after a write was turned away", 1, 1)
	site.Change(Pages{"POST /save": Redirect("/done")})

	site.expire("second-made-up")
	atOnce(run.SignInRejected)
	if got := rote.Fail(t, add(9), run.SignInRejected); got.Skill.State != skill.Trusted {
		t.Errorf("the skill was blamed: %+v", got.Skill)
	}
	expect("after the password changed", 1, 0)

	setSecret(t, rote, site.Host, "password", "second-made-up")
	rote.Succeed(t, add(9))
	expect("after the secret was mended", 2, 1)

	Call[struct{}](t, rote.Client, http.MethodDelete, "/hosts/"+site.Host+"/sign-ins/clerk", nil)
	wantText(t, rote.Fail(t, add(9), run.SignedOut).Failure.Message, `no saved sign-in named "clerk"`)
}

func TestReportsOfThePracticeSite(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	setSecret(t, rote, practice.Host, "password", practice.Password)
	rote.Succeed(t, run.Request{Task: "Sign in", URL: practice.URL + "sign-in", SaveSignIn: "demo",
		Steps: Steps(Fill("#user", practice.User), Fill("#password", "{{secret:password}}"), Click("#sign-in"))})
	rote.Succeed(t, run.Request{
		Task: `File "march.txt" and fetch the report`, URL: practice.URL + "reports", SignIn: "demo", Files: map[string][]byte{"march.txt": []byte("one")},
		Steps: Steps(skill.Step{Action: skill.Upload, Target: CSS("#receipt"), File: "march.txt"}, Click("#upload"), Click("#download"), Read("#sales", "sales")),
	})
	rote.App.Practice.ExpireSignIns()
	rote.Fail(t, run.Request{Task: `File "april.txt" and fetch the report`}, run.FileMissing)
	got := rote.Succeed(t, run.Request{Task: `File "april.txt" and fetch the report`, Files: map[string][]byte{"april.txt": []byte("three")}})

	if uploads := rote.App.Practice.Uploads(); len(uploads) != 2 || !strings.Contains(fmt.Sprint(uploads), "april.txt 5") {
		t.Errorf("the site has %v", uploads)
	}
	sales := got.Outputs["sales"]
	if len(sales.Rows) == 0 || strings.Join(sales.Columns, " ") != "Customer Orders Refunded Revenue" {
		t.Fatalf("read %+v", sales)
	}
	if len(got.Files) == 0 || got.Files[0].Name != "sales.csv" {
		t.Fatalf("the run kept %+v", got.Files)
	}
	_, csv := rote.Do(t, http.MethodGet, "/runs/"+got.ID+"/files/"+got.Files[0].ID, nil)
	wantText(t, string(csv), sales.Rows[0][0])
}
