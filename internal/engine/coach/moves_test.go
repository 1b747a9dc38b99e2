package coach

import (
	"context"
	"strings"
	"testing"

	"rote/internal/engine/replay"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// everyMove has one move of each kind.
var everyMove = []run.Move{
	{Kind: run.Approve}, {Kind: run.RunOn}, {Kind: run.Skip}, {Kind: run.Accept}, {Kind: run.TakeOver}, {Kind: run.Stop},
	{Kind: run.CorrectValue, Value: "Bergen"}, {Kind: run.CorrectWait, Number: 2},
	{Kind: run.Point, Ref: "send"}, {Kind: run.Enter, Value: "L"}, {Kind: run.Scroll, Number: 600}, {Kind: run.Press, Value: "Tab"},
	{Kind: run.Back}, {Kind: run.Forward}, {Kind: run.Open, Value: " https://shop.test/new "}, {Kind: run.Find, Value: "sa"},
	{Kind: run.Dismiss}, {Kind: run.Remove}, {Kind: run.Finish},
}

func pointAt(ref string, tool run.Tool) run.Move {
	return run.Move{Kind: run.Point, Ref: ref, Tool: tool}
}

func entering(value string, tool run.Tool) run.Move {
	return run.Move{Kind: run.Enter, Value: value, Tool: tool}
}

func move(kind run.MoveKind) run.Move { return run.Move{Kind: kind} }

// cityThenSave is a skill that types a literal, and then writes.
func cityThenSave() []skill.Step {
	city := typing("Oslo", "City")
	city.Effect = &skill.Effect{}
	save := skill.Step{Action: skill.Click, Target: &skill.Target{Role: "button", Name: "Save"}, Effect: &skill.Effect{Writes: []skill.Write{{Method: "POST"}}}}
	return []skill.Step{city, save}
}

func failingAt(step int, reason run.Reason) *run.Failure {
	failure := run.Fail(reason, "It went wrong.")
	failure.Step = &step
	return failure
}

type outcomes = map[run.MoveKind]string

// state is one way of waiting. A move that is not among its outcomes must be refused, and leave it as idle says.
type state struct {
	begin    func(context.Context, *sitting) error
	idle     string
	outcomes outcomes
}

// check makes each kind of move once, at a run that has just begun to wait.
func (st state) check(t *testing.T) {
	t.Helper()
	for _, made := range everyMove {
		want, open := st.outcomes[made.Kind]
		if !open {
			want = "refuse " + string(made.Kind) + "; " + st.idle
		}
		s := sit(made)
		if got := s.outcome(st.begin(t.Context(), s)); got != want {
			t.Errorf("%s:\n got %s\nwant %s", made.Kind, got, want)
		}
	}
}

func teachAfterCity(ctx context.Context, s *sitting) error {
	s.done = cityThenSave()[:1]
	return s.Teach(ctx)
}

func teachingOutcomes() outcomes {
	const waits = "waits for teaching"
	return outcomes{
		run.Point: "click Send; " + waits, run.Enter: waits + ", warned", run.Dismiss: waits, run.Find: waits,
		run.Scroll: "scroll; " + waits, run.Press: "press Tab; " + waits, run.Back: "back; " + waits, run.Forward: "forward; " + waits,
		run.Open: "navigate https://shop.test/new; " + waits, run.Remove: "forget 0; " + waits,
		run.Finish: waits + ", warned", run.Stop: "declined",
	}
}

func TestEachMoveInTeaching(t *testing.T) {
	state{teachAfterCity, "waits for teaching", teachingOutcomes()}.check(t)
}

// A move on the page closes an entry. Only the wait for a drop also takes a point, and outlasts a scroll.
func TestEachMoveAtEachKindOfEntry(t *testing.T) {
	const waits = "waits for teaching"
	for kind, c := range map[run.EntryKind]struct {
		opening run.Move
		own     outcomes
	}{
		run.EnterText:   {pointAt("city", ""), outcomes{run.Enter: "fill City L; " + waits}},
		run.EnterSecret: {pointAt("password", ""), outcomes{run.Enter: waits + " with secret, warned"}},
		run.EnterChoice: {pointAt("size", ""), outcomes{run.Enter: "select Size L; " + waits}},
		run.EnterFile:   {pointAt("photo", ""), outcomes{run.Enter: "upload Photo L; " + waits}},
		run.EnterExpect: {pointAt("save", run.ToExpect), outcomes{run.Enter: "expect L; " + waits}},
		run.EnterRead:   {pointAt("save", run.ToRead), outcomes{run.Enter: "read Save L; " + waits}},
		run.EnterDialog: {pointAt("save", ""), outcomes{run.Enter: "click Save L accept; " + waits}},
		run.EnterDrop: {pointAt("save", run.ToDrag), outcomes{
			run.Enter: waits + " with drop, warned", run.Point: "drag Save Send; " + waits, run.Scroll: "scroll; " + waits + " with drop",
		}},
	} {
		t.Run(string(kind), func(t *testing.T) {
			idle, all := waits+" with "+string(kind), teachingOutcomes()
			all[run.Find], all[run.Finish] = idle, idle+", warned"
			for made, outcome := range c.own {
				all[made] = outcome
			}
			state{func(ctx context.Context, s *sitting) error {
				if kind == run.EnterDialog {
					s.failures = []*run.Failure{{Reason: run.DialogChanged, Question: "Which size?"}}
				}
				if err := s.applyMove(ctx, c.opening); err != nil {
					return err
				}
				s.did = nil
				return teachAfterCity(ctx, s)
			}, idle, all}.check(t)
		})
	}
}

func TestEachMoveInAReview(t *testing.T) {
	const waits = "waits for review"
	state{func(ctx context.Context, s *sitting) error {
		s.options.Stepwise = true
		return s.Replay(ctx, cityThenSave(), nil)
	}, waits, outcomes{
		run.Approve: "fill City Oslo; " + waits, run.RunOn: "fill City Oslo; click Save; done", run.Skip: "skip fill City Oslo; " + waits,
		run.TakeOver: "waits for teaching", run.Stop: "declined",
		run.CorrectValue: waits, run.CorrectWait: waits, run.Point: waits, run.Find: waits, run.Scroll: "look 600 down; " + waits,
	}}.check(t)
}

func TestEachMoveInAReviewOfTheAgentsStep(t *testing.T) {
	const waits = "waits for review"
	state{func(ctx context.Context, s *sitting) error {
		s.options.Stepwise = true
		step, _, err := s.Review(ctx, typing("Oslo", "City"), s.elements["city"])
		if step != nil {
			s.log("allow %s", brief(*step))
		}
		return err
	}, waits, outcomes{
		run.Approve: "allow fill City Oslo; done", run.RunOn: "allow fill City Oslo; done", run.Skip: "done",
		run.TakeOver: ErrTakenOver.Error(), run.Stop: "declined",
		run.CorrectValue: waits, run.CorrectWait: waits, run.Point: waits, run.Find: waits, run.Scroll: "look 600 down; " + waits,
	}}.check(t)
}

func helpBeforeWrite(ctx context.Context, s *sitting) error {
	s.done = cityThenSave()[:1]
	return s.Replay(ctx, cityThenSave(), failingAt(1, run.TargetNotFound))
}

func TestEachMoveAtAFailureBeforeAWrite(t *testing.T) {
	const waits = "waits for help"
	state{helpBeforeWrite, waits + ", warned", outcomes{
		run.Approve: "click Save; done", run.Skip: "skip click Save; declined", run.TakeOver: "waits for teaching", run.Stop: "target_not_found",
		run.CorrectWait: waits, run.Point: waits, run.Find: waits + ", warned", run.Scroll: "look 600 down; " + waits + ", warned",
	}}.check(t)
}

func TestEachMoveAtAFailureAfterAWrite(t *testing.T) {
	const waits = "waits for help, warned"
	for name, c := range map[string]struct {
		status, stepsDone int
		reason            run.Reason
		mayHaveWorked     bool
	}{
		"no confirmation":  {200, 2, run.EffectMissing, true},
		"the page says no": {200, 2, run.WriteRefused, false},
		"a refusal":        {422, 1, run.WriteRefused, false},
		"no answer":        {0, 1, run.WriteUnanswered, false},
	} {
		t.Run(name, func(t *testing.T) {
			all := outcomes{run.TakeOver: "waits for teaching", run.Stop: string(c.reason), run.Scroll: "look 600 down; " + waits}
			if c.mayHaveWorked {
				all[run.Accept] = "done"
			}
			state{func(ctx context.Context, s *sitting) error {
				s.done = cityThenSave()[:1]
				s.wrote(c.status)
				s.done = cityThenSave()[:c.stepsDone]
				return s.Replay(ctx, cityThenSave(), failingAt(1, c.reason))
			}, waits, all}.check(t)
		})
	}
}

func askConsent(ctx context.Context, s *sitting) error {
	return s.Consent(ctx, replay.Proposal{Step: cityThenSave()[1]})
}

func TestEachMoveAtAWriteThatAsksFirst(t *testing.T) {
	const waits = "waits for consent"
	state{askConsent, waits, outcomes{run.Approve: "done", run.Stop: "declined", run.Scroll: "look 600 down; " + waits}}.check(t)
}

func TestEachMoveAtAnAskedValue(t *testing.T) {
	const waits = "waits for value"
	state{func(ctx context.Context, s *sitting) error {
		value, err := s.Ask(ctx, "code")
		if value != "" {
			s.log("got %s", value)
		}
		return err
	}, waits, outcomes{run.Enter: "got L; done", run.Stop: "declined", run.Scroll: "look 600 down; " + waits}}.check(t)
}

func TestMovesThatFollowEachOther(t *testing.T) {
	const waits = "waits for teaching"
	teach := func(ctx context.Context, s *sitting) error { return s.Teach(ctx) }
	review := func(ctx context.Context, s *sitting) error {
		s.options.Stepwise = true
		return s.Replay(ctx, cityThenSave(), nil)
	}
	secretNamed := func(name, value string, tool run.Tool) []run.Move {
		return []run.Move{pointAt("password", ""), {Kind: run.Enter, Name: name, Value: value, Tool: tool}}
	}
	save, finish, approve := pointAt("save", ""), move(run.Finish), move(run.Approve)
	for name, c := range map[string]struct {
		begin func(context.Context, *sitting) error
		moves []run.Move
		want  string
	}{
		"a lesson is saved":        {teach, []run.Move{save, finish}, "click Save; done"},
		"an empty one is not":      {teach, []run.Move{finish, finish}, waits + ", warned"},
		"a write is not removed":   {teach, []run.Move{save, move(run.Remove)}, "click Save; " + waits + ", warned"},
		"a point on the picture":   {teach, []run.Move{{Kind: run.Point, X: 0.1, Y: 0.1, Optional: true}}, "click Save optional; " + waits},
		"an unknown element":       {teach, []run.Move{pointAt("gone", "")}, waits + ", warned"},
		"a box":                    {teach, []run.Move{pointAt("rush", "")}, "check Rush; " + waits},
		"a right click":            {teach, []run.Move{pointAt("rush", run.ToRightClick)}, "click Rush right; " + waits},
		"a bad address":            {teach, []run.Move{{Kind: run.Open, Value: "ftp://shop.test"}}, waits + ", warned"},
		"typing and Enter":         {teach, []run.Move{pointAt("city", ""), entering("Oslo", run.ToSubmit)}, "fill City Oslo; press Enter; " + waits},
		"a click instead":          {teach, []run.Move{pointAt("city", ""), entering("Oslo", run.ToClick)}, "click City; " + waits},
		"pointing ends the typing": {teach, []run.Move{pointAt("city", ""), {Kind: run.Point, Ref: "save", Value: "Oslo"}}, "fill City Oslo; click Save; " + waits},
		"a card's number":          {teach, []run.Move{pointAt("city", ""), entering("4111 1111 1111 1111", "")}, waits + " with secret, warned"},
		"a secret is kept":         {teach, secretNamed("pin", "hunter2!x", ""), "keep pin; fill Password {{secret:pin}}; " + waits},
		"a secret is asked for":    {teach, secretNamed("pin", "hunter2!x", run.ToAsk), "answer pin; fill Password {{ask:pin}}; " + waits},
		"the host's own secret":    {teach, secretNamed("known", "", ""), "fill Password {{secret:known}}; " + waits},
		"a name that is taken":     {teach, secretNamed("known", "hunter2!x", ""), waits + " with secret, warned"},
		"a bad name for an output": {teach, []run.Move{pointAt("save", run.ToRead), entering("1?", "")}, waits + " with read, warned"},

		"a value is corrected":      {review, []run.Move{{Kind: run.CorrectValue, Value: "Bergen"}, approve}, "capture parameter_change; fill City Bergen; waits for review"},
		"a target is corrected":     {helpBeforeWrite, []run.Move{pointAt("send", ""), approve}, "capture target_change; click Send; done"},
		"a wait is corrected":       {helpBeforeWrite, []run.Move{{Kind: run.CorrectWait, Number: 2}, approve}, "capture timing_adjust; click Save; done"},
		"a click point is moved":    {helpBeforeWrite, []run.Move{{Kind: run.Point, Tool: run.ToAim, X: 0.1, Y: 0.1}, approve}, "capture coordinates_adjust; click Save; done"},
		"a point outside":           {helpBeforeWrite, []run.Move{{Kind: run.Point, Tool: run.ToAim, X: 0.9, Y: 0.9}}, "waits for help, warned"},
		"a correction is given up":  {helpBeforeWrite, []run.Move{pointAt("send", ""), move(run.Stop)}, "target_not_found"},
		"a take-over saves":         {helpBeforeWrite, []run.Move{move(run.TakeOver), pointAt("send", ""), finish}, "click Send; done"},
		"one that does not warns":   {helpBeforeWrite, []run.Move{move(run.TakeOver), finish}, waits + ", warned"},
		"skipping what only types":  {review, []run.Move{move(run.Skip), approve}, "skip fill City Oslo; click Save; done"},
		"skipping the task's write": {review, []run.Move{approve, move(run.Skip)}, "fill City Oslo; skip click Save; declined"},
	} {
		s := sit(c.moves...)
		if got := s.outcome(c.begin(t.Context(), s)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestAnApprovalCoversOneWrite(t *testing.T) {
	s := sit(move(run.Approve))
	if first, second := askConsent(t.Context(), s), askConsent(t.Context(), s); first != nil || run.AsFailure(second) != errNobodyCame {
		t.Errorf("the first write got %v, and the second %v", first, second)
	}

	s = sit(move(run.Approve), move(run.Skip))
	s.options.Stepwise = true
	for _, asksAgain := range []bool{false, true} {
		_, _, _ = s.Review(t.Context(), cityThenSave()[1], nil)
		if err := askConsent(t.Context(), s); (err != nil) != asksAgain {
			t.Errorf("after a review, asking first gave %v", err)
		}
	}
}

func TestSaveSaysOnceThatThePathIsNotStraight(t *testing.T) {
	s := sit(pointAt("save", ""), move(run.Finish), move(run.Finish))
	s.crooked = say.Textf("It is not straight.")
	if err := s.Teach(t.Context()); err != nil || !strings.HasPrefix(s.lastScene().Problem, "It is not straight.") {
		t.Errorf("got %v after %q", err, s.lastScene().Problem)
	}
}

func TestASceneSaysWhatStoppingLeavesWritten(t *testing.T) {
	for want, statuses := range map[string][]int{
		"Nothing has been written.":                                    nil,
		"Nothing has been written: the site refused":                   {422},
		"This run may have written: it sent POST https://shop.test/":   {422, 500},
		"This run has already written: it sent POST https://shop.test": {200},
	} {
		s := sit(move(run.Stop))
		for _, status := range statuses {
			s.wrote(status)
		}
		if err := s.Teach(t.Context()); err == nil || !strings.HasPrefix(s.lastScene().Written, want) {
			t.Errorf("after %v: %q", statuses, s.lastScene().Written)
		}
	}
}
