package replay

import (
	"time"

	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
)

// longestDrawing is how long teaching waits, before a step, for a page that keeps adding to itself.
const longestDrawing = 6 * time.Second

// drawing follows a page that may still be drawing itself when a new step's target is already there.
// What it draws after the step's input would be learned as that step's doing.
type drawing struct {
	// texts counts those of the last look, and began and changedAt are when that count first and last changed.
	texts            int
	began, changedAt time.Time
}

// await returns a *wait.Pending until the page has kept its number of texts for a while. A clock changes none of that.
func (d *drawing) await(page observed.Snapshot, loading bool, now time.Time) error {
	if len(page.Texts) != d.texts || loading && !d.began.IsZero() {
		if d.began.IsZero() {
			d.began = now
		}
		d.texts, d.changedAt = len(page.Texts), now
	}
	if now.Sub(d.changedAt) > 2*wait.Idle || now.Sub(d.began) > longestDrawing {
		return nil
	}
	return wait.ForSite(say.Textf("the page to finish drawing"), run.SiteUnreachable, "The page never settled.")
}

// drawingSoFar begins with the page as the last step that was learned left it.
func (s *Session) drawingSoFar() drawing {
	if s.ledger == nil || s.ledger.latest == nil || !s.ledger.latest.After.Ready {
		return drawing{}
	}
	return drawing{texts: max(1, len(s.ledger.latest.After.Texts))}
}
