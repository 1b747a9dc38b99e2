package worker

import (
	"context"

	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// suggest adds to an ended run what may help with a task in other words. The run ends the same without it.
func (x *execution) suggest(ctx context.Context, ended *run.Run) {
	var err error
	switch {
	case ended.Failure == nil:
		ended.NewWording, err = x.newWording(ctx)
	case ended.Failure.Reason == run.NoSkill && x.call.SkillID == "":
		ended.Failure.Suggestions, err = x.worker.options.Library.Finder.Suggest(ctx, x.call.Host, x.task)
		ended.Failure = ended.Failure.Masked(x.masker.Mask)
	}
	if err != nil {
		x.worker.options.Log.Warn("a run's suggestions are left out", "run", x.id, "error", x.masker.Mask(err.Error()))
	}
}

// newWording returns the words for which a person has picked the run's skill, or nil.
func (x *execution) newWording(ctx context.Context) (*run.NewWording, error) {
	if x.call.Asked == "" || !x.match.Skill.Persisted {
		return nil, nil
	}
	asked, err := skill.ParseTask(x.call.Asked)
	if err != nil {
		return nil, err
	}
	offer, err := x.worker.options.Library.Finder.NewWording(ctx, asked, x.match)
	if offer == nil || x.masker.Mask(offer.Task) != offer.Task {
		return nil, err
	}
	return offer, nil
}
