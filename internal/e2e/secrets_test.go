package e2e

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"image/jpeg"
	"net/http"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// dump returns every row of every table as text.
func dump(t *testing.T, url string) string {
	conn := Must(pgx.Connect(t.Context(), url))
	defer conn.Close(t.Context())
	column := func(sql string) []string {
		return Must(pgx.CollectRows(Must(conn.Query(t.Context(), sql)), pgx.RowTo[string]))
	}
	var all strings.Builder
	for _, table := range column(`SELECT quote_ident(tablename) FROM pg_tables WHERE schemaname = 'public'`) {
		fmt.Fprintln(&all, table, column(`SELECT t::text FROM `+table+` t`))
	}
	return all.String()
}

func TestNoSecretIsWrittenInClear(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	site := NewSite(t, Pages{
		"/": HTML(form(field("Contact", "contact") + `<label>Word <input id=word name=word type=password></label><button>Save</button>`)),
		"POST /save": func(w http.ResponseWriter, r *http.Request) {
			http.SetCookie(w, &http.Cookie{Name: "session", Value: "cookie-of-larch"})
			HTML(`<p role=status>Saved `+r.FormValue("contact")+` with `+r.FormValue("word")+`.</p><p>Word: <b id=echo>`+r.FormValue("word")+`</b>`)(w, r)
		},
	})
	steps := func(contact, word string) []skill.Step {
		return Steps(Fill("#contact", contact), Fill("#word", word), Click("button"), Read("#echo", "echo"))
	}
	setSecret(t, rote, site.Host, "stored", "stored-hawthorn")
	var shown strings.Builder
	for _, c := range []struct {
		request   run.Request
		persisted bool
	}{
		{run.Request{Task: "Use the host's secret", Steps: steps("desk", "{{secret:stored}}"), SaveSignIn: "desk"}, true},
		{run.Request{Task: "Use the run's secret", Steps: steps("desk", "{{secret:own}}"), Secrets: map[string]string{"own": "passing-rowan"}}, true},
		{run.Request{Task: `Invite "desk@slot.example" with "slotted-alder"`, Steps: steps("desk@slot.example", "slotted-alder")}, true},
		{run.Request{Task: "Set the word to literal-juniper", Steps: steps("desk", "literal-juniper")}, false},
		{run.Request{Task: "Pay by card", Steps: steps("5555 5555 5555 4444", "{{secret:stored}}")}, false},
		{run.Request{Task: "Mail the desk", Steps: steps("desk@literal.example", "{{secret:stored}}")}, false},
	} {
		request := c.request
		request.URL = strings.Replace(site.URL, "://", "://desk:userinfo-maple@", 1) + "/#fragment-willow"
		taught := rote.Succeed(t, request)
		request.Steps = nil
		for _, r := range []run.Run{taught, rote.Succeed(t, request)} {
			for _, path := range []string{"/runs/" + r.ID, "/runs/" + r.ID + "/events", "/skills/" + r.Skill.ID} {
				_, body := rote.Do(t, http.MethodGet, path, nil)
				shown.Write(body)
			}
		}
		if got := Call[skill.Skill](t, rote.Client, http.MethodGet, "/skills/"+taught.Skill.ID, nil); got.Persisted != c.persisted {
			t.Errorf("%s: persisted is %t", request.Task, got.Persisted)
		}
	}
	wantText(t, strings.Join(site.Writes(), "\n"), "stored-hawthorn", "passing-rowan", "slotted-alder", "literal-juniper")

	database := dump(t, rote.Config.DatabaseURL)
	wantText(t, database, "Use the host's secret", "{{secret:stored}}")
	neverShown := []string{"stored-hawthorn", "passing-rowan", "slotted-alder", "literal-juniper", "userinfo-maple", "fragment-willow", "cookie-of-larch", Token}
	for i, text := range append(neverShown, "desk@slot.example", "desk@literal.example", "5555 5555 5555 4444", rote.Config.Key) {
		if strings.Contains(database, text) || strings.Contains(database, hex.EncodeToString([]byte(text))) {
			t.Errorf("%q is in the database", text)
		}
		if strings.Contains(rote.Log.String(), text) {
			t.Errorf("%q is in the log", text)
		}
		if at := strings.Index(shown.String(), text); i < len(neverShown) && at >= 0 {
			t.Errorf("%q is in a reply: %s", text, shown.String()[max(0, at-150):at])
		}
	}
}

