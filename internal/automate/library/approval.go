package library

import (
	"context"
	"slices"

	"rote/db"
	"rote/internal/model/skill"
)

const whyAsksFirst = "Its runs wait for approval before each write."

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

// inheritance is why a new skill asks first without anybody having said so. It is zero if the skill does not.
type inheritance struct {
	// why goes into the skill's history, and importNote into an import's plan.
	why, importNote string
}

var (
	fromSameSteps = inheritance{
		why:        "Its runs wait for approval before each write, as do those of another skill with the same steps.",
		importNote: "Ask first is switched on, because another skill with the same steps has it.",
	}
	fromErased = inheritance{
		why:        "Its runs wait for approval before each write, as did those of an erased skill for the same task.",
		importNote: "Ask first is switched on, because an erased skill for this task had it.",
	}
)

// askingSkills knows which skills ask first. It reads each host's once.
type askingSkills struct {
	q        *db.Queries
	essences map[string][]string
}

func newAskingSkills(q *db.Queries) askingSkills {
	return askingSkills{q: q, essences: map[string][]string{}}
}

// inheritanceOf says that a new skill asks first if an erased skill for its task did, or if another with the same steps does.
// Otherwise a new wording would be a way around the approval.
func (a askingSkills) inheritanceOf(ctx context.Context, host, signature string, essence []byte) (inheritance, error) {
	switch askedFirst, err := a.q.Erasure.AskedFirst(ctx, host, signature); {
	case err != nil:
		return inheritance{}, err
	case askedFirst:
		return fromErased, nil
	}
	if _, known := a.essences[host]; !known {
		essences, err := a.q.Skills.EssencesThatAskFirst(ctx, host)
		if err != nil {
			return inheritance{}, err
		}
		a.essences[host] = essences
	}
	if slices.Contains(a.essences[host], string(essence)) {
		return fromSameSteps, nil
	}
	return inheritance{}, nil
}

// inheritApproval switches Ask first on for a skill that has just been stored, if it inherits that.
func inheritApproval(ctx context.Context, q *db.Queries, s *db.Skill, by string) error {
	task, _ := skill.ParseTask(s.Task) // a wording has the signature of the task that it came from
	inherited, err := newAskingSkills(q).inheritanceOf(ctx, s.Host, task.Signature, s.Essence)
	if err != nil || inherited.why == "" {
		return err
	}
	return setApproval(ctx, q, s, true, by, inherited.why)
}
