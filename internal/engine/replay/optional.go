package replay

import (
	"context"

	"rote/internal/engine/gate"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
)

func mayBeSkipped(a *attempt) bool { return a.Learned != nil && a.Learned.Popup }

// skip passes over a dismissal whose popup is not there, once the next step's target is.
func (l *locator) skip(ctx context.Context, a *attempt, last bool) error {
	if len(a.Rest) > 0 && a.Rest[0].Target != nil && !last {
		if _, err := l.finder.Find(ctx, l.values.FillTarget(a.Rest[0].Target)); err != nil {
			return wait.Briefly("the popup, or the page behind it")
		}
	}
	a.outcome.skipped = true
	l.gatekeeper.tell((*gate.Gate).Healed)
	l.log.Add(a.event(run.EventPopup, "skipped", "The popup was not there, so this step was skipped: %s", l.log.stepText(a.Template)))
	return nil
}