func TestAPasswordInASlotIsMaskedEvenIfTheRunNeverTypesIt(t *testing.T) {
	t.Parallel()
	rote, site := Start(t), NewSite(t, page(form(`<label>Word <input name=word type=password></label><button>Enter</button>`)))
	rote.Succeed(t, run.Request{Task: `Enter with "first-elm"`, URL: site.URL, Steps: Steps(Fill("input", "first-elm"), Click("button"))})
	site.Change(Pages{"/": Status(http.StatusServiceUnavailable, "")})
	queued := Call[run.Run](t, rote.Client, http.MethodPost, "/runs", run.Request{Task: `Enter with "second-elm"`, URL: site.URL})
	if all := queued.Task + ended(t, rote, queued).Task + rote.Story(t, queued); strings.Contains(all, "second-elm") {
		t.Errorf("the password shows: %s", all)
	}
}

func TestSecretsStayOnTheirHost(t *testing.T) {
	t.Parallel()
	rote, provider := Start(t), NewSite(t, page(addForm))
	site := NewSite(t, page(`<a href=`+provider.URL+`>Continue</a>`+addForm))
	request := run.Request{Task: "Sign in", URL: site.URL, Steps: Steps(Click("a"), Fill("#part", "{{secret:word}}"), Click("button"))}
	wantText(t, rote.Fail(t, request, run.SecretMissing).Failure.Message, `"word"`)
	setSecret(t, rote, site.Host, "word", "only-for-here")
	rote.Fail(t, request, run.SecretNotAllowed)
	wantWrites(t, provider)
	Call[struct{}](t, rote.Client, http.MethodPut, "/hosts/"+site.Host+"/identity-providers", args{"identity_providers": []string{provider.Host}})
	rote.Succeed(t, request)
	wantWrites(t, provider, "/save part=only-for-here")

	// A value that only looks like a reference is typed as it stands.
	rote.Succeed(t, run.Request{Task: `Add part "bolt"`, URL: site.URL, Steps: Steps(Fill("#part", "bolt"), Click("button"))})
	rote.Succeed(t, run.Request{Task: `Add part "see {{secret:word}}"`, URL: site.URL})
	wantWrites(t, site, "/save part=bolt", "/save part=see {{secret:word}}")
}

func TestAFailuresScreenshotCoversSecrets(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	const red = `style="color: red; font: 60px monospace"`
	site := NewSite(t, Pages{
		"/":      HTML(`<p ` + red + `>It is <b>quiet</b>-birch</p><input ` + red + ` value=quiet-birch><iframe src=@OTHER@/inner width=900></iframe>`),
		"/inner": HTML(`<p ` + red + `>quiet%2Dbirch</p>`),
	})
	redPixels := func(secrets map[string]string) (count int) {
		failed := rote.Fail(t, run.Request{Task: "Look", URL: site.URL, Steps: Steps(Click("#none")), Secrets: secrets, StepTimeoutMS: 300}, run.TargetNotFound)
		_, data := rote.Do(t, http.MethodGet, "/runs/"+failed.ID+"/files/"+failed.Files[0].ID, nil)
		picture := Must(jpeg.Decode(bytes.NewReader(data)))
		for y := range picture.Bounds().Dy() {
			for x := range picture.Bounds().Dx() {
				if r, g, _, _ := picture.At(x, y).RGBA(); r > 0xb000 && g < 0x5000 {
					count++
				}
			}
		}
		return count
	}
	if plain, masked := redPixels(nil), redPixels(map[string]string{"word": "quiet-birch"}); plain == 0 || masked != 0 {
		t.Errorf("the text has %d pixels as plain text and %d as a secret", plain, masked)
	}
}
