package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"rote/db"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

// version is a revision with the wordings that its slots belong to.
type version struct {
	held
	// others are its wordings besides the first.
	others   []skill.Wording
	obstacle string
	// reslotted is set if the skill's slots have changed since.
	reslotted bool
}

func (l *Library) versionOf(ctx context.Context, q *db.Queries, s db.Skill, rev int) (v version, err error) {
	if v.held, err = l.current(ctx, q, s); err != nil && (rev == s.Rev || !errors.Is(err, errNotHeld)) {
		return v, err
	}
	wordings, err := wordingsOf(ctx, q, s.ID)
	if err != nil {
		return v, err
	}
	if v.obstacle = s.Obstacle; rev != s.Rev {
		revision, err := q.Skills.Revision(ctx, s.ID, rev)
		if err != nil || revision.Script == nil {
			return v, cmp.Or(err, errNotHeld)
		}
		v.script, v.obstacle, v.reslotted = *revision.Script, revision.Obstacle, revision.Wordings != nil
		if v.reslotted {
			wordings, v.task, v.wording = storedWordings(revision.Wordings), "", skill.Wording{}
		}
	}
	if v.wording.Text == "" {
		if len(wordings) == 0 {
			return v, errNotHeld
		}
		v.task, v.wording = wordings[0].Text, wordings[0]
	}
	v.others = slices.DeleteFunc(wordings, func(w skill.Wording) bool { return w.Text == v.wording.Text })
	return v, nil
}

// adopt makes a recording the skill's next revision, found by its task and the other wordings alone.
func (l *Library) adopt(ctx context.Context, q *db.Queries, s *db.Skill, r Recording, others []skill.Wording, reslotted bool) error {
	// A memory-only revision takes the stored wordings away too.
	if reslotted || s.Persisted && r.Draft.Sensitive != "" {
		if err := l.freezeWordings(ctx, q, *s); err != nil {
			return err
		}
	}
	if err := retask(ctx, q, s, r.Task); err != nil {
		return err
	}
	if err := l.keep(ctx, q, s, r, true); err != nil {
		return err
	}
	return addFreeWordings(ctx, q, s, others)
}

// freezeWordings notes which wordings a skill's revisions so far were made for.
func (l *Library) freezeWordings(ctx context.Context, q *db.Queries, s db.Skill) error {
	old, _ := l.versionOf(ctx, q, s, s.Rev) // one that is not held has no wordings to remember
	var stored []string
	for _, wording := range old.storableWordings() {
		stored = append(stored, wording.Stored())
	}
	return q.Skills.FreezeWordings(ctx, s.ID, stored)
}

// storableWordings lists a version's wordings, its task first, without any that spells out something sensitive.
func (v version) storableWordings() []skill.Wording {
	wordings := v.others
	if v.wording.Text != "" && v.wording.Text == v.task {
		wordings = append([]skill.Wording{v.wording}, wordings...)
	}
	return slices.DeleteFunc(slices.Clone(wordings), func(w skill.Wording) bool { return secret.DetectInTask(w.Text) != "" })
}

// retask makes a task the skill's own, and leaves it with no stored wording.
func retask(ctx context.Context, q *db.Queries, s *db.Skill, task skill.Task) error {
	if other, err := finds(ctx, q, s.Host, task); err != nil || other != "" && other != s.ID {
		return cmp.Or(err, errWordingTaken)
	}
	s.SetWording(task.Asked())
	return q.Skills.ClearWordings(ctx, s.ID)
}

// Rollback makes the steps of revision to the skill's next revision, on probation. It is a conflict if rev is no longer the current one.
func (l *Library) Rollback(ctx context.Context, id string, rev, to int, by string) (skill.Skill, error) {
	return l.change(ctx, id, func(q *db.Queries, s *db.Skill) error {
		if err := editable(*s, rev); err != nil {
			return err
		}
		if to < 1 || to >= s.Rev {
			return fault.Invalid("to", "must be a revision before the current one, which is %d", s.Rev)
		}
		old, err := l.versionOf(ctx, q, *s, to)
		if err != nil {
			return err
		}
		if old.reslotted {
			later, err := scriptsAfter(ctx, q, *s, to)
			if err != nil {
				return err
			}
			old.script.Inputs = old.script.InputsNamedThrough(later)
		}
		if now, err := l.current(ctx, q, *s); err == nil { // callers go on using the present names
			old.script.Inputs = old.script.Inputs.NamedAs(now.script.Inputs, !old.reslotted)
		}
		task, draft, err := skill.Redraft(old.wording, old.script)
		if err != nil {
			return err
		}
		if obstacle := cmp.Or(old.obstacle, draft.Obstacle); obstacle != "" {
			return fault.New(fault.KindConflict, "Revision %d cannot be replayed. %s", to, obstacle)
		}
		r := Recording{Host: s.Host, Task: task, Draft: draft, Origin: skill.FromRollback, By: by, why: fmt.Sprintf("Rolled back to the steps of revision %d.", to)}
		err = l.adopt(ctx, q, s, r, old.others, old.reslotted)
		if errors.Is(err, errWordingTaken) {
			return fault.New(fault.KindConflict, "The task of revision %d now finds another skill of this host.", to)
		}
		return err
	})
}

// scriptsAfter returns the stored scripts of a skill's revisions after one, oldest first.
func scriptsAfter(ctx context.Context, q *db.Queries, s db.Skill, rev int) (scripts []skill.Script, err error) {
	revisions, err := q.Skills.Revisions(ctx, s.ID, s.Rev-rev)
	for _, revision := range slices.Backward(revisions) {
		if revision.Rev > rev && revision.Script != nil {
			scripts = append(scripts, *revision.Script)
		}
	}
	return scripts, err
}
