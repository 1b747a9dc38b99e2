package library

import (
	"context"

	"rote/db"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// Outcome is how one replay of a revision ended.
type Outcome struct {
	SkillID string
	Rev     int
	OK      bool
	// Excused marks a failure that was not the skill's fault. It is noted and does not count.
	Excused bool
	// Cause is a failure's reason, in Rote's own words. It is stored in clear.
	Cause string
	By    string
	// MissedByValue is the step at which a value named nothing on the page, or several things. It is nil for any other outcome.
	MissedByValue *skill.Step
}

// Counted is a skill after an outcome.
type Counted struct {
	Skill   skill.Skill
	Verdict skill.Verdict
	// Learning is what the skill's learning run took.
	Learning skill.Effort
}

// Report counts a replay that an outside agent made.
func (l *Library) Report(ctx context.Context, id string, rev int, ok bool, by string) (skill.Verdict, error) {
	if rev < 1 {
		return skill.NoVerdict, fault.Invalid("rev", "must be the revision that was replayed, from 1")
	}
	verdict := skill.NoVerdict
	_, err := l.change(ctx, id, func(q *db.Queries, s *db.Skill) (err error) {
		verdict, err = count(ctx, q, s, Outcome{Rev: rev, OK: ok, By: by})
		return err
	})
	return verdict, err
}

// Count applies the trust table to one of Rote's own replays. q's transaction must hold the host's lock.
func (l *Library) Count(ctx context.Context, q *db.Queries, outcome Outcome) (Counted, error) {
	s, err := q.Skills.Get(ctx, outcome.SkillID)
	if err != nil {
		return Counted{}, err
	}
	verdict, err := count(ctx, q, &s, outcome)
	return Counted{Skill: l.shown(s), Verdict: verdict, Learning: s.Learning}, err
}

func count(ctx context.Context, q *db.Queries, s *db.Skill, o Outcome) (skill.Verdict, error) {
	if o.Excused {
		if o.Rev != s.Rev {
			return skill.NoVerdict, nil
		}
		s.Excused++
		return skill.NoVerdict, q.Skills.Save(ctx, s)
	}
	verdict := s.Count(o.Rev, o.OK)
	if verdict == skill.NoVerdict {
		return verdict, nil
	}
	if o.OK {
		s.LifetimeReplays++
	}
	cause := "."
	if o.Cause != "" {
		cause = " (" + o.Cause + ")."
	}
	switch verdict {
	case skill.Promoted:
		return verdict, announce(ctx, q, s, skill.EventPromote, o.By, "A replay succeeded.")
	case skill.Demoted:
		return verdict, announce(ctx, q, s, skill.EventDemote, o.By, "Two replays in a row failed"+cause)
	case skill.Quarantined:
		return verdict, announce(ctx, q, s, skill.EventQuarantine, o.By, "A replay failed while it was on probation"+cause)
	}
	return verdict, q.Skills.Save(ctx, s)
}
