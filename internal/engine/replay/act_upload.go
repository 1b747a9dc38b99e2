package replay

import (
	"cmp"
	"context"
	"errors"

	"rote/internal/engine/browser"
	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

func (act *actor) upload(ctx context.Context, a *attempt) error {
	name, viaChooser := act.values.Fill(a.Template.File), false
	data := act.files[name]
	err := act.use(ctx, a, func(ctx context.Context, _ browser.Aim) error {
		err := a.el.Attach(ctx, name, data)
		if viaChooser = errors.Is(err, browser.ErrNotAField); !viaChooser {
			return err
		}
		aim, err := a.el.Aim(ctx, skill.Click) // an upload's own aim is not carried through frames
		if err != nil || aim.State != browser.Ready {
			return cmp.Or(err, browser.ErrStale)
		}
		return act.page.Pointer.Click(ctx, a.el, aim)
	})
	if err != nil || !viaChooser {
		if err == nil {
			act.fields.enter(a, func(status observed.Status) bool { return status.Value == name })
		}
		return err
	}
	return act.waiter.until(ctx, a, func(ctx context.Context, _ bool) error {
		field, err := act.page.Monitor.Chooser(ctx, a.input.since)
		if err != nil || field == nil {
			return cmp.Or(err, error(wait.For(say.Textf("a file chooser"), run.TargetUnusable, "%s did not ask for a file. Point at the file field, or at the button that opens it.", a.Subject())))
		}
		return field.Attach(ctx, name, data)
	})
}

// CheckFiles fails steps that would upload a file which the run does not have. It needs no page.
func CheckFiles(steps []skill.Step, task skill.Task, files map[string][]byte) error {
	for i, step := range steps {
		if failure := missingFile(step, task, files); failure != nil {
			failure.Step = new(i)
			return failure
		}
	}
	return nil
}

func missingFile(step skill.Step, task skill.Task, files map[string][]byte) *run.Failure {
	name := skill.Values{Slots: task.Slots}.Fill(step.File)
	if _, given := files[name]; given || !step.Action.Has(skill.TakesFile) || task.AllLeftOut().All(step.File) {
		return nil
	}
	return run.Fail(run.FileMissing, "The run has no file named %q. Pass it in the run's files.", quoted(name))
}
