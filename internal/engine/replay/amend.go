package replay

import (
	"slices"

	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/internal/model/say"
)

// amend lends the corrections that answer for a held write, and reports whether they answer for all of it.
// A correction is lent to a step once, so that two which undo each other cannot keep a run starting again.
func (try *SecondTry) amend(failure *run.Failure, all []correction.Correction) bool {
	amendment, ok := failure.Amend(try.Steps, all)
	repeats := func(earlier run.Amendment) bool {
		return earlier.Step == amendment.Step && slices.ContainsFunc(earlier.Used, amendment.Uses)
	}
	if !ok || slices.ContainsFunc(try.amendments, repeats) {
		return false
	}
	try.Steps, try.amendments = amendment.Steps, append(slices.Clone(try.amendments), amendment)
	return true
}

// takeAmendments notes the corrections that have changed the contracts of the steps to come.
// Unlike a step that borrows a target, such a step learns nothing again, and every other field stays checked.
func (cs *corrections) takeAmendments(amendments []run.Amendment) {
	cs.amendments = amendments
	for _, amendment := range amendments {
		for _, c := range amendment.Used {
			cs.applied = append(cs.applied, Applied{ID: c.ID, Step: amendment.Step})
			cs.log.Add(run.RawEvent{Kind: run.EventCorrection, Name: c.ID, Step: &amendment.Step, Text: say.Textf("Used a correction: %s.", c.Words())})
		}
	}
}

// Amended reports whether the steps have come to expect something else: a contract that corrections have changed,
// or what the page did after a write that failed its checks.
func (s *Session) Amended() bool {
	return len(s.corrections.amendments) > 0 || slices.ContainsFunc(s.history.taken, func(t *taken) bool { return t.superseded })
}
