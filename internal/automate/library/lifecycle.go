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
		s.Deprecated = true
		return announce(ctx, q, s, skill.EventDeprecate, by, "Deprecated: "+cmp.Or(reason, "no reason was given."))
	})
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
	s, err := l.store.SkillBySignature(ctx, host, task.Signature)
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

// SetApproveWrites says whether a skill's runs wait for a person's approval before each write.
func (l *Library) SetApproveWrites(ctx context.Context, id string, approve bool, by string) (skill.Skill, error) {
	return l.change(ctx, id, func(q *db.Queries, s *db.Skill) error {
		if s.ApproveWrites == approve {
			return nil
		}
		s.ApproveWrites = approve
		why := "Its runs write without waiting for approval."
		if approve {
			why = "Its runs wait for approval before each write."
		}
		if err := q.SaveSkill(ctx, s); err != nil {
			return err
		}
		return q.AddSkillEvent(ctx, s.ID, skill.Event{Kind: skill.EventApproval, Rev: s.Rev, By: by, Why: why})
	})
}
