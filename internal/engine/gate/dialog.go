package gate

import (
	"cmp"
	"slices"

	"rote/internal/engine/contract"
	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// Answer is how a native dialog is answered.
type Answer struct {
	Accept bool
	// Text is the template of what to type into a prompt.
	Text string
	// Failure is set if the dialog fails the step.
	Failure *run.Failure
}

// Answer decides a native dialog. A question is accepted only if it is the one that the step expects.
func (g *Gate) Answer(dialog observed.Dialog) Answer {
	answer := Answer{Accept: dialog.Type == "alert"}
	if g.step == nil || !g.step.Has(skill.MayWrite) {
		return answer
	}
	if answer.Failure = g.dialogFailure(dialog); answer.Failure != nil {
		return answer
	}
	if dialog.Type == "prompt" && g.step.Has(skill.Clicks) {
		answer.Text = g.step.Template.Value
	}
	answer.Accept = answer.Accept || g.step.Template.Dialog == "accept"
	return answer
}

func (g *Gate) dialogFailure(dialog observed.Dialog) *run.Failure {
	learned, alert := g.step.Learned, dialog.Type == "alert"
	switch {
	case learned != nil && slices.ContainsFunc(learned.Dialogs, func(d skill.Dialog) bool { return g.sameDialog(d, dialog) }):
	case alert && learned != nil && !slices.ContainsFunc(learned.Dialogs, isAlert):
		// An alert in place of another may be that one reworded. One where there was none is an objection.
		return run.Fail(run.WriteRefused, "The site answered “%s”.", dialog.Message)
	case learned != nil:
		return run.Fail(run.DialogChanged, "The page says “%s”, which it did not when it was taught, so Rote did not accept it.", dialog.Message).Advise(run.TeachIfRight)
	case !alert && g.step.Template.Dialog == "":
		failure := run.Fail(run.DialogChanged, `The page asks “%s”, and Rote dismissed it. Give the step "dialog": "accept" or "dismiss".`, dialog.Message)
		failure.Question = cmp.Or(dialog.Message, "?")
		return failure
	}
	return nil
}

func (g *Gate) sameDialog(learned skill.Dialog, live observed.Dialog) bool {
	if learned.Type != live.Type {
		return false
	}
	if isAlert(learned) {
		return g.Blanker.Pattern(learned.Message, nil).Is(live.Message)
	}
	return contract.SameNumbers(g.scene, learned.Numbers, live.Message) && g.Blanker.Says(learned.Message, live.Message)
}

func isAlert(dialog skill.Dialog) bool { return dialog.Type == "alert" }
