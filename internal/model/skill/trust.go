package skill

// State is how far a skill is trusted.
type State string

// The states of a skill.
const (
	Probation  State = "probation"
	Trusted    State = "trusted"
	Quarantine State = "quarantine"
)

// Verdict is what one replay's outcome did to a skill.
type Verdict string

// The verdicts of the trust table.
const (
	Promoted    Verdict = "promoted"
	Counted     Verdict = "counted"
	Kept        Verdict = "kept"
	Demoted     Verdict = "demoted"
	Quarantined Verdict = "quarantined"
	NoVerdict   Verdict = "none"
)

// Count applies the trust table to the outcome of a replay of revision rev.
func (s *Skill) Count(rev int, ok bool) Verdict {
	if rev != s.Rev || s.Deprecated || s.State == Quarantine {
		return NoVerdict
	}
	s.Excused = 0
	if ok {
		s.Replays++
		s.Streak = 0
		if s.State == Trusted {
			return Counted
		}
		s.State = Trusted
		return Promoted
	}
	s.Fails++
	s.Streak++
	switch {
	case s.State == Probation:
		s.State = Quarantine
		return Quarantined
	case s.Streak < 2:
		return Kept
	}
	s.State, s.Streak = Probation, 0
	return Demoted
}

// Revise moves the skill to its next revision, which starts on probation with a clean record.
func (s *Skill) Revise() {
	s.Rev++
	s.State, s.Deprecated = Probation, false
	s.Replays, s.Fails, s.Streak, s.Excused, s.Confirmations = 0, 0, 0, 0, 0
}

// Release ends a quarantine.
func (s *Skill) Release() {
	s.State, s.Streak, s.Confirmations = Probation, 0, 0
}
