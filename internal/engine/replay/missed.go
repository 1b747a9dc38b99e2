package replay

import (
	"context"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/wait"
	"rote/internal/model/say"
)

func (l *locator) missed(ctx context.Context, a *attempt, search *search, miss *browser.Miss, last bool) error {
	if miss.Loading {
		return wait.ForLoad()
	}
	idle := time.Since(search.began) >= wait.Idle && time.Since(search.lastHeal) >= wait.Idle && !l.waiter.loading()
	if idle || last {
		search.lastHeal = time.Now()
		if failure := l.signIn.lost(ctx, a, last); failure != nil {
			return failure
		}
		if mayBeSkipped(a) {
			return l.skip(ctx, a, last)
		}
		// A person's correction outranks a heal.
		if found, err := l.borrowTarget(ctx, a, last); err != nil {
			return err
		} else if found {
			return wait.Briefly("%s to appear", a.Target())
		}
		if healed, err := l.heal(ctx, a, search, last); healed || err != nil {
			return err
		}
		if err := l.interposed.leave(ctx, a, last); err != nil {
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
