package packs

import (
	"context"
	"slices"

	"rote/db"
	"rote/internal/model/pack"
	"rote/internal/model/skill"
)

// followEdit gives a correction, as it has been edited, to the skills that took it: untried, or in the good runs of worked.
// Each skill has a transaction of its own, since they may belong to several hosts.
func (p *Packs) followEdit(ctx context.Context, before, after pack.Correction, worked []string, by string) (reach Reach) {
	untried, failure := p.store.Corrections.UntriedIn(ctx, before.ID, before.Host)
	for _, id := range distinct(slices.Concat(untried, worked)) {
		e := exchange{former: before.Correction, next: &after.Correction, kept: slices.Contains(worked, id), why: "it was edited", by: by}
		e.madeHere = id == before.WorkflowID
		var revised []skill.Skill
		err := p.store.Tx(ctx, func(q *db.Queries) (err error) {
			revised, err = p.exchange(ctx, q, id, e)
			return err
		})
		if err != nil {
			failure = err
			continue
		}
		reach.Revised = append(reach.Revised, revised...)
	}
	if failure != nil {
		reach.note("A skill that took the correction was not changed: " + p.cause(failure))
	}
	return reach
}
