package library

import (
	"context"

	"rote/db"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// Study is the steps of a revision, with the effects that a good replay of it has seen.
type Study struct {
	SkillID string
	Rev     int
	Steps   []skill.Step
	// Inputs has the options that it has seen.
	Inputs skill.Inputs
}

// KeepStudy gives a revision the effects and options that it lacks, and reports whether it did. The skill keeps its revision and its trust.
// It leaves alone a skill that has changed since the replay began, or that cannot take them.
// q's transaction must hold the host's lock.
func (l *Library) KeepStudy(ctx context.Context, q *db.Queries, study Study) (skill.Skill, bool, error) {
	s, err := q.Skills.Get(ctx, study.SkillID)
	if err != nil || s.Rev != study.Rev || s.Deprecated || s.State == skill.Quarantine {
		return l.shown(s), false, err
	}
	current, err := l.current(ctx, q, s)
	if err != nil {
		return l.shown(s), false, fault.IgnoreRefusal(err)
	}
	script, hasEffects, hasOptions := current.script, false, false
	script.Steps, hasEffects = skill.WithStudies(script.Steps, study.Steps)
	script.Inputs, hasOptions = script.Inputs.WithOptionsOf(study.Inputs)
	if !hasEffects && !hasOptions {
		return l.shown(s), false, nil
	}
	r, err := redraft(s, current, current.wording, script)
	if err != nil {
		return l.shown(s), false, fault.IgnoreRefusal(err)
	}
	err = l.keep(ctx, q, &s, r, false)
	return l.shown(s), err == nil, err
}
