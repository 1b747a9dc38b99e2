package e2e

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"rote/internal/app"
	"rote/internal/automate/library"
	. "rote/internal/e2e/rig"
	"rote/internal/model/correction"
	"rote/internal/model/pack"
	"rote/internal/model/paging"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// sitting is a coach who answers one run through the API.
type sitting struct {
	t    *testing.T
	rote *Rote
	run  run.Run
	run.ShownScene
}

func sitAt(t *testing.T, rote *Rote, request run.Request, need run.Need) *sitting {
	t.Helper()
	s := &sitting{t: t, rote: rote, run: Call[run.Run](t, rote.Client, http.MethodPost, "/runs", request)}
	return s.expects(need)
}

func (s *sitting) expects(need run.Need) *sitting {
	s.t.Helper()
	if s.run.Status.Ended() {
		s.t.Fatalf("the run did not wait:\n%s", s.rote.Story(s.t, s.run))
	}
	if s.ShownScene = Call[run.ShownScene](s.t, s.rote.Client, http.MethodGet, "/runs/"+s.run.ID+"/scene?wait=60", nil); s.Need != need {
		s.t.Fatalf("the run waits for %s, want %s: %s", s.Need, need, s.Problem)
	}
	return s
}

// makes sends a move, and waits for what comes of it.
func (s *sitting) makes(move run.Move) *sitting {
	s.t.Helper()
	move.Turn = s.Turn
	if s.run = Call[run.Run](s.t, s.rote.Client, http.MethodPost, "/runs/"+s.run.ID+"/moves?wait=60", move); !s.run.Status.Ended() {
		s.ShownScene = Call[run.ShownScene](s.t, s.rote.Client, http.MethodGet, "/runs/"+s.run.ID+"/scene", nil)
	}
	return s
}

func (s *sitting) says(kind run.MoveKind) *sitting {
	s.t.Helper()
	return s.makes(run.Move{Kind: kind})
}

func (s *sitting) enters(value string) *sitting {
	s.t.Helper()
	return s.makes(run.Move{Kind: run.Enter, Value: value})
}

// points chooses the last element of the list with a name.
func (s *sitting) points(name string, tool run.Tool) *sitting {
	s.t.Helper()
	for _, el := range slices.Backward(s.Elements) {
		if el.Name == name {
			return s.makes(run.Move{Kind: run.Point, Ref: el.Ref, Tool: tool})
		}
	}
	s.t.Fatalf("no element is named %q: %+v", name, s.Elements)
	return s
}

func (s *sitting) ends(status run.Status) run.Run {
	s.t.Helper()
	if s.run.Status != status {
		s.t.Fatalf("the run is %s, want %s. %s\n%s", s.run.Status, status, s.Problem, s.rote.Story(s.t, s.run))
	}
	return s.run
}

func teachPart(t *testing.T, rote *Rote) (*Site, run.Run) {
	site := NewSite(t, page(partForm))
	taught := rote.Succeed(t, run.Request{Task: `Add part "bolt"`, URL: site.URL + "/", Steps: Steps(Fill("#part", "bolt"), Click("#save"))})
	site.Change(nil)
	return site, taught
}

func TestTeachingFromTheListOfElements(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	const password = "larch-wood-shavings"
	site := NewSite(t, page(`<form method=post action=/save onsubmit="return confirm('Really?')">`+partField+`<label>Password <input type=password name=pw></label>
		<label>Code <input name=code></label><label>Size <select name=size><option>S<option>L</select></label><label><input type=checkbox name=rush> Rush</label>`+saveButton+`</form>`))
	s := sitAt(t, rote, run.Request{Task: `Add part "bolt"`, URL: site.URL + "/", Teach: true}, run.NeedsTeaching)
	wantText(t, s.says(run.Finish).Problem, "nothing to save")
	s.points("Part", "").enters("bolt").points("Size", "").enters("L").points("Rush", "")
	if s.points("Password", ""); s.Entry.Kind != run.EnterSecret {
		t.Fatalf("a password is entered as %+v", s.Entry)
	}
	s.makes(run.Move{Kind: run.Enter, Value: password, Name: "shop"})
	wantText(t, s.points("Code", "").enters("123456").Problem, "looks like a secret")
	s.makes(run.Move{Kind: run.Enter, Value: "123456", Name: "code", Tool: run.ToAsk})
	if s.points("Save", ""); s.Entry == nil || s.Entry.Label != "Really?" || len(site.Writes()) > 0 {
		t.Fatalf("the page's question came as %+v, after %v", s.Entry, site.Writes())
	}
	s.enters("").points(saved, run.ToExpect).enters("was saved").points("Finished", run.ToRead).enters("title")
	taught := s.says(run.Finish).ends(run.Succeeded)
	wantText(t, strings.Join(stepsOf(t, rote, taught), "\n"), "{{secret:shop}}", "{{ask:code}}", "was saved")
	if _, dump := rote.Do(t, http.MethodGet, "/skills/"+taught.Skill.ID, nil); strings.Contains(string(dump)+rote.Story(t, taught), password) || strings.Contains(string(dump), "123456") {
		t.Error("a secret entered the skill or the run's events")
	}

	site.Change(nil)
	s = sitAt(t, rote, run.Request{Task: `Add part "nut"`, Host: site.Host}, run.NeedsValue)
	if got := s.enters("654321").ends(run.Succeeded); got.Outputs["title"].Text != "Finished" || got.Skill.State != skill.Trusted {
		t.Errorf("outputs %v, skill %+v", got.Outputs, got.Skill)
	}
	rote.Succeed(t, run.Request{Task: `Add part "cog"`, Host: site.Host, Secrets: map[string]string{"code": "111222"}})
	wantWrites(t, site, "/save code=654321&part=nut&pw="+password+"&rush=on&size=L", "/save code=111222&part=cog&pw="+password+"&rush=on&size=L")
}

