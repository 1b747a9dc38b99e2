package replay

import (
	"context"
	"slices"

	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// learnFiltering notes whether a new step changed a list, which is all that a search box may ever do with its value.
func (v *verifier) learnFiltering(ctx context.Context, a *attempt) {
	usesField := a.Has(skill.SetsField) || a.Has(skill.Submits) && len(v.fields.entered) > 0 && !a.Seen.Removes
	if a.learning() && usesField && a.Seen.Changes && !a.Seen.Wrote() && !a.Seen.Navigates {
		a.Seen.Entry.Filters = listChanged(a.Before.Texts, v.waiter.glance(ctx, a.el).Texts)
	}
}

// listChanged tells a list that has been filtered from a hint or a counter that has come up beside a field.
func listChanged(before, after []observed.Text) bool {
	rows := func(texts []observed.Text) []observed.Text {
		return slices.DeleteFunc(slices.Clone(texts), func(t observed.Text) bool { return t.Kind != observed.RowText })
	}
	return len(after) < len(before) || len(after) > len(before)+1 || !slices.Equal(rows(before), rows(after))
}

// checkDidSomething fails a demonstration that only filled fields, since its skill would be done whatever the site did.
func (h *history) checkDidSomething() error {
	if !skill.DidNothing(stepsOf(h.taken)) {
		return nil
	}
	failure := run.Fail(run.EffectMissing, "The steps filled in fields, and the page neither sent nor showed anything for it.")
	failure.Step = new(len(h.taken) - 1)
	return failure.Advise("Add the step that sends the form.")
}
