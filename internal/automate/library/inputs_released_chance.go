package library

import (
	"context"
	"slices"

	"rote/db"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// askAboutChance gives the present revision of an earlier release's skill the questions that teaching would ask today.
// That needs the taught values, which only the teaching run has. revisions come newest first, and each has a script.
func askAboutChance(ctx context.Context, q *db.Queries, s db.Skill, revisions []skill.Revision) error {
	byHand := []skill.Origin{skill.FromEdit, skill.FromImport, skill.FromRollback}
	taught := slices.IndexFunc(revisions, func(r skill.Revision) bool {
		return r.Origin == skill.FromDemonstration || r.Origin == skill.FromAgent || r.Origin == skill.FromCoach || slices.Contains(byHand, r.Origin)
	})
	if taught < 0 || revisions[0].Rev != s.Rev || revisions[taught].RunID == "" || slices.Contains(byHand, revisions[taught].Origin) {
		return nil
	}
	teaching, err := q.Runs.Get(ctx, revisions[taught].RunID)
	if err != nil {
		return fault.IgnoreNotFound(err)
	}
	*revisions[0].Script = revisions[0].Script.TaughtWith(teaching.Values())
	return nil
}
