package e2e

import (
	"encoding/json"
	"net/http"
	"slices"
	"testing"

	"rote/internal/automate/library"
	. "rote/internal/e2e/rig"
	"rote/internal/model/batch"
	"rote/internal/model/correction"
	"rote/internal/model/pack"
	"rote/internal/model/paging"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

func TestACorrectionEarnsTrust(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	to := func(role, name string) args { return args{"corrected_target": args{"role": role, "name": name}} }
	withdrawals := func(t *testing.T, site *Site) (all []correction.Withdrawal) {
		for _, c := range Call[paging.Page[pack.Correction]](t, rote.Client, http.MethodGet, "/corrections?host="+site.Host, nil).Items {
			all = append(all, c.Withdrawn)
		}
		return all
	}

	t.Run("a slip of the coach leaves with the run that is stopped", func(t *testing.T) {
		t.Parallel()
		body := func(label string) string {
			return `<button id=more onclick="rest.hidden = false">` + label + `</button><button onclick="sure.hidden = false">Delete invoice</button>
				<p id=sure hidden>Deleting in 5 s</p><div id=rest hidden>` + partForm + `</div>`
		}
		site := NewSite(t, page(body("New")))
		taught := rote.Succeed(t, run.Request{Task: `Add part "bolt"`, URL: site.URL + "/", Steps: Steps(Click("#more"), Fill("#part", "bolt"), Click("#save"))})
		site.Change(page(body("Begin")))
		request := replayOn(site, `Add part "nut"`)
		request.Coach = true
		sitAt(t, rote, request, run.NeedsReview).points("Delete invoice", "").says(run.Approve).says(run.Stop).ends(run.Cancelled)
		now := skillOfRun(t, rote, taught)
		if got := withdrawals(t, site); now.Steps[0].Target.Name != "New" || now.Rev != 3 || !slices.Equal(got, []correction.Withdrawal{correction.Stopped}) {
			t.Errorf("revision %d begins with %s, and the withdrawals are %q", now.Rev, now.Steps[0], got)
		}
	})

	t.Run("a wrong fix is withdrawn, and the right fix of an earlier step stays", func(t *testing.T) {
		t.Parallel()
		site := NewSite(t, page(`<button id=more onclick="rest.hidden = false">New</button><div id=rest hidden>`+partForm+`</div>`))
		rote.Succeed(t, run.Request{Task: `Add part "bolt"`, URL: site.URL + "/", Steps: Steps(Click("#more"), Fill("#part", "bolt"), Click("#save"))})
		site.Change(page(`<a href="#" onclick="rest.hidden = false">Begin</a><a href=#>Help</a><div id=rest hidden>` +
			form(partField+`<button type=button>Later</button><button>Go</button>`) + `</div>`))
		request := replayOn(site, `Add part "nut"`)
		first := correct(t, rote, rote.Fail(t, request, run.TargetNotFound), to("link", "Begin"))
		correct(t, rote, rote.Fail(t, request, run.TargetNotFound), to("button", "Later"))
		last := correct(t, rote, rote.Fail(t, request, run.WriteNotSent), to("button", "Go"))
		got := rote.Succeed(t, request)
		if !slices.Equal(got.Corrections, []string{first.ID, last.ID}) || last.OriginalTarget.Name != "Save" {
			t.Errorf("used %v, of which the last corrects %s", got.Corrections, last.OriginalTarget)
		}
		if all := withdrawals(t, site); !slices.Equal(all, []correction.Withdrawal{"", correction.Failed, ""}) {
			t.Errorf("the withdrawals are %q", all)
		}
		wantWrites(t, site, "/save part=nut")
	})

	t.Run("a link to a page that was redesigned too comes back with that page's fix", func(t *testing.T) {
		t.Parallel()
		site := NewSite(t, Pages{"/": HTML(`<a id=new href=/new>New part</a>`), "/new": HTML(partForm)})
		rote.Succeed(t, run.Request{Task: `Add part "bolt"`, URL: site.URL + "/", Steps: Steps(Click("#new"), Fill("#part", "bolt"), Click("#save"))})
		site.Change(Pages{
			"/":        HTML(`<a href=/help>Help</a> <a href=/compose>Compose</a>`),
			"/compose": HTML(form(`<label>Article <input name=article></label><label>Maker <input></label><button id=save>Save</button>`)),
		})
		request := replayOn(site, `Add part "nut"`)
		correct(t, rote, rote.Fail(t, request, run.TargetNotFound), to("link", "Compose"))
		correct(t, rote, rote.Fail(t, request, run.TargetNotFound), to("textbox", "Article"))
		rote.Succeed(t, request)
		if all := withdrawals(t, site); !slices.Equal(all, []correction.Withdrawal{"", ""}) {
			t.Errorf("the withdrawals are %q", all)
		}
		wantWrites(t, site, "/save article=nut")
	})

	t.Run("a fix that only missed its confirmation has worked once a person says so", func(t *testing.T) {
		t.Parallel()
		site, _ := teachPart(t, rote)
		site.Change(Pages{
			"/":           HTML(`<form method=post action=/lodge>` + partField + `<button name=drop>Discard</button><button>Lodge</button></form>`),
			"POST /lodge": HTML(`<p role=status>We have lodged it.</p>`),
		})
		request := replayOn(site, `Add part "nut"`)
		id := correct(t, rote, rote.Fail(t, request, run.TargetNotFound), to("button", "Lodge")).ID
		Call[run.Run](t, rote.Client, http.MethodPost, "/runs/"+rote.Fail(t, request, run.EffectMissing).ID+"/worked", nil)
		if c := Call[pack.Correction](t, rote.Client, http.MethodGet, "/corrections/"+id, nil); !c.Enabled || c.Withdrawn != "" || c.Succeeded != 1 {
			t.Errorf("enabled %t, withdrawn %q, worked %d times", c.Enabled, c.Withdrawn, c.Succeeded)
		}
	})

	t.Run("more time lets out no other write", func(t *testing.T) {
		t.Parallel()
		priced := func(total string) Pages {
			return page(form(partField + `<input type=hidden name=total value=` + total + `><button id=save>Save</button>`))
		}
		site := NewSite(t, priced("49.00"))
		taught := rote.Succeed(t, run.Request{Task: `Add part "bolt"`, URL: site.URL + "/", Steps: Steps(Fill("#part", "bolt"), Click("#save"))})
		request := replayOn(site, `Add part "nut"`)
		wait := args{"verdict": "partial", "corrections": args{"step": 0, "wait_time": 5}}
		Call[args](t, rote.Client, http.MethodPost, "/runs/"+rote.Succeed(t, request).ID+"/feedback", wait)
		if now := skillOfRun(t, rote, taught); now.Steps[0].WaitMS != 5000 {
			t.Fatalf("the step waits %d ms", now.Steps[0].WaitMS)
		}
		site.Change(priced("59.00"))
		rote.Fail(t, request, run.WriteHeld)
		wantWrites(t, site)
	})

	t.Run("a corrected link lets out no other price, and outlasts the question", func(t *testing.T) {
		t.Parallel()
		shop := func(links, total string) Pages {
			return Pages{"/": HTML(`<h1>Depot</h1>` + links), "/new": HTML(form(partField + `<input type=hidden name=total value=` + total + `><button id=save>Save</button>`))}
		}
		site := NewSite(t, shop(`<a href=/new>New part</a>`, "49.00"))
		rote.Succeed(t, run.Request{Task: `Add part "bolt"`, URL: site.URL + "/", Steps: Steps(Click("a"), Fill("#part", "bolt"), Click("#save"))})
		site.Change(shop(`<a href=/help>Help</a> <a href=/new?from=menu>Stock up</a>`, "59.00"))
		request := replayOn(site, `Add part "nut"`)
		correct(t, rote, rote.Fail(t, request, run.TargetNotFound), to("link", "Stock up"))
		held := rote.Fail(t, request, run.WriteHeld)
		wantWrites(t, site)
		Call[args](t, rote.Client, http.MethodPost, "/runs/"+held.ID+"/feedback", args{"verdict": "incorrect", "corrections": args{"fields": args{"total": "accept"}}})
		rote.Succeed(t, request)
		wantWrites(t, site, "/save part=nut&total=59.00")
	})

	t.Run("another word beside the value is a redesign, which can be corrected and borrowed", func(t *testing.T) {
		t.Parallel()
		jobs := func(verb string) Pages {
			list := repeated(`<p><a href="/job?id=@">`+verb+` @</a>`, "T-101", "T-103")
			return Pages{"/": HTML(list), "/job": HTML(form(`<button id=close>Close</button>`))}
		}
		site := NewSite(t, jobs("Open"))
		for _, task := range []string{`Close job "T-101"`, `End job "T-101"`} {
			rote.Succeed(t, run.Request{Task: task, URL: site.URL + "/", Steps: Steps(Click(`[href$="101"]`), Click("#close"))})
		}
		site.Change(jobs("View"))
		correct(t, rote, rote.Fail(t, replayOn(site, `Close job "T-103"`), run.ValueNotOnPage), to("link", "View T-103"))
		rote.Succeed(t, replayOn(site, `Close job "T-101"`))
		rote.Succeed(t, replayOn(site, `End job "T-103"`))
	})
}

func TestAMistypedValueIsNotBorrowedPointedOrTaughtIntoTheSkill(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	site := NewSite(t, page(repeated(`<form method=post action=/save><button name=who value="@">@</button></form>`, "Ann", "Bob Junior", "Eve")))
	taught := rote.Succeed(t, run.Request{Task: `Greet "Ann"`, URL: site.URL + "/", Steps: Steps(Click(`[value=Ann]`))})
	site.Change(nil)
	Call[args](t, rote.Client, http.MethodPost, "/corrections", args{
		"host": site.Host, "original_target": args{"name": "{{slot:1}}"}, "corrected_target": `[value="Bob Junior"]`,
	})
	request := replayOn(site, `Greet "Bob"`)
	request.Fallback = run.FallbackCoach
	s := sitAt(t, rote, request, run.NeedsHelp)
	wantText(t, s.points("Bob Junior", "").Problem, "does not name exactly one thing")
	got := s.says(run.TakeOver).points("Bob Junior", "").says(run.Finish).ends(run.Succeeded)
	if now := skillOfRun(t, rote, taught); now.Rev != 1 {
		t.Errorf("revision %d is: %s", now.Rev, now.Steps[0])
	}
	wantText(t, got.Note, "keeps its steps")
}

func TestTheRowsThatARedesignFailsCountAgainstTheSkillOnce(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	site, taught := teachPart(t, rote)
	rote.Succeed(t, replayOn(site, `Add part "nut"`))
	site.Change(page(form(partField + `<button id=save formaction=/elsewhere>Save</button>`)))
	id := uploadRows(t, rote, taught.Skill.ID, "Part\ncog\npin\nrod\n").ID
	Call[batch.Batch](t, rote.Client, http.MethodPost, "/batches/"+id+"/start?wait=60", nil)
	if now := skillOfRun(t, rote, taught); now.State != skill.Trusted || now.Fails != 1 {
		t.Errorf("the skill is %s, with %d failures", now.State, now.Fails)
	}
}

func skillOfRun(t *testing.T, rote *Rote, r run.Run) library.Detail {
	t.Helper()
	return Call[library.Detail](t, rote.Client, http.MethodGet, "/skills/"+r.Skill.ID, nil)
}

func uploadRows(t *testing.T, rote *Rote, skillID, csv string) (draft batch.Batch) {
	t.Helper()
	reply := readAll(fetch(t, http.MethodPost, rote.URL+"/api/v1/batches?name=rows.csv&header=1&skill="+skillID, "text/csv", csv))
	if err := json.Unmarshal([]byte(reply), &draft); err != nil || draft.ID == "" {
		t.Fatalf("the upload answered %s: %v", reply, err)
	}
	return draft
}
