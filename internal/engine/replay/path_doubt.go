package replay

import (
	"slices"

	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// doubt says why a replay might not follow the path as it was taken. It is empty if nothing speaks against that.
func (p *path) doubt(words func(skill.Step) say.Text) say.Text {
	const opening say.Own = "Rote cannot make a straight path of these steps."
	route := p.steps()
	if slip := p.strandingSlip(); slip != nil {
		return say.Textf("%s One that is left out had led to another page, and the steps after it were done from there: %s. Go back to the page before it, and go on from there.", opening, words(slip.step))
	}
	if at := firstLostWay(route); p.cut && at >= 0 {
		return say.Textf("%s Step %d leads to a page that a replay will not have been on. Remove it, and open that page in another way.", opening, at+1)
	}
	if at := slices.IndexFunc(route, func(t *taken) bool { return slices.Contains(p.unseen, t) }); at >= 0 {
		return say.Textf("%s The field of step %d was not there when its page came back. Enter it again, or remove the step.", opening, at+1)
	}
	for i, t := range route {
		if again := sentAgain(t, route[i+1:]); t.hasWritten() && again != nil && answeredOtherwise(t, again) {
			return say.Textf("%s Steps %d and %d send the same form, and the site answered them differently. If the first was a slip, remove it.", opening, i+1, slices.Index(route, again)+1)
		}
	}
	return say.Text{}
}

// strandingSlip returns a slip that took the tab to a page on which later steps depend, or nil.
func (p *path) strandingSlip() *taken {
	for i, t := range p.taken {
		if !t.slipped || !t.moved() {
			continue
		}
		later := slices.DeleteFunc(slices.Clone(p.taken[i+1:]), func(other *taken) bool { return other.slipped })
		if len(later) > 0 && !opensAddress(later) && !gaveFormBack(t, later) {
			return t
		}
	}
	return nil
}

// opensAddress reports whether steps go to an address before they do anything.
func opensAddress(steps []*taken) bool {
	at := slices.IndexFunc(steps, func(t *taken) bool { return t.step.Action.Has(skill.TakesAddress) || !onlyMoves(t) })
	return at >= 0 && steps[at].step.Action.Has(skill.TakesAddress)
}

// gaveFormBack reports whether a slip led to the same form again, on which a replay's steps work as on the first.
func gaveFormBack(slip *taken, later []*taken) bool {
	for done, found := range slip.found {
		if done.field != nil && found != unseen {
			return true
		}
	}
	at := slices.IndexFunc(later, func(t *taken) bool { return t.moved() || t.hasWritten() })
	return at >= 0 && slip.step.Target != nil && skill.SameTarget(later[at].step, slip.step)
}

// firstLostWay returns the place of a Back or a Forward that would lead a replay elsewhere than it led, or -1.
func firstLostWay(route []*taken) int {
	if len(route) == 0 {
		return -1
	}
	pages, at := []string{route[0].from}, 0
	for i, t := range route {
		switch {
		case t.step.Action == skill.Back:
			at--
		case t.step.Action == skill.Forward:
			at++
		case t.moved():
			pages, at = append(pages[:at+1], t.to), at+1
		}
		if t.travels() && (at < 0 || at >= len(pages) || !skill.SamePlace(pages[at], t.to)) {
			return i
		}
	}
	return -1
}
