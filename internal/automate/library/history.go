package library

import (
	"context"

	"rote/db"
	"rote/internal/model/skill"
)

// historyDepth bounds how far back a correction is traced. Beyond it, the correction itself says what its step was.
const historyDepth = 50

// History returns a skill with its latest revisions, newest first. It is a conflict if this process does not hold the current steps.
func (l *Library) History(ctx context.Context, q *db.Queries, id string) (skill.Skill, []skill.Revision, error) {
	s, err := q.Skills.Get(ctx, id)
	if err != nil {
		return skill.Skill{}, nil, err
	}
	revisions, err := q.Skills.Revisions(ctx, id, historyDepth)
	if err != nil {
		return skill.Skill{}, nil, err
	}
	if len(revisions) == 0 { // it was erased meanwhile
		return skill.Skill{}, nil, errNotHeld
	}
	if revisions[0].Script == nil {
		current, err := l.current(ctx, q, s)
		if err != nil {
			return skill.Skill{}, nil, err
		}
		revisions[0].Script = &current.script
	}
	return l.shown(s), revisions, nil
}

// LockedHistory is History with the skill's host locked until q's transaction ends.
func (l *Library) LockedHistory(ctx context.Context, q *db.Queries, id string) (skill.Skill, []skill.Revision, error) {
	if _, err := lockedSkill(ctx, q, id); err != nil {
		return skill.Skill{}, nil, err
	}
	return l.History(ctx, q, id)
}
