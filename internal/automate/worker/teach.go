package worker

import (
	"context"
	"maps"
	"slices"

	"rote/internal/engine/coach"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

func (x *execution) newCoach() *coach.Coach {
	return coach.New(coach.Options{
		Task: x.task, Files: slices.Sorted(maps.Keys(x.call.Files)), Moves: x.waiter, Journal: x.journal, Masker: x.masker,
		Stepwise: x.stepwise, Capture: x.capture,
		Result: func() run.Result { return x.asRun().Result },
		Draft: func(steps []skill.Step) (skill.Draft, error) {
			return skill.Distil(x.session.Task(), x.scriptFromStart(steps))
		},
	})
}

// teach has a person do the task on the live page.
func (x *execution) teach(ctx context.Context) error {
	x.started(ctx, run.ViaDemonstration, "A person teaches the task on the live page.")
	if err := x.openStart(ctx); err != nil {
		return err
	}
	if x.session.Altered() {
		x.coach.Warn("The page has not come back exactly as the earlier run left it. Check its fields and choices before you send anything.")
	}
	return x.learnFromPerson(ctx)
}

func (x *execution) learnFromPerson(ctx context.Context) error {
	if err := x.coach.Teach(ctx); err != nil {
		return err
	}
	x.learn(skill.FromCoach, x.host, x.scriptFromStart(x.session.Route()))
	return nil
}
