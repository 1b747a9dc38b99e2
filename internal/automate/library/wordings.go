package library

import (
	"cmp"
	"context"
	"slices"

	"rote/db"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

// MaxWordings bounds the ways of asking for one skill.
const MaxWordings = 50

var errWordingTaken = fault.Invalid("task", "already finds another skill of this host")

// AddWording makes another way of asking find a skill. Its quoted values stand for the skill's, in the same order.
func (l *Library) AddWording(ctx context.Context, id, text, by string) (skill.Skill, error) {
	task, err := skill.ParseTask(text)
	if err != nil {
		return skill.Skill{}, err
	}
	if kind := secret.DetectInTask(task.Wording); kind != "" {
		return skill.Skill{}, fault.Invalid("task", "holds %s; put it in quotes to make it a slot", kind)
	}
	return l.change(ctx, id, func(q *db.Queries, s *db.Skill) error {
		if !s.Persisted {
			return fault.New(fault.KindConflict, "A memory-only skill cannot have more wordings. Give it a slot or a named secret first.")
		}
		first, err := skill.ParseTask(s.Task)
		if err != nil {
			return err
		}
		if len(first.Slots) != len(task.Slots) {
			return fault.Invalid("task", "has %d quoted %s, and the skill has %d", len(task.Slots), plural(len(task.Slots), "value"), len(first.Slots))
		}
		switch finds, err := finds(ctx, q, s.Host, task); {
		case err != nil || finds == s.ID:
			return err
		case finds != "":
			return errWordingTaken
		}
		if wordings, err := q.Skills.Wordings(ctx, s.ID); err != nil || len(wordings) >= MaxWordings {
			return cmp.Or(err, fault.Invalid("task", "is one too many; a skill has at most %d wordings", MaxWordings))
		}
		if err := q.Skills.AddWording(ctx, s.Host, s.ID, task.Signature, task.Wording); err != nil {
			return err
		}
		return reworded(ctx, q, s, by, "Also answers to: "+task.Wording)
	})
}

// RemoveWording stops a way of asking from finding a skill. If it was the skill's task, the oldest other wording takes its place.
func (l *Library) RemoveWording(ctx context.Context, id, text, by string) (skill.Skill, error) {
	task, err := skill.ParseTask(text)
	if err != nil {
		return skill.Skill{}, err
	}
	return l.change(ctx, id, func(q *db.Queries, s *db.Skill) error {
		removed, err := q.Skills.RemoveWording(ctx, s.ID, task.Signature)
		if err != nil || !removed {
			return cmp.Or(err, fault.NotFound("The skill has no such wording."))
		}
		left, err := q.Skills.Wordings(ctx, s.ID)
		if err != nil || len(left) == 0 || !s.Persisted {
			return cmp.Or(err, fault.New(fault.KindConflict, "This is the skill's only wording. Add another first, or deprecate the skill."))
		}
		if !slices.Contains(left, s.Task) {
			s.Task = left[0]
		}
		return reworded(ctx, q, s, by, "No longer answers to: "+storable(task.Wording))
	})
}

func reworded(ctx context.Context, q *db.Queries, s *db.Skill, by, why string) error {
	if err := q.Skills.Save(ctx, s); err != nil {
		return err
	}
	if err := renameInputs(ctx, q, s); err != nil {
		return err
	}
	return q.Skills.AddEvent(ctx, s.ID, skill.Event{Kind: skill.EventReword, Rev: s.Rev, By: by, Why: why})
}

// finds returns the id of the skill that a task finds on a host, or "".
func finds(ctx context.Context, q *db.Queries, host string, task skill.Task) (string, error) {
	s, err := q.Skills.BySignature(ctx, host, task.Signature)
	if fault.Is(err, fault.KindNotFound) {
		return "", nil
	}
	return s.ID, err
}

// addFreeWordings gives a stored skill those of some wordings that find no skill yet, as far as it has room.
func addFreeWordings(ctx context.Context, q *db.Queries, s *db.Skill, wordings []string) error {
	if len(wordings) == 0 {
		return nil
	}
	offer, err := wordingTaker{host: s.Host, id: s.ID, memoryOnly: !s.Persisted}.sort(ctx, q, wordings, map[[2]string]bool{})
	if err != nil {
		return err
	}
	for _, task := range offer.free {
		if err := q.Skills.AddWording(ctx, s.Host, s.ID, task.Signature, task.Wording); err != nil {
			return err
		}
	}
	return nil
}
