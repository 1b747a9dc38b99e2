package gate

import (
	"slices"

	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// Consent is what a run's writes need before they may leave.
type Consent int

// The kinds of consent.
const (
	NotNeeded Consent = iota
	// AskFirst has a person approve each step that writes.
	AskFirst
	// Rehearsal approves nothing, so the run ends at its first write.
	Rehearsal
)

// Covers reports whether a step's writes need approval.
func (c Consent) Covers(step *observed.Step) bool {
	return c != NotNeeded && (step.Has(skill.MayWrite) || step.Learned.Wrote())
}

// NeededBefore reports whether a step must not even send its input without approval.
// In a rehearsal, one that is not known to write goes on until the gate sees a write. The last action is not done at all,
// since it is what the task is for, and may write in a way that the gate takes for a read.
func (c Consent) NeededBefore(step *observed.Step) bool {
	mayWrite := step.Learned == nil || step.Corrected || step.Has(skill.Submits) && slices.ContainsFunc(step.Learned.Writes, hasContract)
	isLastAction := step.SubmitsLast() && (step.Learned == nil || !step.Learned.Popup && !step.Learned.Downloads)
	return c.Covers(step) && (step.MustWrite() || mayWrite && c == AskFirst || isLastAction && c == Rehearsal)
}

// hasContract reports whether a request is a write that the page may be waiting for, though it need not come.
func hasContract(w skill.Write) bool {
	return w.Class.Changes() && w.Contract != nil && !w.Contract.OnlyMarks
}

// missingFor is the failure for a write that nobody has approved.
func (c Consent) missingFor(r observed.Request) *run.Failure {
	if c == Rehearsal {
		return run.Fail(run.Rehearsed, "The rehearsal held back its first write, %s. Nothing was sent.", r.Words())
	}
	return run.Fail(run.WriteHeld, "The step would have sent %s, which nobody has approved, so Rote held it back.", r.Words()).Advise(run.TeachIfRight)
}

// holdUnapproved stops a write that nobody has approved. A rehearsal that has held one must not end by saying that no step writes.
func (g *Gate) holdUnapproved(r observed.Request, surely bool) Decision {
	decision := hold(g.Consent.missingFor(r), surely)
	decision.Suspect = g.Consent == Rehearsal
	return decision
}
