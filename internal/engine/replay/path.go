package replay

import (
	"slices"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// path follows a person's or the agent's steps, and leaves out each excursion together with its way back. It does no I/O.
//
// Whenever the tab leaves a page, the path remembers itself under that page's address. A step that only leads back there
// is then not added: the path becomes again what it was. That holds alike for Back, Forward, an address and a link.
type path struct {
	// taken may hold slips from which nothing has led back.
	taken []*taken
	// leftAt is forgotten at each step that a replay must do, since no way back undoes that one.
	leftAt map[string][]*taken
	// refused are the slips, and the writes that the site turned down although it answered them well.
	refused map[*taken]bool
	// undone are steps that the page has forgotten and that a later field needs. Doing one again adds nothing.
	undone []*taken
	// unseen are the fields that were not on the page when it came back.
	unseen []*taken
	// cut is set once a way back has been left out.
	cut bool
}

// standing is what has become of a step when its page is shown again.
type standing int

const (
	// stands is also that of a step that nobody has looked at.
	stands standing = iota
	// undone is that of a value which its field no longer holds, or of a click whose effect is gone.
	undone
	// unseen is that of a field that is not on the page.
	unseen
)

// straighten follows the steps and slips of a history.
func straighten(all []*taken) *path {
	p := &path{leftAt: map[string][]*taken{}, refused: map[*taken]bool{}}
	for i, t := range all {
		p.refused[t] = t.slipped || wasRefused(t, all[i+1:])
		p.follow(t)
	}
	return p
}

// steps returns what a skill would keep.
func (p *path) steps() []*taken {
	return withoutDetours(slices.DeleteFunc(slices.Clone(p.taken), func(t *taken) bool { return t.slipped }))
}

func (p *path) follow(t *taken) {
	if !t.moved() {
		p.stay(t)
		return
	}
	earlier, leadsBack := p.ledBackTo(t)
	if !leadsBack || t.from != t.to {
		p.leftAt[t.from] = p.taken
	}
	p.undone = nil
	if leadsBack {
		p.taken, p.cut = earlier, true
		p.comeBack(t)
		return
	}
	if p.refused[t] { // the site may have sent the form back with some of its fields empty
		p.drop(func(done *taken) bool { return done.setsField() && t.found[done] == undone })
	}
	p.add(t)
}

// stay follows a step that left the tab on its page.
func (p *path) stay(t *taken) {
	again := slices.IndexFunc(p.undone, func(done *taken) bool { return skill.SameStep(done.step, t.step) })
	if again >= 0 && !t.slipped && !p.isNeeded(t) {
		p.undone = slices.Delete(p.undone, again, again+1)
		return
	}
	if t.setsField() && !t.slipped {
		isSame := func(done *taken) bool { return skill.SameTarget(done.step, t.step) }
		p.drop(func(done *taken) bool { return slices.Contains(p.unseen, done) && isSame(done) })
	}
	p.add(t)
}

// add never writes into an array that leftAt shares.
func (p *path) add(t *taken) {
	p.taken = append(slices.Clip(p.taken), t)
	if p.isNeeded(t) {
		clear(p.leftAt)
	}
}

// drop leaves out some of the steps that were done on the present page.
func (p *path) drop(test func(*taken) bool) {
	visit := p.visit()
	p.taken = slices.Concat(p.taken[:len(p.taken)-len(visit)], slices.DeleteFunc(slices.Clone(visit), test))
}

// isNeeded reports whether a step is part of the task wherever it was done.
func (p *path) isNeeded(t *taken) bool {
	if t.skipped { // nobody has seen what it does here
		return !t.slipped
	}
	e := t.step.Effect
	return !p.refused[t] && (t.hasWritten() || e.Downloads || e.OpensTab || e.ClosesTab || t.step.Action.Has(skill.Observes))
}

// visit returns the last steps, which were done on the present page and which only that page holds.
func (p *path) visit() []*taken {
	from := len(p.taken)
	for from > 0 && !p.taken[from-1].moved() && !p.isNeeded(p.taken[from-1]) {
		from--
	}
	return p.taken[from:]
}

// ledBackTo returns the path as it was on the page that a step has led to, if the step and all since may be left out.
func (p *path) ledBackTo(t *taken) ([]*taken, bool) {
	if p.refused[t] || p.isNeeded(t) {
		return nil, false
	}
	earlier, known := p.leftAt[t.to]
	if !known {
		startsOver := t.step.Action.Has(skill.TakesAddress) && t.from == t.to && slices.ContainsFunc(p.visit(), (*taken).setsField)
		return p.taken, startsOver
	}
	shared := 0
	for shared < min(len(earlier), len(p.taken)) && earlier[shared] == p.taken[shared] {
		shared++
	}
	// Another way to a page that was given up is the better one: it may be the one that uses the task's values.
	if shared < len(earlier) && !t.travels() {
		return nil, false
	}
	return earlier, p.isExcursion(p.taken[shared:], t)
}

// isExcursion reports whether some steps have left nothing behind, now that another has led back from them.
// A click that changed its page may have, as one that fills a basket does. If in doubt the steps stay, and replay as they were done.
func (p *path) isExcursion(steps []*taken, back *taken) bool {
	goesBack := back.step.Action.Has(skill.Navigates)
	switch {
	case slices.ContainsFunc(steps, func(t *taken) bool { return p.refused[t] && t.moved() }):
		return true
	case !goesBack && !onlyMoves(back):
		return false
	case !goesBack && (back.wasPassedOn() || slices.ContainsFunc(steps, (*taken).wasPassedOn)):
		return false
	}
	return !slices.ContainsFunc(steps, func(t *taken) bool {
		switch {
		case p.refused[t], t.inert, t.step.Effect.Popup, onlyMoves(t):
			return false
		case t.moved():
			return !goesBack
		}
		return !t.setsField() || !back.step.Effect.Navigates // without a new document, a script may keep what was entered
	})
}

// comeBack keeps what the page still has of the steps that were done on it, and the clicks that led to those fields.
func (p *path) comeBack(back *taken) {
	var gone []*taken
	fieldFollows := false
	p.unseen = slices.DeleteFunc(p.unseen, func(t *taken) bool { return slices.Contains(p.visit(), t) })
	for _, t := range slices.Backward(p.visit()) {
		switch found := back.found[t]; {
		case t.slipped:
		case found == undone && (t.setsField() || !fieldFollows):
			gone = append(gone, t)
		case found == undone:
			p.undone = append(p.undone, t)
		case found == unseen:
			p.unseen, fieldFollows = append(p.unseen, t), true
		case t.setsField():
			fieldFollows = true
		}
	}
	p.drop(func(t *taken) bool { return slices.Contains(gone, t) })
}

// moved reports whether a step took the tab to another page, or loaded its page anew.
func (t *taken) moved() bool {
	return !t.skipped && (t.from != t.to || t.step.Effect.Navigates)
}

// wasPassedOn reports whether the site answered a step's link with a redirect. Such a link may have changed the session,
// as one that switches the account does, and the later steps would then write elsewhere without it.
func (t *taken) wasPassedOn() bool {
	isRedirect := func(r observed.Request) bool { return r.LoadsPage() && r.Redirected }
	return t.by != nil && slices.ContainsFunc(t.by.outcome.activity.Requests, isRedirect)
}

// travels reports whether a step is Back or Forward.
func (t *taken) travels() bool {
	return t.step.Action.Has(skill.Navigates) && !t.step.Action.Has(skill.TakesAddress)
}

func (t *taken) setsField() bool { return t.step.Action.Has(skill.SetsField | skill.TakesFile) }

func (t *taken) hasWritten() bool { return t.wrote || t.step.Effect.Wrote() }
