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
	return Judge{Blanker: blanker, Sorter: traffic.NewSorter(typedRun{blanker, name}), Memory: NewMemory(), Values: skill.Values{Slots: []string{name}}, StepTimeout: 5 * time.Second}
}

func page(texts ...observed.Text) observed.Snapshot {
	return observed.Snapshot{URL: form, Ready: true, Texts: append([]observed.Text{{Text: "New contact"}}, texts...)}
}

func plain(text string) observed.Text { return observed.Text{Text: text, Place: 3} }
func notice(text string) observed.Text {
	return observed.Text{Text: text, Kind: observed.NoticeText, Place: 1}
}
func alarm(text string) observed.Text {
	return observed.Text{Text: text, Kind: observed.AlertText, Place: 2}
}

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
		end.Saw(shown, false, time.Duration(i)*time.Second+900*time.Millisecond)
	}
	var err error
	lesson := Lesson{End: end, Activity: activity}
	if step.Seen, err = j.Learn(*step, lesson); err == nil {
		err = j.CheckLesson(step, lesson)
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
		activity observed.Activity
		pages    []observed.Snapshot
		want     string
	}{
		"a notice":               {saved(200), []observed.Snapshot{page(notice("Kim was saved"))}, "done: the page says “Kim was saved”"},
		"a notice that has gone": {saved(200), []observed.Snapshot{page(notice("Kim was saved")), page()}, "done: the page says “Kim was saved”"},
		"plain words that went":  {saved(200), []observed.Snapshot{page(plain("Gespeichert")), page()}, "done: the page says “Gespeichert”"},
		"progress that gave way": {saved(200), []observed.Snapshot{page(plain("Moment")), page(plain("Fertig"))}, "done: the page says “Fertig”"},
		"words and the value":    {saved(200), []observed.Snapshot{page(plain("Kim"), plain("Stored"))}, "done: the page says “Stored”, the page shows “Kim”"},
		"a refusal by status":    {saved(422), []observed.Snapshot{page()}, "write_refused: "},
	} {
		e, err := teach(c.activity, c.pages...)
		var signs []string
		for _, sign := range cmp.Or(e.Signs, &skill.Signs{}).All {
			signs = append(signs, sign.Words(judgeFor("Kim").Values).String())
		}
		if got := outcome(err) + ": " + strings.Join(signs, ", "); got != c.want {
			t.Errorf("%s: %s", name, got)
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
		"confirmed":                  {confirms, Observation{Activity: saved(200), Page: &good}, "done"},
		"the page is not seen yet":   {confirms, Observation{Activity: saved(200)}, NeedsPage.Error()},
		"no answer yet":              {confirms, Observation{Activity: saved(0)}, "wait write_unanswered"},
		"refused by status":          {confirms, Observation{Activity: saved(422), Page: &good}, "write_refused"},
		"refused in words":           {confirms, Observation{Activity: saved(200), Page: new(page(alarm("That name is taken")))}, "wait write_refused"},
		"confirmed for another":      {confirms, Observation{Activity: saved(200), Page: new(page(notice("Kim was saved")))}, "wait effect_missing"},
		"not confirmed":              {confirms, Observation{Activity: saved(200), Page: new(page()), Last: true}, "wait effect_missing"},
		"confirmed but never sent":   {confirms, Observation{Page: &good, Last: true}, "wait write_not_sent"},
		"kept back by a field":       {confirms, Observation{Page: &invalid, Last: true}, "wait value_rejected"},
		"kept back by the gate":      {confirms, Observation{Page: &good, Last: true, Held: held}, "wait write_held"},
		"stopped by the gate":        {confirms, Observation{Activity: saved(200), Page: &good, Stopped: held}, "write_held"},
		"signed out":                 {confirms, Observation{Activity: saved(200), Page: &signIn}, "signed_out"},
		"listed before a frame":      {lists, Observation{Activity: saved(200), Page: new(page(plain("Lee"))), Drawn: new(false)}, "wait"},
		"listed":                     {lists, Observation{Activity: saved(200), Page: new(page(plain("Lee"))), Drawn: new(true)}, "done"},
		"silent as taught":           {silent, Observation{Activity: saved(200), Page: new(page()), Drawn: new(true)}, "done"},
		"words in place of silence":  {silent, Observation{Activity: saved(200), Page: new(page(plain("Abgelehnt"))), Last: true}, "wait effect_missing"},
		"the switch is not seen yet": {toggles, Observation{Page: &good}, NeedsElement.Error()},
		"switched":                   {toggles, Observation{Page: &good, Element: &observed.Status{Toggle: "true"}}, "done"},
		"not switched":               {toggles, Observation{Page: &good, Element: &observed.Status{Toggle: "false"}}, "wait effect_missing"},
		"no download":                {&skill.Effect{Downloads: true}, Observation{}, "wait effect_missing"},
		"an untaught write refused":  {&skill.Effect{}, Observation{Activity: saved(422)}, "write_refused"},
		"a page that has gone":       {&skill.Effect{}, Observation{Activity: load(404)}, "page_not_found"},
		"a site that is down":        {&skill.Effect{}, Observation{Activity: load(503)}, "site_unreachable"},
	} {
		j := judgeFor("Lee")
		step := click(j, c.learned)
		c.seen.Watch, c.seen.Drawn = NewWatch(), cmp.Or(c.seen.Drawn, new(true))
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
