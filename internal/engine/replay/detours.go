package replay

import (
	"slices"

	"rote/internal/model/skill"
)

// Route returns the steps that an agent took, without its mistakes and detours. Nothing that wrote, read or downloaded is
// dropped, except a write that the site refused and that a later step sent again.
func (s *Session) Route() []skill.Step { return stepsOf(s.route()) }

func (s *Session) route() []*taken {
	route := slices.Clone(s.taken)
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
		if j > i && route[j].step.Action == skill.Navigate {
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
	switch t.step.Action {
	case skill.Navigate, skill.Back, skill.Scroll, skill.Hover:
		return true
	}
	return t.step.Action == skill.Click && t.step.Target.Role == "link" && t.from != t.to
}

func needless(t *taken, later []*taken) bool {
	step := t.step
	switch {
	case t.doubted:
		return slices.ContainsFunc(later, func(other *taken) bool {
			return !other.doubted && other.step.Effect.Wrote() && sameTarget(other.step, step)
		})
	case step.Effect.Wrote():
		return false
	case step.Action == skill.Read:
		return slices.ContainsFunc(later, func(other *taken) bool { return other.step.Action == skill.Read && other.step.As == step.As })
	case step.Action == skill.Click && t.inert:
		return len(later) == 0 || later[0].step.Action != skill.Press // a click may only have placed the focus
	case step.Action == skill.Fill || step.Action == skill.Select || step.Action == skill.Check:
		// A value that was replaced before anything used it.
		for _, other := range later {
			if other.step.Action == step.Action && sameTarget(other.step, step) {
				return step.Effect.Holds != skill.Cleared && !step.Effect.Navigates
			}
			if other.step.Effect.Wrote() || !slices.Contains([]skill.Action{skill.Fill, skill.Select, skill.Check, skill.Scroll}, other.step.Action) {
				break
			}
		}
	}
	return false
}

func sameTarget(a, b skill.Step) bool {
	return slices.Equal(skill.Essences([]skill.Step{{Target: a.Target}}), skill.Essences([]skill.Step{{Target: b.Target}}))
}

// Changed reports whether any step so far has done more than move between pages.
func (s *Session) Changed() bool {
	return len(s.writes) > 0 || slices.ContainsFunc(s.taken, func(t *taken) bool { return !onlyMoves(t) && !t.step.Effect.Popup })
}
