package replay

import (
	"context"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/wait"
	"rote/internal/model/say"
)

// missed says what to do about a target that matches no element or several. It returns nil only if the step is skipped or healed.
func (l *locator) missed(ctx context.Context, a *attempt, search *search, miss *browser.Miss, last bool) error {
	if miss.Loading {
		return wait.ForLoad()
	}
	idle := time.Since(search.began) >= wait.Idle && time.Since(search.lastHeal) >= wait.Idle && !l.waiter.loading()
	if idle || last {
		search.lastHeal = time.Now()
		if settled, err := l.mend(ctx, a, search, miss, last); settled || err != nil {
			return err
		}
	}
	waiting := wait.Briefly("%s to appear", a.Target())
	if miss.Count > 1 {
		waiting.What = say.Textf("only one match for %s", a.Target())
	}
	if last {
		waiting.Otherwise = l.explainMiss(ctx, a, miss)
	}
	return waiting
}

// mend tries each way around a miss, the least bold first. It reports whether the step is skipped or healed.
func (l *locator) mend(ctx context.Context, a *attempt, search *search, miss *browser.Miss, last bool) (settled bool, err error) {
	if failure := l.signIn.lost(ctx, a, last); failure != nil {
		return false, failure
	}
	if mayLook(a, search, miss, last) {
		if err := l.further.look(ctx, a, last); err != nil {
			return false, err
		}
	}
	if l.mayBeSkipped(ctx, a) {
		return true, l.skip(ctx, a, last)
	}
	// A person's correction outranks a heal.
	if found, err := l.borrowTarget(ctx, a, miss, last); err != nil {
		return false, err
	} else if found {
		return false, wait.Briefly("%s to appear", a.Target())
	}
	if healed, err := l.heal(ctx, a, search, last); healed || err != nil {
		return healed, err
	}
	return false, l.interposed.leave(ctx, a, last)
}
