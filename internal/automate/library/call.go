package library

import (
	"context"

	"rote/db"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

var errNoSuchSkill = fault.NotFound("This site has no skill with that id.")

// Callee returns a host's skill with some values in its slots, for a run of another task to call. A fault says why it cannot.
func (f Finder) Callee(ctx context.Context, host, id string, values []skill.NamedValue) (Match, error) {
	l := f.library
	s, err := l.store.Skills.Get(ctx, id)
	switch {
	case fault.Is(err, fault.KindNotFound), err == nil && s.Host != host:
		return Match{}, errNoSuchSkill
	case err != nil:
		return Match{}, err
	}
	if why := WhyNotCallable(s.Skill); why != "" {
		return Match{}, fault.New(fault.KindConflict, "That skill %s, so it cannot be run.", why)
	}
	script, err := l.script(ctx, l.store.Queries, s)
	if err != nil {
		return Match{}, err
	}
	var given skill.Task
	for _, one := range values {
		given = given.Adding(skill.Input{Name: one.Name}, one.Value)
	}
	bound, err := given.Bind(s.Wording(), *script)
	if err != nil {
		return Match{}, err
	}
	if err := script.CheckValues(bound.Slots, ""); err != nil {
		return Match{}, fault.Invalid("", "%s", err)
	}
	return Match{Skill: l.shown(s), Script: *script, Task: bound}, nil
}

// WhyNotCallable completes "That skill …". It is empty for a skill that another task's run may call.
func WhyNotCallable(s skill.Skill) string {
	switch {
	case s.Deprecated:
		return "is deprecated"
	case s.State == skill.Quarantine:
		return "is in quarantine"
	case !s.Persisted:
		return "is private"
	case s.Obstacle != "":
		return "must be taught again"
	}
	return ""
}

// AskFirstAsCalled switches Ask first on for a skill that has the steps of one which asks first. q's transaction must hold the host's lock.
func AskFirstAsCalled(ctx context.Context, q *db.Queries, id, by string) error {
	s, err := q.Skills.Get(ctx, id)
	if err != nil {
		return err
	}
	return setApproval(ctx, q, &s, true, by, "Its runs wait for approval before each write, as do those of a skill whose steps it has.")
}
