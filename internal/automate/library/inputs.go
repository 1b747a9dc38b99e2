package library

import (
	"context"

	"rote/db"
	"rote/internal/model/skill"
)

// inputsOf returns a revision's inputs, and works them out if none are stored. task is its skill's present one.
func inputsOf(revision skill.Revision, task string) []skill.RevisionInput {
	switch {
	case revision.Inputs != nil || revision.Script == nil:
		return revision.Inputs
	case revision.Wordings == nil:
		return skill.RevisionInputs(task, *revision.Script)
	case len(revision.Wordings) == 0:
		return nil
	}
	return skill.RevisionInputs(revision.Wordings[0], *revision.Script)
}

// renameInputs follows a change of a skill's task, which names each input that no field does.
func renameInputs(ctx context.Context, q *db.Queries, s *db.Skill) error {
	revision, err := q.Skills.Revision(ctx, s.ID, s.Rev)
	if err != nil || revision.Script == nil {
		return err
	}
	revision.Inputs = skill.RevisionInputs(s.Task, *revision.Script)
	return q.Skills.SaveRevision(ctx, s.ID, revision)
}
