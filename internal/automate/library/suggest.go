package library

import (
	"context"
	"fmt"
	"slices"

	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/clip"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

const maxSuggestions = 3

// Suggest lists the skills of a host that come nearest to a task that found none: first those whose wording it resembles,
// and then those that share words with it. Each can be run.
func (f Finder) Suggest(ctx context.Context, host string, task skill.Task) ([]run.Suggestion, error) {
	r, err := f.rivalsOf(ctx, host, task)
	if err != nil {
		return nil, err
	}
	fitting, _ := task.ReadAmong(r.wordings)
	var near []skill.Skill
	for _, reading := range fitting {
		near = append(near, r.skills[reading.SkillID].Skill)
	}
	for _, rival := range r.wordings {
		near = append(near, r.skills[rival.SkillID].Skill)
	}
	ranked, err := f.library.Rank(ctx, host, task.Wording, 4*maxSuggestions) // some may not be fit to run
	var suggestions []run.Suggestion
	for _, s := range append(near, ranked...) {
		suggestion := run.Suggestion{ID: s.ID, Task: s.Task}
		if WhyNotCallable(s) == "" && len(suggestions) < maxSuggestions && !slices.Contains(suggestions, suggestion) {
			suggestions = append(suggestions, suggestion)
		}
	}
	return suggestions, err
}

// nearestAnywhere ends a sentence about a task that no host knows. It is empty if no skill is near.
func (f Finder) nearestAnywhere(ctx context.Context, task skill.Task) string {
	near, _ := f.library.Rank(ctx, "", task.Wording, 1) // it is only a hint
	if len(near) == 0 {
		return ""
	}
	return fmt.Sprintf(". The nearest skill is “%s” on %s", clip.Runes(near[0].Title, 200), near[0].Host)
}

// Offer is a suggested skill as it is now, with what a task seems to give for each of its slots.
type Offer struct {
	Skill  skill.Skill
	Script skill.Script
	Values []string
}

// Offers returns those of a task's suggestions that can still be run.
func (f Finder) Offers(ctx context.Context, suggestions []run.Suggestion, task skill.Task) (offers []Offer, err error) {
	for _, suggestion := range suggestions {
		s, err := f.library.store.Skills.Get(ctx, suggestion.ID)
		if fault.Is(err, fault.KindNotFound) || err == nil && WhyNotCallable(s.Skill) != "" {
			continue
		}
		if err != nil {
			return nil, err
		}
		script, err := f.library.script(ctx, f.library.store.Queries, s)
		if err != nil {
			return nil, err
		}
		wordings, err := wordingsOf(ctx, f.library.store.Queries, s.ID)
		if err != nil {
			return nil, err
		}
		offers = append(offers, Offer{Skill: f.library.shown(s), Script: *script, Values: task.Spot(wordings, *script)})
	}
	return offers, nil
}

// NewWording returns the words of a task as a wording for the skill that was picked for it, and has done it.
// It is nil if the values have no certain place in the words, or if those words could not be added.
func (f Finder) NewWording(ctx context.Context, asked skill.Task, done Match) (*run.NewWording, error) {
	wording, placed := asked.AsWording(done.Script.Inputs, done.Task.Slots)
	if !placed || !done.Skill.Persisted || secret.DetectInTask(wording.Text) != "" {
		return nil, nil
	}
	offer := &run.NewWording{SkillID: done.Skill.ID, Task: wording.Named(done.Script.Inputs)}
	if open, err := f.IsOpen(ctx, *offer); !open {
		return nil, err
	}
	return offer, nil
}

// IsOpen reports whether a new wording's skill is still in use, and its words find no skill yet.
func (f Finder) IsOpen(ctx context.Context, offer run.NewWording) (bool, error) {
	s, err := f.library.store.Skills.Get(ctx, offer.SkillID)
	if err != nil || s.Deprecated {
		return false, fault.IgnoreNotFound(err)
	}
	task, err := skill.ParseTask(offer.Task)
	if err != nil {
		return false, nil //nolint:nilerr // words that are no task cannot be added
	}
	_, err = f.library.store.Skills.BySignature(ctx, s.Host, task.Signature)
	return fault.Is(err, fault.KindNotFound), fault.IgnoreNotFound(err)
}
