package packs

import (
	"context"
	"slices"

	"rote/db"
	"rote/internal/model/correction"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// withWayThere returns a skill's history with the corrections of earlier steps that the capture's run took back when it failed.
// A corrected link seems to fail if the page behind it was redesigned too. Whoever fixes a step on that page shows that
// it is the right one, and without the link the skill would never get there.
func (c Capture) withWayThere(ctx context.Context, q *db.Queries, h correction.History) (correction.History, error) {
	ran := slices.IndexFunc(h, func(r skill.Revision) bool { return r.Origin != skill.FromRollback || r.RunID != c.Source.SessionID })
	if ran < 1 || h[ran].Script == nil || c.Index >= len(h.Steps()) {
		return h, nil
	}
	steps, then := slices.Clone(h.Steps()), h[ran].Script.Steps
	restored := false
	for i, step := range then[:c.Index] {
		for _, id := range correction.Marks(step) {
			earlier, err := q.Corrections.Get(ctx, id)
			if fault.IgnoreNotFound(err) != nil {
				return nil, err
			}
			// A coach who stopped the run has spoken against the correction.
			onlyFailed := err == nil && (earlier.Withdrawn == "" || earlier.Withdrawn == correction.Failed)
			if onlyFailed && !slices.Contains(correction.Marks(steps[i]), id) {
				steps, restored = correction.WithStep(steps, i, step), true
			}
		}
	}
	if !restored {
		return h, nil
	}
	return h.With(steps), nil
}
