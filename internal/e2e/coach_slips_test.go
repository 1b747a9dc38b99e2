package e2e

import (
	"net/http"
	"strings"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
)

// slipSite has a form that needs a bin. Without one, refuse answers.
func slipSite(t *testing.T, formTag string, refuse http.HandlerFunc) *Site {
	return NewSite(t, Pages{
		"/":     HTML(`<a href=/help>Help</a> <a href=/new>New part</a>`),
		"/help": HTML(`<h1>Help</h1><a href=/>Home</a>`),
		"/new":  HTML(`<a href=/help>Help</a>` + formTag + partField + field("Note", "note") + field("Bin", "bin") + saveButton + `</form>`),
		"POST /save": func(w http.ResponseWriter, r *http.Request) {
			if r.FormValue("bin") == "" {
				refuse(w, r)
				return
			}
			Redirect("/done")(w, r)
		},
	})
}

func TestASlipIsDroppedWithItsWayBack(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	const (
		remembering = `<form method=post action=/save>`
		forgetting  = `<form method=post action=/save autocomplete=off>`
		complaint   = `<p role=alert>A bin is needed.</p><a href=/help>Help</a>`
	)
	refused := Status(http.StatusUnprocessableEntity, complaint)
	for name, c := range map[string]struct {
		form   string
		refuse http.HandlerFunc
		// slip follows a Save without a bin, and ends on the form.
		slip  func(s *sitting, site *Site)
		steps int
		note  string
	}{
		"the form comes back filled": {remembering, refused, func(s *sitting, _ *Site) { s.says(run.Back) }, 5, "x"},
		"the form comes back empty": {forgetting, refused, func(s *sitting, _ *Site) {
			s.says(run.Back).points("Part", "").enters("bolt")
		}, 4, ""},
		"the refusal has the status of a success": {remembering, HTML(complaint), func(s *sitting, _ *Site) { s.says(run.Back) }, 5, "x"},
		"too far back, a wrong link and the address": {remembering, refused, func(s *sitting, site *Site) {
			s.says(run.Back).says(run.Back).says(run.Forward).points("Help", "")
			s.makes(run.Move{Kind: run.Open, Value: site.URL + "/new"}).points("Part", "").enters("bolt")
		}, 4, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := slipSite(t, c.form, c.refuse)
			s := sitAt(t, rote, run.Request{Task: `Add part "bolt"`, URL: site.URL + "/", Teach: true}, run.NeedsTeaching)
			s.points("New part", "").points("Part", "").enters("bolt").points("Note", "").enters("x").points("Save", "")
			c.slip(s, site)
			taught := s.points("Bin", "").enters("North").points("Save", "").says(run.Finish).ends(run.Succeeded)
			if steps := stepsOf(t, rote, taught); len(steps) != c.steps {
				t.Errorf("the skill has these steps:\n%s", strings.Join(steps, "\n"))
			}
			site.Change(nil)
			rote.Succeed(t, replayOn(site, `Add part "cog"`))
			wantWrites(t, site, "/save bin=North&note="+c.note+"&part=cog")
		})
	}

	t.Run("a link that switches the account and leads back is no slip", func(t *testing.T) {
		t.Parallel()
		site := NewSite(t, Pages{
			"/": func(w http.ResponseWriter, r *http.Request) {
				HTML(`<a href=/accounts>Accounts</a>`+form(partField+`<input type=hidden name=account value="`+r.Header.Get("Cookie")+`">`+saveButton))(w, r)
			},
			"/accounts": HTML(`<a href=/use>Acme</a>`),
			"/use": func(w http.ResponseWriter, r *http.Request) {
				w.Header().Set("Set-Cookie", "acme")
				Redirect("/")(w, r)
			},
		})
		s := sitAt(t, rote, run.Request{Task: `Add part "bolt"`, URL: site.URL + "/", Teach: true}, run.NeedsTeaching)
		s.points("Accounts", "").points("Acme", "").points("Part", "").enters("bolt").points("Save", "").says(run.Finish).ends(run.Succeeded)
		site.Change(nil)
		rote.Succeed(t, replayOn(site, `Add part "cog"`))
		wantWrites(t, site, "/save account=acme&part=cog")
	})

	t.Run("a wrong link on a record's page does not fix the record in the contract", func(t *testing.T) {
		t.Parallel()
		site := NewSite(t, Pages{
			"/":     HTML(`<a href="/job?n=71">Roof</a> <a href="/job?n=72">Drain</a>`),
			"/help": HTML(`<h1>Help</h1>`),
			"/job": Render(func(r *http.Request) string {
				return `<a href=/help>Help</a>` + form(`<input type=hidden name=crew value=crew-`+strings.NewReplacer("71", "red", "72", "blue").Replace(r.FormValue("n"))+`>`+saveButton)
			}),
		})
		s := sitAt(t, rote, run.Request{Task: `Close job "Roof"`, URL: site.URL + "/", Teach: true}, run.NeedsTeaching)
		s.points("Roof", "").points("Help", "").says(run.Back).points("Save", "").says(run.Finish).ends(run.Succeeded)
		rote.Succeed(t, replayOn(site, `Close job "Drain"`))
		wantWrites(t, site, "/save crew=crew-red", "/save crew=crew-blue")
	})

	t.Run("a coach takes over from a refused write", func(t *testing.T) {
		t.Parallel()
		site, _ := teachPart(t, rote)
		site.Change(Pages{"/": HTML(form(partField + field("Bin", "bin") + saveButton)), "POST /save": func(w http.ResponseWriter, r *http.Request) {
			if r.FormValue("bin") == "" {
				refused(w, r)
				return
			}
			Redirect("/done")(w, r)
		}})
		s := sitAt(t, rote, run.Request{Task: `Add part "nut"`, Host: site.Host, Fallback: run.FallbackCoach}, run.NeedsHelp)
		s.says(run.TakeOver).says(run.Back).points("Bin", "").enters("North").points("Save", "").says(run.Finish).ends(run.Succeeded)
		site.Change(nil)
		rote.Succeed(t, replayOn(site, `Add part "cog"`))
		wantWrites(t, site, "/save bin=North&part=cog")
	})

	t.Run("Save says when nothing has led back", func(t *testing.T) {
		t.Parallel()
		site := slipSite(t, remembering, refused)
		site.Change(Pages{"POST /save": func(w http.ResponseWriter, r *http.Request) {
			if r.FormValue("draft") == "" {
				Status(http.StatusUnprocessableEntity, form(`<button name=draft value=1>Keep a draft</button>`))(w, r)
				return
			}
			Redirect("/done")(w, r)
		}})
		s := sitAt(t, rote, run.Request{Task: `Add part "bolt"`, URL: site.URL + "/new", Teach: true}, run.NeedsTeaching)
		s.points("Part", "").enters("bolt").points("Save", "").points("Keep a draft", "")
		wantText(t, s.says(run.Finish).Problem, "cannot make a straight path", "“Save”")
		wantText(t, s.Written, "has already written")
		wantText(t, s.says(run.Stop).ends(run.Cancelled).Failure.Message, "has already written")
	})
}

func TestTheAgentsSlipIsDroppedWithItsWayBack(t *testing.T) {
	t.Parallel()
	rote, model := startWithModel(t)
	site := slipSite(t, `<form method=post action=/save>`, Status(http.StatusUnprocessableEntity, `A bin is needed.`))
	model.plays(click(`link "New part"`), fill(`textbox "Part"`, "bolt"), click(`button "Save"`), move{tool: "back"},
		fill(`textbox "Bin"`, "North"), click(`button "Save"`), finish(saved))
	rote.Succeed(t, byAgent(site, `Add part "bolt" to North`))
	site.Change(nil)
	rote.Succeed(t, replayOn(site, `Add part "cog" to North`))
	wantWrites(t, site, "/save bin=North&note=&part=cog")
}
