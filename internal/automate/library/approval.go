package library

import (
	"context"
	"slices"

	"rote/db"
	"rote/internal/model/skill"
)

const (
	whyAsksFirst = "Its runs wait for approval before each write."
	whyInherited = "Its runs wait for approval before each write, as do those of another skill with the same steps."
	whyOutlasted = "Its runs wait for approval before each write, as did those of an erased skill for the same task."
)

// SetApproveWrites says whether a skill's runs wait for a person's approval before each write.
func (l *Library) SetApproveWrites(ctx context.Context, id string, approve bool, by string) (skill.Skill, error) {
	why := "Its runs write without waiting for approval."
	if approve {
		why = whyAsksFirst
	}
	return l.change(ctx, id, func(q *db.Queries, s *db.Skill) error { return setApproval(ctx, q, s, approve, by, why) })
}

func setApproval(ctx context.Context, q *db.Queries, s *db.Skill, approve bool, by, why string) error {
	if s.ApproveWrites == approve {
		return nil
	}
	s.ApproveWrites = approve
	if err := q.Skills.Save(ctx, s); err != nil {
		return err
	}
	return q.Skills.AddEvent(ctx, s.ID, skill.Event{Kind: skill.EventApproval, Rev: s.Rev, By: by, Why: why})
}

// inheritApproval has a new skill ask first if another with the same steps does. Otherwise a new wording would be a way around the approval.
// It also does if an erased skill for its task did.
func inheritApproval(ctx context.Context, q *db.Queries, s *db.Skill, by string) error {
	task, _ := skill.ParseTask(s.Task) // a wording has the signature of the task that it came from
	askedFirst, err := q.Erasure.AskedFirst(ctx, s.Host, task.Signature)
	if err != nil {
		return err
	}
	if askedFirst {
		return setApproval(ctx, q, s, true, by, whyOutlasted)
	}
	asking, err := q.Skills.EssencesThatAskFirst(ctx, s.Host)
	if err != nil || !slices.Contains(asking, string(s.Essence)) {
		return err
	}
	return setApproval(ctx, q, s, true, by, whyInherited)
}
