package replay

import (
	"cmp"
	"slices"

	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// history has the steps that are done, and finds the detours among them.
type history struct {
	taken []*taken
	// slips are the steps that failed on the page or that a person removed. They are never learned, but they may have moved the tab.
	slips []*taken
	// count numbers both.
	count int
}

// taken is a step that was done, as a template with its effect.
type taken struct {
	step skill.Step
	// number is its place in time among the steps and the slips.
	number int
	// by is nil for a step that a person passed over.
	by *attempt
	// from and to are the tab's address before and after it.
	from, to string
	// slipped is set for one of the history's slips.
	slipped bool
	// wrote is set if it counts as done because the site accepted its write, although it failed.
	wrote bool
	// superseded is set if it then failed a learned effect, and has taken on what the page does now.
	superseded bool
	// field is what it entered, if it set one.
	field *entry
	// found says, of a step that came to a page again, what has become of the steps that were done there before.
	found map[*taken]standing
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

// add notes a step that was done.
func (h *history) add(t *taken) {
	h.count++
	t.number, h.taken = h.count, append(h.taken, t)
}

// addSlip notes a step that reached the page and failed.
func (h *history) addSlip(t *taken) {
	h.count++
	t.number, t.slipped, h.slips = h.count, true, append(h.slips, t)
}

// insert notes a step as if it had been done just after another, or first if that is nil.
func (h *history) insert(t, after *taken) {
	if t.number = 1; after != nil {
		t.number = after.number + 1
	}
	for _, other := range h.all() {
		if other.number >= t.number {
			other.number++
		}
	}
	h.count++
	at := slices.IndexFunc(h.taken, func(other *taken) bool { return other.number > t.number })
	if at < 0 {
		at = len(h.taken)
	}
	h.taken = slices.Insert(h.taken, at, t)
}

// all returns the steps and the slips in the order in which they happened.
func (h *history) all() []*taken {
	all := slices.Concat(h.taken, h.slips)
	slices.SortStableFunc(all, func(a, b *taken) int { return cmp.Compare(a.number, b.number) })
	return all
}

// forget makes a slip of a step of the route, since the page stays as that step left it.
func (h *history) forget(place int) bool {
	route := h.route()
	if place < 0 || place >= len(route) || !removable(route, place) {
		return false
	}
	h.taken = slices.DeleteFunc(h.taken, func(t *taken) bool { return t == route[place] })
	route[place].slipped, h.slips = true, append(h.slips, route[place])
	return true
}

// route returns the steps without their slips and detours.
func (h *history) route() []*taken { return straighten(h.all()).steps() }

// withoutDetours drops the steps that were of no use, until there are none.
func withoutDetours(steps []*taken) []*taken {
	route := slices.Clone(steps)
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
	// Links that only led to where a later step went directly.
	for j := i; j < len(route) && onlyMoves(route[j]); j++ {
		if j > i && route[j].step.Action.Has(skill.TakesAddress) {
			return j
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
			// A text of unknown origin is typed again once its source has been read.
			readsSource := other.step.Action.Has(skill.Outputs) && !t.positional.IsEmpty()
			if other.step.Effect.Wrote() || !other.step.Action.Has(skill.SetsField|skill.Scrolls) && !readsSource {
				break
			}
		}
	}
	return false
}