func wantRevisedWithContract(t *testing.T, rote *Rote, r run.Run) {
	t.Helper()
	if r.Skill.Rev != 2 || r.Skill.State != skill.Probation {
		t.Errorf("after “It worked” the skill is %+v", r.Skill)
	}
	if saves := Call[library.Detail](t, rote.Client, http.MethodGet, "/skills/"+r.Skill.ID, nil).Steps[1]; !saves.Requests()[0].HasContract() {
		t.Error("the write has lost its contract")
	}
}

func TestCoachingAReplay(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	coached := func(site *Site) run.Request { return run.Request{Task: `Add part "nut"`, Host: site.Host, Coach: true} }
	stopping := func(site *Site) run.Request {
		return run.Request{Task: `Add part "nut"`, Host: site.Host, Fallback: run.FallbackCoach, StepTimeoutMS: brief}
	}

	t.Run("a turn takes one move, and a skipped write is no success", func(t *testing.T) {
		t.Parallel()
		site, _ := teachPart(t, rote)
		s := sitAt(t, rote, coached(site), run.NeedsReview).says(run.Approve)
		if status, _ := rote.Do(t, http.MethodPost, "/runs/"+s.run.ID+"/moves", run.Move{Turn: s.Turn - 1, Kind: run.Approve}); status != http.StatusConflict || !s.Next.Writes || s.Box == nil {
			t.Errorf("a repeated move answered %d, at %+v", status, s.Next)
		}
		s.says(run.Skip).ends(run.Cancelled)
		wantWrites(t, site)
	})

	t.Run("a stopped run is corrected by pointing, and the correction is captured", func(t *testing.T) {
		t.Parallel()
		site, _ := teachPart(t, rote)
		site.Change(page(form(partField + `<button name=go value=0>Later</button><button name=go value=1>Go</button>`)))
		got := sitAt(t, rote, stopping(site), run.NeedsHelp).points("Later", "").points("Go", "").says(run.Approve).ends(run.Succeeded)
		made := Call[paging.Page[pack.Correction]](t, rote.Client, http.MethodGet, "/corrections?host="+site.Host, nil).Items
		if len(made) != 1 || made[0].CorrectedTarget.Name != "Go" || made[0].Succeeded != 1 || made[0].SessionID != got.ID {
			t.Errorf("captured %+v", made)
		}
		rote.Succeed(t, replayOn(site, `Add part "cog"`))
		wantWrites(t, site, "/save go=1&part=nut", "/save go=1&part=cog")
	})

	t.Run("the value, the wait and the click point are corrected", func(t *testing.T) {
		t.Parallel()
		site := NewSite(t, page(partField+field("Bin", "bin")+`<canvas id=save aria-label=Save role=button width=300 height=40></canvas>`+
			js(`save.onclick = e => post('/save', [part.value, bin.value, e.offsetX > 250]).then(() => say('Saved'))`)))
		rote.Succeed(t, run.Request{Task: `Add part "bolt"`, URL: site.URL + "/", Steps: Steps(Fill("#part", "bolt"), Fill("#bin", "North"), Click("#save"))})
		site.Change(nil)
		s := sitAt(t, rote, coached(site), run.NeedsReview)
		if slices.Contains(s.Moves, run.CorrectValue) {
			t.Error("a slot can be replaced")
		}
		s.says(run.Approve).makes(run.Move{Kind: run.CorrectValue, Value: "South"}).says(run.Approve).makes(run.Move{Kind: run.CorrectWait, Number: 3})
		s.makes(run.Move{Kind: run.Point, Tool: run.ToAim, X: s.Box.X + 0.95*s.Box.Width, Y: s.Box.Y + s.Box.Height/2}).says(run.Approve).ends(run.Succeeded)
		rote.Succeed(t, replayOn(site, `Add part "cog"`))
		wantWrites(t, site, `/save ["nut","South",true]`, `/save ["cog","South",true]`)
		var kinds []correction.Type
		for _, made := range Call[paging.Page[pack.Correction]](t, rote.Client, http.MethodGet, "/corrections?host="+site.Host, nil).Items {
			kinds = append(kinds, made.Type)
		}
		if slices.Sort(kinds); !slices.Equal(kinds, []correction.Type{correction.CoordinatesAdjust, correction.ParameterChange, correction.TimingAdjust}) {
			t.Errorf("captured %v", kinds)
		}
	})

	t.Run("a step that has written is never offered again", func(t *testing.T) {
		t.Parallel()
		site, _ := teachPart(t, rote)
		site.Change(Pages{"POST /save": Redirect("/queue"), "/queue": HTML(`<p role=status>Filed under Parts.</p>`)})
		s := sitAt(t, rote, stopping(site), run.NeedsHelp)
		if slices.Contains(s.Moves, run.Approve) {
			t.Errorf("the moves are %v", s.Moves)
		}
		wantRevisedWithContract(t, rote, s.says(run.Accept).ends(run.Succeeded))
		rote.Succeed(t, replayOn(site, `Add part "cog"`))
		wantWrites(t, site, "/save part=nut", "/save part=cog")
	})

	t.Run("a person takes over, and the next revision is the whole task", func(t *testing.T) {
		t.Parallel()
		site, _ := teachPart(t, rote)
		site.Change(page(form(partField + `<label><input type=checkbox name=sure required> Sure</label>` + saveButton)))
		s := sitAt(t, rote, stopping(site), run.NeedsHelp).says(run.TakeOver)
		wantText(t, s.points("Sure", "").says(run.Finish).Problem, "nothing has been saved")
		s.points("Save", "").says(run.Finish).ends(run.Succeeded)
		rote.Succeed(t, replayOn(site, `Add part "cog"`))
		wantWrites(t, site, "/save part=nut&sure=on", "/save part=cog&sure=on")
	})

	t.Run("a rehearsal stops before the write", func(t *testing.T) {
		t.Parallel()
		site, _ := teachPart(t, rote)
		got := rote.Fail(t, run.Request{Task: `Add part "nut"`, Host: site.Host, Rehearse: true}, run.Rehearsed)
		if wantWrites(t, site); got.Status != run.Cancelled || len(got.Files) != 1 || got.Skill.State != skill.Probation {
			t.Errorf("%s, with %d files and the skill %+v", got.Status, len(got.Files), got.Skill)
		}
	})
}

