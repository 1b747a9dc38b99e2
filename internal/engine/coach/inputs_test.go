package coach

import (
	"strings"
	"testing"

	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// sitPaying is a lesson in which the sum 30 has been typed into its own field and into a memo.
func sitPaying(t *testing.T, moves ...run.Move) (*sitting, skill.Task, skill.Draft) {
	s := sit(moves...)
	task, err := skill.ParseTask(`Pay the sum "30" to "Alba"`)
	if err != nil {
		t.Fatal(err)
	}
	fill := func(field, value string) skill.Step {
		return skill.Step{Action: skill.Fill, Target: &skill.Target{Role: "textbox", Name: field}, Value: value, Effect: &skill.Effect{}}
	}
	s.done = []skill.Step{fill("Sum", "{{slot:1}}"), fill("Payee", "{{slot:2}}"), fill("Memo", "net {{slot:1}} days")}
	s.options.Task = task
	s.options.Draft = func(steps []skill.Step) (skill.Draft, error) { return skill.Distil(task, skill.Script{Steps: steps}) }
	_ = s.Teach(t.Context()) // nobody finishes
	draft, err := s.options.Draft(s.done)
	if err == nil {
		task, draft, err = s.Decided(task, draft)
	}
	if err != nil {
		t.Fatal(err)
	}
	return s, task, draft
}

func TestTeachingShowsWhereEachInputGoesAndAsksAboutChance(t *testing.T) {
	s, _, draft := sitPaying(t, run.Move{Kind: run.Finish})
	sum := s.lastScene().Inputs[0]
	if sum.Label != "Sum" || sum.Value != "30" || len(sum.Uses) != 2 || !strings.HasSuffix(sum.Question, "or always 30?") {
		t.Errorf("the scene has %+v", sum)
	}
	if !strings.Contains(s.lastScene().Problem, "has no answer yet") || draft.Inputs[0].Chance != "30" {
		t.Errorf("saving with an open question says %q", s.lastScene().Problem)
	}
}

func TestAnAnswerAboutChanceReachesTheDraft(t *testing.T) {
	for meant, memo := range map[bool]string{true: "net {{slot:1}} days", false: "net 30 days"} {
		s, _, draft := sitPaying(t, run.Move{Kind: run.AnswerChance, Number: 1, Meant: &meant})
		if draft.Steps[2].Value != memo || draft.Inputs[0].Chance != "" || s.lastScene().Inputs[0].Question != "" {
			t.Errorf("meant %v: the memo is %q, and the input %+v", meant, draft.Steps[2].Value, draft.Inputs[0])
		}
	}
}

func TestAnInputIsRenamedAndRetyped(t *testing.T) {
	rename := run.Move{Kind: run.Rename, Number: 1, Name: "Net amount", Type: skill.NumberInput}
	_, _, draft := sitPaying(t, rename, rename)
	if in := draft.Inputs[0]; in.Name != "net_amount" || in.Label != "Net amount" || in.Type != skill.NumberInput {
		t.Errorf("the input is %+v", in)
	}
}

func TestARenamingHoldsWhenTheSkillIsTaughtAgain(t *testing.T) {
	_, task, old := sitPaying(t)
	_, renamed, draft := sitPaying(t, run.Move{Kind: run.Rename, Number: 2, Name: "Supplier"})
	if in := skill.Succeed(old.Script, task.Asked(), renamed, draft.Script).Script.Inputs[1]; in.Label != "Supplier" || in.Name != "supplier" {
		t.Errorf("the input is %+v", in)
	}
}

func TestABadDecisionAboutAnInputChangesNothing(t *testing.T) {
	for problem, move := range map[string]run.Move{
		"called that already":   {Kind: run.Rename, Number: 1, Name: "payee"},
		"with a letter in it":   {Kind: run.Rename, Number: 1, Name: "42"},
		"must be a number":      {Kind: run.Rename, Number: 2, Name: "Payee", Type: skill.NumberInput},
		"The type must be text": {Kind: run.Rename, Number: 2, Name: "Payee", Type: "colour"},
		"no such input":         {Kind: run.Rename, Number: 3, Name: "Memo"},
		"Nothing is asked":      {Kind: run.AnswerChance, Number: 2, Meant: new(true)},
	} {
		if s, _, _ := sitPaying(t, move); !strings.Contains(s.lastScene().Problem, problem) || len(s.decisions) > 0 {
			t.Errorf("%+v: the problem is %q, with the decisions %v", move, s.lastScene().Problem, s.decisions)
		}
	}
}
