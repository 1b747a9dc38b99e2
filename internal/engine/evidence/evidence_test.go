package evidence

import (
	"cmp"
	"strings"
	"testing"
	"time"

	"rote/internal/engine/contract"
	"rote/internal/engine/observed"
	"rote/internal/engine/traffic"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

const form = "https://shop.test/new"

// typedRun has typed one value, and its gate takes every request for the one write that these tests teach.
type typedRun struct {
	blanker *skill.Blanker
	value   string
}

func (r typedRun) Scene() contract.Scene {
	typing := contract.Note{Step: skill.Step{Action: skill.Fill, Value: skill.SlotTemplate(0)}}
	return contract.Scene{Blanker: r.blanker, Values: skill.Values{Slots: []string{r.value}}, Notes: []contract.Note{typing, {}}}
}

func (r typedRun) SentAs(sent observed.Request) (skill.Write, bool) {
	write := r.blanker.Write(sent.Request, form, nil)
	write.Class = skill.ClassWrite
	return write, !sent.OnlyReads()
}

func judgeFor(name string) Judge {
	blanker := skill.NewBlanker([]string{name})
	return Judge{Blanker: blanker, Sorter: traffic.NewSorter(typedRun{blanker, name}), Values: skill.Values{Slots: []string{name}}, StepTimeout: 5 * time.Second}
}

func page(texts ...observed.Text) observed.Snapshot {
	return observed.Snapshot{URL: form, Ready: true, Texts: append([]observed.Text{{Text: "New contact"}}, texts...)}
}

func plain(text string) observed.Text  { return observed.Text{Text: text} }
func notice(text string) observed.Text { return observed.Text{Text: text, Kind: observed.NoticeText} }
func alarm(text string) observed.Text  { return observed.Text{Text: text, Kind: observed.ErrorText} }

// saved is a write with its answer, or with none yet if the status is 0.
func saved(status int) observed.Activity {
	request := skill.Request{Method: "POST", URL: "https://shop.test/contacts"}
	return observed.Activity{Requests: []observed.Request{{Request: request, Kind: observed.Data, Status: status, Ended: status != 0}}}
}

func click(j Judge, learned *skill.Effect) *observed.Step {
	return &observed.Step{Template: skill.Step{Action: skill.Click, Target: &skill.Target{Role: "button", Name: "Save"}}, Values: j.Values, From: form, Before: page(), Learned: learned}
}

// teach learns a click for Kim, after which the page showed each of the snapshots for a second.
func teach(activity observed.Activity, pages ...observed.Snapshot) (skill.Effect, error) {
	j := judgeFor("Kim")
	step := click(j, nil)
	end := j.Settling(step, 0)
	for i, shown := range pages {
		end.Saw(shown, false, time.Duration(i)*time.Second)
	}
	var err error
	if step.Seen, err = j.Learn(*step, Lesson{End: end, Activity: activity}); err == nil {
		err = j.CheckLesson(step, end)
	}
	return step.Seen, err
}

// outcome puts a check's answer into a word or two.
func outcome(err error) string {
	switch err := err.(type) { //nolint:errorlint // the checks wrap nothing
	case nil:
		return "done"
	case Unexplained:
		return string(err.Reason)
	case *run.Failure:
		return string(err.Reason)
	case *wait.Pending:
		return strings.TrimSpace("wait " + string(cmp.Or(err.Otherwise, &run.Failure{}).Reason))
	}
	return err.Error()
}

func TestLearn(t *testing.T) {
	for name, c := range map[string]struct {
		activity       observed.Activity
		pages          []observed.Snapshot
		outcome        string
		notices, shows int
	}{
		"a notice":                  {saved(200), []observed.Snapshot{page(notice("Kim was saved"))}, "done", 1, 0},
		"a notice that has gone":    {saved(200), []observed.Snapshot{page(notice("Kim was saved")), page()}, "done", 1, 0},
		"plain words that went":     {saved(200), []observed.Snapshot{page(plain("Gespeichert")), page()}, "done", 0, 1},
		"the value before the rest": {saved(200), []observed.Snapshot{page(plain("Kim"), plain("Tip of the day"))}, "done", 0, 1},
		"a refusal in words":        {saved(200), []observed.Snapshot{page(alarm("That name is taken"))}, "write_refused", 0, 0},
		"a refusal by status":       {saved(422), []observed.Snapshot{page()}, "write_refused", 0, 0},
	} {
		e, err := teach(c.activity, c.pages...)
		if outcome(err) != c.outcome || len(e.Notices) != c.notices || len(e.Shows) != c.shows || err == nil && !e.Wrote() {
			t.Errorf("%s: %s with %+v", name, outcome(err), e)
		}
	}
}

func TestCheck(t *testing.T) {
	taught := func(after observed.Snapshot) *skill.Effect {
		e, err := teach(saved(200), after)
		if err != nil {
			t.Fatal(err)
		}
		return &e
	}
	confirms, lists, silent := taught(page(notice("Kim was saved"))), taught(page(plain("Kim"))), taught(page())
	good, signIn, invalid := page(notice("Lee was saved")), page(), page()
	signIn.Password, invalid.Invalid = true, []observed.InvalidField{{Name: "Mail", Message: "Not an address"}}
	toggles, held := &skill.Effect{Toggles: "true"}, run.Fail(run.WriteHeld, "Held.")
	load := func(status int) observed.Activity {
		return observed.Activity{Requests: []observed.Request{{Request: skill.Request{Method: "GET", URL: form}, Kind: observed.Document, Top: true, Status: status}}}
	}
	for name, c := range map[string]struct {
		learned *skill.Effect
		seen    Observation
		want    string
	}{
		"confirmed":                   {confirms, Observation{Activity: saved(200), Page: &good}, "done"},
		"the page is not seen yet":    {confirms, Observation{Activity: saved(200)}, NeedsPage.Error()},
		"no answer yet":               {confirms, Observation{Activity: saved(0)}, "wait write_unanswered"},
		"refused by status":           {confirms, Observation{Activity: saved(422), Page: &good}, "write_refused"},
		"refused in words":            {confirms, Observation{Activity: saved(200), Page: new(page(alarm("That name is taken")))}, "write_refused"},
		"confirmed for another":       {confirms, Observation{Activity: saved(200), Page: new(page(notice("Kim was saved")))}, "wait effect_missing"},
		"not confirmed":               {confirms, Observation{Activity: saved(200), Page: new(page()), Last: true}, "wait effect_missing"},
		"confirmed but never sent":    {confirms, Observation{Page: &good, Last: true}, "wait write_not_sent"},
		"kept back by a field":        {confirms, Observation{Page: &invalid, Last: true}, "wait value_rejected"},
		"kept back by the gate":       {confirms, Observation{Page: &good, Last: true, Held: held}, "wait write_held"},
		"stopped by the gate":         {confirms, Observation{Activity: saved(200), Page: &good, Stopped: held}, "write_held"},
		"signed out":                  {confirms, Observation{Activity: saved(200), Page: &signIn}, "signed_out"},
		"listed, with no frame asked": {lists, Observation{Activity: saved(200)}, NeedsDrawn.Error()},
		"listed before a frame":       {lists, Observation{Activity: saved(200), Page: new(page(plain("Lee"))), Drawn: new(false)}, "wait"},
		"listed":                      {lists, Observation{Activity: saved(200), Page: new(page(plain("Lee"))), Drawn: new(true)}, "done"},
		"silent as taught":            {silent, Observation{Activity: saved(200), Page: new(page()), Drawn: new(true)}, "done"},
		"words in place of silence":   {silent, Observation{Activity: saved(200), Page: new(page(plain("Abgelehnt"))), Last: true}, "wait effect_missing"},
		"the switch is not seen yet":  {toggles, Observation{Page: &good}, NeedsElement.Error()},
		"switched":                    {toggles, Observation{Page: &good, Element: &observed.Status{Toggle: "true"}}, "done"},
		"not switched":                {toggles, Observation{Page: &good, Element: &observed.Status{Toggle: "false"}}, "wait effect_missing"},
		"no download":                 {&skill.Effect{Downloads: true}, Observation{}, "wait effect_missing"},
		"an untaught write refused":   {&skill.Effect{}, Observation{Activity: saved(422)}, "write_refused"},
		"a page that has gone":        {&skill.Effect{}, Observation{Activity: load(404)}, "page_not_found"},
		"a site that is down":         {&skill.Effect{}, Observation{Activity: load(503)}, "site_unreachable"},
	} {
		j := judgeFor("Lee")
		step := click(j, c.learned)
		err := j.CheckActivity(step, &c.seen)
		if err == nil {
			_, err = j.CheckPage(step, &c.seen)
		}
		if outcome(err) != c.want {
			t.Errorf("%s: %s (%v), want %s", name, outcome(err), err, c.want)
		}
	}
}

func TestAStepThatALaterOneChecksNeedsNoLook(t *testing.T) {
	j := judgeFor("Lee")
	step, seen := click(j, &skill.Effect{}), &Observation{}
	step.Rest = []skill.Step{{Action: skill.Click}}
	if _, err := j.CheckPage(step, seen); err != nil || j.CheckActivity(step, seen) != nil {
		t.Errorf("it is not done: %v", err)
	}
}

func TestSettling(t *testing.T) {
	const ms = time.Millisecond
	j := judgeFor("Kim")
	for name, c := range map[string]struct {
		changedAt, now         time.Duration
		busy                   bool
		settled, keepsChanging bool
	}{
		"just changed":     {100 * ms, 150 * ms, false, false, false},
		"stood still":      {100 * ms, 300 * ms, false, true, false},
		"a timer is due":   {100 * ms, 300 * ms, true, false, false},
		"busy for ever":    {100 * ms, 3000 * ms, true, true, false},
		"changes for ever": {2950 * ms, 3000 * ms, false, true, true},
	} {
		end := j.Settling(click(j, nil), 0)
		end.Saw(page(plain("Tick")), false, c.changedAt)
		if settled := end.Settled(c.busy, c.now); settled != c.settled || end.keepsChanging != c.keepsChanging {
			t.Errorf("%s: settled is %v, and keepsChanging %v", name, settled, end.keepsChanging)
		}
	}
}

func TestALookIsOvertakenByWhatCameDuringIt(t *testing.T) {
	j := judgeFor("Kim")
	for name, c := range map[string]struct {
		latest Observation
		want   bool
	}{
		"nothing":      {Observation{}, false},
		"a write":      {Observation{Activity: saved(0)}, true},
		"a new page":   {Observation{Activity: observed.Activity{NavigatedAt: 3}}, true},
		"a held write": {Observation{Stopped: run.Fail(run.WriteRefused, "It was held.")}, true},
	} {
		if got := j.Overtaken(click(j, nil), &Observation{}, &c.latest); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestCheckReading(t *testing.T) {
	number, table := &skill.Effect{Reads: skill.ShapeNumber}, &skill.Effect{Reads: skill.ShapeRows, Columns: []string{"Total"}}
	failed := saved(500)
	failed.Requests[0].Method, failed.Requests[0].At = "GET", 1
	for name, c := range map[string]struct {
		learned *skill.Effect
		reading observed.Reading
		seen    Observation
		want    string
	}{
		"a number":                   {number, observed.Reading{Text: "42"}, Observation{}, "done"},
		"words for a number":         {number, observed.Reading{Text: "unknown"}, Observation{}, "wait effect_missing"},
		"a number while loading":     {number, observed.Reading{Text: "42"}, Observation{Loading: true}, "wait effect_missing"},
		"zero after a failed load":   {number, observed.Reading{Text: "0"}, Observation{Activity: failed, URL: form}, "site_unreachable"},
		"no rows yet":                {table, observed.Reading{Table: true, Columns: []string{"Total"}}, Observation{}, "wait effect_missing"},
		"no rows at the deadline":    {table, observed.Reading{Table: true, Columns: []string{"Total"}}, Observation{Last: true}, "done"},
		"a table without its column": {table, observed.Reading{Table: true, Columns: []string{"Tax"}, Rows: [][]string{{"1"}}}, Observation{}, "wait effect_missing"},
	} {
		j := judgeFor("Lee")
		step := click(j, c.learned)
		if err := j.CheckReading(step, &c.seen, c.reading); outcome(err) != c.want {
			t.Errorf("%s: %s, want %s", name, outcome(err), c.want)
		}
	}
}
