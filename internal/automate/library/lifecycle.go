package library

import (
	"cmp"
	"context"
	"strings"

	"rote/db"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

const maxReasonLength = 500

// Deprecate stops a skill from being found. The reason is optional. Deprecating twice changes nothing.
func (l *Library) Deprecate(ctx context.Context, id, reason, by string) (skill.Skill, error) {
	if len([]rune(reason)) > maxReasonLength {
		return skill.Skill{}, fault.Invalid("reason", "is longer than %d characters", maxReasonLength)
	}
	reason = storable(reason)
	return l.change(ctx, id, func(q *db.Queries, s *db.Skill) error {
		if s.Deprecated {
			return nil
		}
		return deprecate(ctx, q, s, reason, by)
	})
}

// DeprecateRevision deprecates a skill inside q's transaction. It is a conflict if the skill is deprecated already, or is at another revision.
func (l *Library) DeprecateRevision(ctx context.Context, q *db.Queries, id string, rev int, reason, by string) error {
	s, err := lockedSkill(ctx, q, id)
	if err != nil {
		return err
	}
	if err := editable(s, rev); err != nil {
		return err
	}
	return deprecate(ctx, q, &s, storable(reason), by)
}

func deprecate(ctx context.Context, q *db.Queries, s *db.Skill, reason, by string) error {
	s.Deprecated = true
	return announce(ctx, q, s, skill.EventDeprecate, by, skill.DeprecationLabel+cmp.Or(reason, "no reason was given."))
}

// storable makes a person's words fit for an event, which is stored in clear.
func storable(words string) string {
	return secret.Redact(strings.ToValidUTF8(strings.ReplaceAll(strings.TrimSpace(words), "\x00", ""), ""), secret.Hidden)
}

// DeprecateTask deprecates the skill that a host has for a task.
func (l *Library) DeprecateTask(ctx context.Context, host, text, reason, by string) (skill.Skill, error) {
	host, task, err := parseKey(host, text)
	if err != nil {
		return skill.Skill{}, err
	}
	s, _, err := l.Finder.skillRead(ctx, host, task)
	if err != nil {
		return skill.Skill{}, err
	}
	return l.Deprecate(ctx, s.ID, reason, by)
}

// Restore undoes a deprecation.
func (l *Library) Restore(ctx context.Context, id, by string) (skill.Skill, error) {
	return l.change(ctx, id, func(q *db.Queries, s *db.Skill) error {
		if !s.Deprecated {
			return nil
		}
		s.Deprecated = false
		return announce(ctx, q, s, skill.EventRestore, by, "Restored after a deprecation.")
	})
}

// Release moves a quarantined skill to probation.
func (l *Library) Release(ctx context.Context, id, by string) (skill.Skill, error) {
	return l.change(ctx, id, func(q *db.Queries, s *db.Skill) error {
		if s.State != skill.Quarantine {
			return fault.New(fault.KindConflict, "This skill is not in quarantine.")
		}
		s.Release()
		return announce(ctx, q, s, skill.EventRelease, by, "Released from quarantine by a person.")
	})
}
