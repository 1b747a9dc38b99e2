package library

import (
	"context"
	"slices"

	"rote/db"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// Edit is a changed script for a skill that exists.
type Edit struct {
	SkillID string
	// BaseRev is the revision that the change was made to.
	BaseRev int
	// Script is made of templates. A step whose Effect is nil learns it on the next good run.
	Script skill.Script
	Origin skill.Origin
	// Why is a sentence for the skill's history. It and RunID are optional.
	By, Why, RunID string
}

var errNotHeld = fault.New(fault.KindConflict, "These steps lived only in the memory of a process, and this one does not hold them.")

// Revise makes a skill's next revision, on probation. It is a conflict if BaseRev is no longer the current one.
func (l *Library) Revise(ctx context.Context, edit Edit) (revised skill.Skill, err error) {
	err = l.store.Tx(ctx, func(q *db.Queries) error {
		revised, err = l.ReviseIn(ctx, q, edit)
		return err
	})
	return revised, err
}

// ReviseIn is Revise inside q's transaction.
func (l *Library) ReviseIn(ctx context.Context, q *db.Queries, edit Edit) (skill.Skill, error) {
	s, err := lockedSkill(ctx, q, edit.SkillID)
	if err != nil {
		return skill.Skill{}, err
	}
	if err := editable(s, edit.BaseRev); err != nil {
		return skill.Skill{}, err
	}
	current, err := l.current(ctx, q, s)
	if err != nil {
		return skill.Skill{}, err
	}
	r, err := redraft(s, current, current.wording, edit.Script)
	if err != nil {
		return skill.Skill{}, err
	}
	r.Origin, r.By, r.RunID, r.why = edit.Origin, edit.By, edit.RunID, storable(edit.Why)
	err = l.keep(ctx, q, &s, r, true)
	return l.shown(s), err
}

// Amend makes a skill's next revision from its script as that is once its host is locked, so that it never conflicts with another.
// amend's edit needs no SkillID or BaseRev. If it is nil, the skill stays as it is.
func (l *Library) Amend(ctx context.Context, id string, amend func(skill.Script) (*Edit, error)) (revised skill.Skill, changed bool, err error) {
	err = l.store.Tx(ctx, func(q *db.Queries) error {
		s, err := lockedSkill(ctx, q, id)
		if err != nil {
			return err
		}
		current, err := l.current(ctx, q, s)
		if err != nil {
			return err
		}
		edit, err := amend(current.script)
		if changed = edit != nil; err != nil || !changed {
			return err
		}
		edit.SkillID, edit.BaseRev = s.ID, s.Rev
		revised, err = l.ReviseIn(ctx, q, *edit)
		return err
	})
	return revised, changed && err == nil, err
}

// Script returns the script of one revision, as it is replayed.
func (l *Library) Script(ctx context.Context, id string, rev int) (skill.Script, error) {
	s, err := l.store.Skills.Get(ctx, id)
	if err != nil {
		return skill.Script{}, err
	}
	s.Persisted, s.Rev = s.Persisted || rev != s.Rev, rev
	found, err := l.current(ctx, l.store.Queries, s)
	return found.script, err
}

// current returns a skill's script and wording with nothing masked.
func (l *Library) current(ctx context.Context, q *db.Queries, s db.Skill) (held, error) {
	if !s.Persisted {
		if h, ok := l.memory.use(s.ID, s.Essence); ok {
			h.script.Steps = slices.Clone(h.script.Steps)
			return h, nil
		}
		return held{}, errNotHeld
	}
	revision, err := q.Skills.Revision(ctx, s.ID, s.Rev)
	if err != nil {
		return held{}, err
	}
	if revision.Script == nil {
		return held{}, errNotHeld
	}
	return held{host: s.Host, task: s.Task, wording: s.Wording(), script: *revision.Script}, nil
}

func editable(s db.Skill, base int) error {
	switch {
	case s.Deprecated:
		return fault.New(fault.KindConflict, "This skill is deprecated. Restore it before changing it.")
	case s.Rev != base:
		return fault.New(fault.KindConflict, "This change was made to revision %d, and the skill has since moved to revision %d. Nothing was changed.", base, s.Rev)
	}
	return nil
}

// redraft checks a changed script, and prepares it to be kept.
func redraft(s db.Skill, current held, wording skill.Wording, script skill.Script) (Recording, error) {
	task, draft, err := skill.Redraft(wording, script)
	if err != nil {
		return Recording{}, err
	}
	if draft.Obstacle != "" && s.Obstacle == "" {
		return Recording{}, fault.Invalid("", "%s", draft.Obstacle)
	}
	// A selector that spells out a taught value cannot be seen without that value, so its obstacle lasts while the selector does.
	if current.script.HidesObstacle(current.wording, s.Obstacle) && sharesSelector(current.script, script) {
		draft.Obstacle = s.Obstacle
	}
	return Recording{Host: s.Host, Task: task, Draft: draft}, nil
}

func sharesSelector(before, after skill.Script) bool {
	kept := selectorsOf(after)
	return slices.ContainsFunc(selectorsOf(before), func(css string) bool { return slices.Contains(kept, css) })
}

// selectorsOf returns the selectors that could spell out a value: those of all but the fields that are typed into.
func selectorsOf(script skill.Script) (selectors []string) {
	for _, step := range script.Steps {
		for _, target := range []*skill.Target{step.Target, step.To} {
			if target != nil && target.CSS != "" && !step.Action.Has(skill.Types) {
				selectors = append(selectors, target.CSS)
			}
		}
	}
	return selectors
}
