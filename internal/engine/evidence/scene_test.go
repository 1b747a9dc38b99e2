package evidence

import (
	"cmp"
	"encoding/json"
	"errors"
	"testing"
	"time"

	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/format/payload"
	"rote/internal/model/skill"
)

// scene is one press of a button that sends a value: the page before and after it, and the site's answer.
type scene struct {
	value         string
	before, after []observed.Text
	// fields are the form's before the press, and fieldsAfter those after it.
	fields, fieldsAfter []observed.ShownField
	// answer is the body that a script gets. With none, the form is posted, and leads to lands or else stays at its own address.
	answer, lands string
	status        int
}

func (s scene) activity() observed.Activity {
	r := observed.Request{Kind: observed.Data, At: 1, Status: cmp.Or(s.status, 200), Ended: true, Permit: observed.Write, Request: skill.Request{
		Method: "POST", URL: "https://shop.test/contacts", Body: []skill.Pair{{Name: "name", Value: s.value}},
	}}
	if s.answer == "" {
		r.Kind, r.Top, r.Redirected = observed.Document, true, s.lands != ""
		return observed.Activity{Requests: []observed.Request{r}, Navigated: true, NavigatedAt: 2}
	}
	reading := payload.Read("", []byte(s.answer))
	r.Answer = &observed.Answer{Fields: reading.Pairs}
	if text, isText := reading.Text(); isText {
		r.Answer = &observed.Answer{Text: text}
	}
	return observed.Activity{Requests: []observed.Request{r}}
}

func (s scene) begin(learned *skill.Effect) (Judge, *observed.Step, observed.Snapshot) {
	j := judgeFor(s.value)
	step, after := click(j, learned), page(s.after...)
	step.Before = page(s.before...)
	step.Before.Fields, after.Fields = s.fields, s.fieldsAfter
	if s.answer == "" || s.lands != "" {
		after.URL = "https://shop.test" + cmp.Or(s.lands, "/contacts")
	}
	j.Memory.Note(step.Before)
	return j, step, after
}

// teach returns the effect as it is stored, and teaching's verdict.
func (s scene) teach(t *testing.T) (*skill.Effect, error) {
	j, step, after := s.begin(nil)
	lesson := Lesson{End: j.Settling(step, 0), Activity: s.activity()}
	lesson.End.Saw(after, false, time.Millisecond)
	var err error
	if step.Seen, err = j.Learn(*step, lesson); err == nil {
		err = j.CheckLesson(step, lesson)
	}
	stored, unstorable := json.Marshal(step.Seen)
	var effect skill.Effect
	if err := errors.Join(unstorable, json.Unmarshal(stored, &effect)); err != nil {
		t.Fatal(err)
	}
	return &effect, err
}

// replay looks at the page once a second, as long as a step would, and returns the last word.
func (s scene) replay(learned *skill.Effect) error {
	j, step, after := s.begin(learned)
	watch := NewWatch()
	for elapsed := time.Duration(0); ; elapsed += time.Second {
		seen := &Observation{
			Activity: s.activity(), URL: after.URL, Elapsed: elapsed, IdleFor: elapsed, Last: elapsed >= j.StepTimeout, Watch: watch,
			Page: &after, Element: &observed.Status{}, Drawn: new(true),
		}
		err := j.CheckActivity(step, seen)
		if err == nil {
			_, err = j.CheckPage(step, seen)
		}
		waiting, isPending := errors.AsType[*wait.Pending](err)
		switch {
		case !isPending:
			return err
		case seen.Last:
			return waiting.Otherwise
		}
	}
}

// verdict teaches one scene, and replays another.
func verdictOn(t *testing.T, taught, now scene) string {
	t.Helper()
	effect, err := taught.teach(t)
	if err != nil {
		return "untaught " + outcome(err)
	}
	return outcome(now.replay(effect))
}

// rows lays out a table. Each row is a name and a state.
func rows(cells ...string) []observed.Text {
	texts := make([]observed.Text, len(cells))
	for i, cell := range cells {
		texts[i] = observed.Text{Text: cell, Kind: observed.RowText, Row: i/2 + 1, Place: uint32(10 + i%2)}
	}
	return texts
}

func texts(all ...observed.Text) []observed.Text { return all }

var (
	typedField = []observed.ShownField{{Key: 1, Filled: true, Edited: true}}
	emptyField = []observed.ShownField{{Key: 1}}
	keptField  = []observed.ShownField{{Key: 1, Filled: true, Preset: true}}
)
