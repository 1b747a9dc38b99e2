package replay

import (
	"slices"

	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// history has the steps that are done, and finds the detours among them.
type history struct{ taken []*taken }

// taken is a step that was done, as a template with its effect.
type taken struct {
	step skill.Step
	// by is nil for a step that a person passed over.
	by *attempt
	// from and to are the tab's address before and after it.
	from, to string
	// doubted is set if the site accepted its write and then seemed to refuse it.
	doubted bool
	// inert is set if it did nothing at all to the page.
	inert bool
	// positional is as in located.
	positional say.Text
	// skipped is set if it was passed over, and read is what it read.
	skipped bool
	read    *readPart
}

func stepsOf(all []*taken) []skill.Step {
	steps := make([]skill.Step, len(all))
	for i, t := range all {
		steps[i] = t.step
	}
	return steps
}

func (h *history) last() *taken { return h.taken[len(h.taken)-1] }

func (h *history) lastEffect() *skill.Effect {
	if len(h.taken) == 0 {
		return nil
	}
	return h.last().step.Effect
}

func (h *history) didMoreThanMove() bool {
	return slices.ContainsFunc(h.taken, func(t *taken) bool { return !onlyMoves(t) && !t.step.Effect.Popup })
}

func (h *history) doubted() bool {
	for _, t := range slices.Backward(h.taken) {
		if t.doubted || t.step.Effect.Wrote() || t.step.Action.Has(skill.Asserts) {
			return t.doubted
		}
	}
	return false
}

func (h *history) forget(place int) bool {
	route := h.route()
	if place < 0 || place >= len(route) || route[place].step.Effect.Wrote() {
		return false
	}
	h.taken = slices.DeleteFunc(h.taken, func(t *taken) bool { return t == route[place] })
	return true
}

// route returns the steps without their detours.
func (h *history) route() []*taken {
	route := slices.Clone(h.taken)
	for {
		before := len(route)
		for i := 0; i < len(route); i++ {
			if end := detourFrom(route, i); end > i {
				route = slices.Delete(route, i, end)
				i--
			}
		}
		if len(route) == before {
			return route
		}
	}
}

// detourFrom returns where a detour that begins at a step ends, or that step's own place if none does.
func detourFrom(route []*taken, i int) int {
	if needless(route[i], route[i+1:]) {
		return i + 1
	}
	// Links that only led back to the same address, or to where a later step went directly.
	for j := i; j < len(route) && onlyMoves(route[j]); j++ {
		if j > i && route[j].step.Action.Has(skill.TakesAddress) {
			return j
		}
		if j > i && route[j].to == route[i].from && route[i].to != route[i].from {
			return j + 1
		}
	}
	return i
}

func onlyMoves(t *taken) bool {
	e := t.step.Effect
	if e.Wrote() || e.Downloads || e.OpensTab || len(e.Notices) > 0 || len(e.Dialogs) > 0 {
		return false
	}
	followsLink := t.step.Action.Has(skill.Clicks) && t.step.Target.Role == "link" && t.from != t.to
	return t.step.Action.Has(skill.OnlyMoves) || followsLink
}

func needless(t *taken, later []*taken) bool {
	step := t.step
	switch {
	case t.doubted:
		return slices.ContainsFunc(later, func(other *taken) bool {
			return !other.doubted && other.step.Effect.Wrote() && skill.SameTarget(other.step, step)
		})
	case step.Effect.Wrote():
		return false
	case step.Action.Has(skill.Outputs):
		return slices.ContainsFunc(later, t.replacedBy)
	case step.Action.Has(skill.Clicks) && t.inert:
		return len(later) == 0 || !later[0].step.Action.Has(skill.UsesFocus) // a click may only have placed the focus
	case step.Action.Has(skill.SetsField):
		// A value that was replaced before anything used it.
		for _, other := range later {
			if other.step.Action == step.Action && skill.SameTarget(other.step, step) {
				return step.Effect.Holds != skill.Cleared && !step.Effect.Navigates
			}
			if other.step.Effect.Wrote() || !other.step.Action.Has(skill.SetsField|skill.Scrolls) {
				break
			}
		}
	}
	return false
}