func TestWaitingRunsHoldNoWorkerAndDoNotWaitForEver(t *testing.T) {
	t.Parallel()
	rote := Start(t, func(c *app.Config) { c.Workers = 1 })
	site, taught := teachPart(t, rote)
	Call[skill.Skill](t, rote.Client, http.MethodPost, "/skills/"+taught.Skill.ID+"/approval", args{"approve_writes": true})
	first := sitAt(t, rote, run.Request{Task: `Add part "nut"`, Host: site.Host}, run.NeedsConsent)
	second := sitAt(t, rote, run.Request{Task: `Add part "cog"`, Host: site.Host}, run.NeedsConsent)
	teachPart(t, rote)
	wantWrites(t, site)
	first.says(run.Stop).ends(run.Cancelled)
	second.says(run.Approve).ends(run.Succeeded)
	wantWrites(t, site, "/save part=cog")

	// A second process on the same database, through which the first one's run is seen.
	left := sitAt(t, rote, run.Request{Task: `Add part "pin"`, Host: site.Host}, run.NeedsConsent)
	other := Start(t, func(c *app.Config) {
		c.DatabaseURL, c.Key, c.CoachTimeout = rote.Config.DatabaseURL, rote.Config.Key, 200*time.Millisecond
	})
	if status, picture := other.Do(t, http.MethodGet, "/runs/"+left.run.ID+"/scene/picture", nil); status != http.StatusOK || http.DetectContentType(picture) != "image/jpeg" {
		t.Errorf("another process answers %d for the picture", status)
	}
	if err := rote.App.Close(); err != nil {
		t.Fatal(err)
	}
	if got := Call[run.Run](t, other.Client, http.MethodGet, "/runs/"+left.run.ID, nil); got.Status != run.Interrupted || got.MayHaveWritten() {
		t.Errorf("after a stop, the waiting run is %+v", got)
	}
	other.Fail(t, run.Request{Task: `Add part "pin"`, Host: site.Host}, run.NoCoach)
	wantWrites(t, site, "/save part=cog")
}

func TestCoachingTheAgent(t *testing.T) {
	t.Parallel()
	rote, model := startWithModel(t)
	site := NewSite(t, page(form(partField+`<button name=drop value=1>Drop all</button>`+saveButton)))
	model.plays(click(`button "Drop all"`), fill(`textbox "Part"`, "nut"), click(`button "Drop all"`), finish(saved))
	request := byAgent(site, `Add part "nut"`)
	request.Coach = true
	got := sitAt(t, rote, request, run.NeedsReview).says(run.Skip).says(run.Approve).points("Save", "").says(run.Approve).ends(run.Succeeded)
	wantText(t, told(model.asked()[3]), "skipped that step", "Done: Click the “Save” button")
	if wantWrites(t, site, "/save part=nut"); got.Via != run.ViaAgent || len(stepsOf(t, rote, got)) != 2 {
		t.Errorf("via %s, steps %v", got.Via, stepsOf(t, rote, got))
	}
}
