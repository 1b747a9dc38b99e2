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

// AddWording makes another way of asking find a skill. It has {{input:name}} for each value, or quotes where the input is certain.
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
		return l.addWording(ctx, q, s, task, by)
	})
}

func (l *Library) addWording(ctx context.Context, q *db.Queries, s *db.Skill, task skill.Task, by string) error {
	current, err := l.versionOf(ctx, q, *s, s.Rev)
	if err != nil {
		return err
	}
	known := append([]skill.Wording{current.wording}, current.others...)
	wording, err := skill.ReadWording(task, current.script.Inputs, known)
	if err != nil {
		return err
	}
	if at := slices.IndexFunc(known, func(w skill.Wording) bool { return w.Signature() == task.Signature }); at >= 0 && !slices.Equal(known[at].Slots, wording.Slots) {
		return fault.Invalid("task", "is a wording already, with its inputs in other places; remove that one first")
	}
	switch finds, err := finds(ctx, q, s.Host, task); {
	case err != nil || finds == s.ID:
		return err
	case finds != "":
		return errWordingTaken
	case len(known) >= MaxWordings:
		return fault.Invalid("task", "is one too many; a skill has at most %d wordings", MaxWordings)
	}
	if err := q.Skills.AddWording(ctx, s.Host, s.ID, task.Signature, wording.Stored()); err != nil {
		return err
	}
	return l.reworded(ctx, q, s, by, "Also answers to: "+wording.Title(current.script.Inputs))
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
		left, err := wordingsOf(ctx, q, s.ID)
		if err != nil || len(left) == 0 || !s.Persisted {
			return cmp.Or(err, fault.New(fault.KindConflict, "This is the skill's only wording. Add another first, or deprecate the skill."))
		}
		if !slices.ContainsFunc(left, func(w skill.Wording) bool { return w.Text == s.Task }) {
			s.SetWording(left[0])
		}
		return l.reworded(ctx, q, s, by, "No longer answers to: "+storable(task.Wording))
	})
}

func wordingsOf(ctx context.Context, q *db.Queries, id string) ([]skill.Wording, error) {
	stored, err := q.Skills.Wordings(ctx, id)
	return storedWordings(stored), err
}

func storedWordings(stored []string) []skill.Wording {
	wordings := make([]skill.Wording, len(stored))
	for i, text := range stored {
		wordings[i] = skill.StoredWording(text)
	}
	return wordings
}

func (l *Library) reworded(ctx context.Context, q *db.Queries, s *db.Skill, by, why string) error {
	current, err := l.current(ctx, q, *s)
	if err != nil {
		return err
	}
	s.Title = s.Wording().Title(current.script.Inputs)
	if err := q.Skills.Save(ctx, s); err != nil {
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
func addFreeWordings(ctx context.Context, q *db.Queries, s *db.Skill, wordings []skill.Wording) error {
	if len(wordings) == 0 {
		return nil
	}
	offer, err := wordingTaker{host: s.Host, id: s.ID, memoryOnly: !s.Persisted}.sort(ctx, q, wordings, map[[2]string]bool{})
	if err != nil {
		return err
	}
	for _, wording := range offer.free {
		if err := q.Skills.AddWording(ctx, s.Host, s.ID, wording.Signature(), wording.Stored()); err != nil {
			return err
		}
	}
	return nil
}
