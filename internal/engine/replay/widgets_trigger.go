package replay

import (
	"context"
	"strings"

	"rote/internal/engine/browser"
	"rote/internal/engine/observed"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// noteTrigger keeps a second description of what a new step clicks, in case that is a drop-down which is named by its present value.
// Only the pick that follows can show that it is one.
func (w *widgets) noteTrigger(ctx context.Context, a *attempt) (err error) {
	if !a.Template.ClicksPlainly() {
		return nil
	}
	target := a.Template.Target
	isOwnText := target.Role == "generic" || target.Role == "button" || target.Role == "link"
	if !isOwnText || target.Name == "" || !target.Described() {
		return nil
	}
	a.widget.trigger, err = a.el.Trigger(ctx, browser.Subject{Values: w.locator.blanker.Pointing(a.Template), Wording: w.locator.task.Wording})
	return err
}

// renameOpener gives the step that opened a field its second description, if the field has just shown a choice in place of that step's name.
func (w *widgets) renameOpener(pick *skill.Pick, after observed.Offer) {
	opener, blanker := w.opener, w.locator.blanker
	if opener == nil || pick == nil || !pick.Shown || opener.by.widget.trigger.Target == nil {
		return
	}
	trigger, name := opener.by.widget.trigger, w.values.Fill(opener.step.Target.Name)
	replaced := strings.Contains(trigger.Text, name) && !strings.Contains(strings.Join(after.Chosen, " "), name)
	if !replaced || blanker.LosesTarget(trigger.Target) {
		return
	}
	renamed := opener.step
	renamed.Target = blanker.Target(renamed, trigger.Target, false)
	renamed.Target.Frame = opener.step.Target.Frame
	if keepsSlots(opener.step, renamed) {
		opener.step, opener.positional = renamed, say.Text{}
	}
}
