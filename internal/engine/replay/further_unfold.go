package replay

import (
	"context"
	"slices"

	"rote/internal/engine/browser"
	"rote/internal/engine/gate"
	"rote/internal/engine/subject"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

const (
	// maxOpenings bounds the menus and folds that one step opens.
	maxOpenings = 3
	// openingTime is how long a menu or a fold gets to show the target, once the page waits for no request.
	openingTime = 4 * wait.Idle
)

// unfolding is one step's try of the controls that may hide its target.
type unfolding struct {
	*further
	a      *attempt
	target *skill.Target
	folds  browser.Folds
	tried  []browser.Identity
}

// behindFold returns an errand that opens what may hide a step's target, or nil if nothing does.
func (f *further) behindFold(ctx context.Context, a *attempt, last bool) error {
	if a.further.unfolded {
		return nil
	}
	u := &unfolding{further: f, a: a, target: f.values.FillTarget(a.Template.Target)}
	var err error
	if u.folds, err = f.page.Finder.FoldsOver(ctx, u.target); err != nil {
		return ignoreMiss(err)
	}
	switch picked := f.history.pickedHere(); {
	case u.folds.Row == nil && (len(u.folds.Openers) == 0 || picked):
		return nil
	case picked && !last: // that step may yet bring the target up, and a press could undo its work
		return nil
	case u.folds.Row != nil: // a menu's item may lie outside the list, so the row is checked in its place
		a.el = u.folds.Row
		if err := f.twins.check(ctx, a, last); err != nil {
			return err
		}
	}
	a.further.unfolded = true
	return errand(u.run)
}

// pickedHere reports whether a step on the present page has picked a record by a value, or has just opened something.
// The target is then meant to be in what that step showed, and another fold may be another record's.
func (h *history) pickedHere() bool {
	for _, t := range slices.Backward(h.taken) {
		if t.from != t.to && !t.skipped || t.step.Effect.Navigates {
			return false
		}
		if len(subject.FoundByValue(t.step.Target)) > 0 || t == h.last() && t.step.Effect.Unfolds {
			return true
		}
	}
	return false
}

// run rests the pointer on the target's row, and then presses each opener. It reports whether the target came into sight.
func (u *unfolding) run(ctx context.Context) (found bool, err error) {
	u.ledger.accountLate()
	u.pageGuard.raise(nil)
	defer u.ledger.passOver()
	if found, err = u.restOnRow(ctx); found {
		u.healed(say.Textf("Step %d rested the pointer on its row to show %s.", u.a.Index+1, u.a.Target()))
	}
	for !found && err == nil && len(u.tried) < maxOpenings {
		if u.folds, err = u.page.Finder.FoldsOver(ctx, u.target); err != nil {
			break
		}
		at := slices.IndexFunc(u.folds.Openers, func(o browser.Opener) bool { return !slices.Contains(u.tried, o.Element.Identity()) })
		if at < 0 {
			break
		}
		found, err = u.open(ctx, u.folds.Openers[at])
	}
	return found, ignoreStale(ignoreMiss(err))
}

func (u *unfolding) restOnRow(ctx context.Context) (found bool, err error) {
	if u.folds.Row == nil {
		return false, nil
	}
	if reached, err := u.page.Pointer.RestOn(ctx, u.folds.Row); err != nil || !reached {
		return false, err
	}
	return u.await(ctx, u.a, wait.Idle, u.isShown)
}

// open presses one opener. A row's is closed again if it does not show the target. A section's stays open, since it may hold another fold.
func (u *unfolding) open(ctx context.Context, opener browser.Opener) (found bool, err error) {
	u.tried = append(u.tried, opener.Element.Identity())
	if err := opener.NoteItems(ctx, u.target); err != nil {
		return false, err
	}
	if pressed, err := u.await(ctx, u.a, openingTime, func(ctx context.Context) (bool, error) { return u.click(ctx, opener.Element) }); !pressed {
		return false, err
	}
	found, err = u.await(ctx, u.a, openingTime, func(ctx context.Context) (bool, error) { return u.isShownBy(ctx, opener) })
	switch {
	case found:
		u.healed(say.Textf("Step %d pressed “%s” to show %s.", u.a.Index+1, opener.Name, u.a.Target()))
	case err != nil || u.folds.Row == nil:
	case opener.Menu:
		escape, _ := skill.ParseKey("Escape")
		err = u.page.Keyboard.Press(ctx, nil, escape)
	default:
		_, err = u.click(ctx, opener.Element)
	}
	return found, err
}

func (u *unfolding) click(ctx context.Context, control *browser.Element) (pressed bool, err error) {
	aim, err := control.Aim(ctx, skill.Click)
	if err != nil || aim.State != browser.Ready || u.waiter.scriptsComing() {
		return false, err
	}
	err = u.page.Pointer.Click(ctx, control, aim)
	return err == nil, ignoreStale(err)
}

func (u *unfolding) isShown(ctx context.Context) (bool, error) {
	_, err := u.page.Finder.Find(ctx, u.target)
	return err == nil, ignoreMiss(err)
}

// isShownBy also takes a menu's item for the target, which its description would not find outside the row or in another role.
func (u *unfolding) isShownBy(ctx context.Context, opener browser.Opener) (bool, error) {
	if shown, err := u.isShown(ctx); shown || err != nil || u.folds.Row == nil {
		return shown, err
	}
	item, err := opener.OpenedItem(ctx, u.folds.Row, u.target)
	u.a.located.pointed = item
	return item != nil, err
}

// healed notes that the run has departed from what was taught. The skill stays as it is, since the next page may be unfolded again.
func (u *unfolding) healed(words say.Text) {
	u.gatekeeper.tell((*gate.Gate).Healed)
	u.a.located.healed, u.locator.heals = true, append(u.locator.heals, words)
	u.log.Add(u.a.event(run.EventHeal, "", "%s", words))
}
