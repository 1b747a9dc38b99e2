package worker

import (
	"context"
	"strings"

	"rote/internal/automate/library"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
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

// newWording returns the words for which a person or the agent has picked the run's skill, or nil.
func (x *execution) newWording(ctx context.Context) (*run.NewWording, error) {
	words, done := x.call.Asked, x.match
	if x.doneBy != nil {
		words, done = x.call.Task, *x.doneBy
	}
	if words == "" || !done.Skill.Persisted {
		return nil, nil
	}
	asked, err := skill.ParseTask(words)
	if err != nil {
		return nil, err
	}
	offer, err := x.worker.options.Library.Finder.NewWording(ctx, asked, done)
	if offer == nil || x.doneBy != nil && losesValue(offer.Task, done) {
		return nil, err
	}
	if strings.Contains(offer.Task, secret.Hidden) || x.masker.Mask(offer.Task) != offer.Task {
		return nil, err
	}
	return offer, nil
}

// losesValue reports whether the agent took a value from the task's words that a wording has no place for, as true from "urgently".
// A run with that wording would leave the value out.
func losesValue(wording string, done library.Match) bool {
	for slot, in := range done.Script.Inputs {
		if !in.IsOutput() && done.Task.Slots[slot] != in.Default && !strings.Contains(wording, in.Reference()) {
			return true
		}
	}
	return false
}
