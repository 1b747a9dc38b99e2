package run

import (
	"slices"

	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// Onward is how a run goes on after the writes of its call that have landed.
type Onward struct {
	From Checkpoint
	// Passed are the steps that are not done again, and Rest those that are left.
	Passed, Rest []skill.Step
	// WithoutSkill is set if the agent or a person chooses the rest.
	WithoutSkill bool
}

// IsDone reports whether nothing is left to do.
func (o Onward) IsDone() bool { return len(o.Rest) == 0 && !o.WithoutSkill }

// Why a run cannot go on after its call's writes.
const (
	noCheckpoint say.Own = "it has no checkpoint from there, which it keeps for a day if every write so far is complete"
	noAddress    say.Own = "the page that followed has no address that is safe to open"
	otherSteps   say.Own = "the skill's steps are no longer those that made the write"
	unfinished   say.Own = "its step had more to send, which was held back"
	unchecked    say.Own = "it was the task's last, and nobody has checked it for the confirmation that the skill expects"
	// PageAltered and OtherRecord are found only once the page is open again.
	PageAltered say.Own = "the page that followed has not come back as it was"
	OtherRecord say.Own = "the page that followed may now be about another record"
	lostOutputs say.Own = "what the steps before it had read or downloaded is not kept"
)

// CannotGoOnBecause is the failure of a run that would have to repeat a write in order to go on. End says what was written.
func CannotGoOnBecause(why say.Own) *Failure {
	return Fail(CannotGoOn, "Rote cannot go on after that write, because %s.", why)
}

// Onward says where a replay of some steps goes on.
func (s Standing) Onward(kept Checkpoints, steps []skill.Step) (Onward, *Failure) {
	from, found := s.checkpoint(kept)
	var passed int
	switch {
	case s.Unfinished:
		return Onward{}, CannotGoOnBecause(unfinished)
	case found:
		if passed, found = stepsDoneBy(from, steps); !found {
			return Onward{}, CannotGoOnBecause(otherSteps)
		}
	case s.endsWith(steps):
		if passed = len(steps); kept.Confirmed != nil {
			from = *kept.Confirmed
		}
	default:
		return Onward{}, CannotGoOnBecause(noCheckpoint)
	}
	onward := Onward{From: from, Passed: steps[:passed], Rest: steps[passed:]}
	switch {
	case onward.losesResults():
		return Onward{}, CannotGoOnBecause(lostOutputs)
	case found && from.Unchecked && !slices.ContainsFunc(onward.Rest, func(step skill.Step) bool { return step.Effect.Wrote() }):
		return Onward{}, CannotGoOnBecause(unchecked)
	case !onward.IsDone() && from.Address == "":
		return Onward{}, CannotGoOnBecause(noAddress)
	}
	return onward, nil
}

// OnwardWithoutSkill says where the agent or a person goes on, who follow no skill.
func (s Standing) OnwardWithoutSkill(kept Checkpoints) (Onward, *Failure) {
	from, found := s.checkpoint(kept)
	switch {
	case s.Unfinished:
		return Onward{}, CannotGoOnBecause(unfinished)
	case !found:
		return Onward{}, CannotGoOnBecause(noCheckpoint)
	case from.Address == "":
		return Onward{}, CannotGoOnBecause(noAddress)
	}
	return Onward{From: from, Passed: from.Steps(), WithoutSkill: true}, nil
}

// checkpoint picks the one that comes after every write that landed, and that passes over none that was lost or skipped.
func (s Standing) checkpoint(kept Checkpoints) (Checkpoint, bool) {
	for _, candidate := range []*Checkpoint{kept.Confirmed, kept.Doubted} {
		if candidate == nil || candidate.lacksAWrite() {
			continue
		}
		isLater := func(w CallWrite) bool { return !candidate.At.Covers(w.At) }
		isMissed := func(w CallWrite) bool { return w.At.Run == candidate.At.Run && !isLater(w) && !s.madeUpFor(w) }
		if !slices.ContainsFunc(s.Landed, isLater) && !slices.ContainsFunc(s.Lost, isMissed) {
			return *candidate, true
		}
	}
	return Checkpoint{}, false
}

// madeUpFor reports whether a later write to the same address has landed, as when a refused form was mended and sent again.
func (s Standing) madeUpFor(lost CallWrite) bool {
	return slices.ContainsFunc(s.Landed, func(w CallWrite) bool {
		return w.Method == lost.Method && w.URL == lost.URL && w.At.Covers(lost.At)
	})
}

// endsWith reports whether every write of some steps has landed, and the last step is one that writes.
// Nothing is then left to do, so no page is needed.
func (s Standing) endsWith(steps []skill.Step) bool {
	sent := slices.Clone(s.Landed)
	for _, step := range steps {
		for _, write := range step.RequiredWrites() {
			at := slices.IndexFunc(sent, func(w CallWrite) bool { return w.Method == write.Method && write.Path.Matches(w.URL, w.URL) })
			if at < 0 {
				return false
			}
			sent = slices.Delete(sent, at, at+1)
		}
	}
	// The number too, since one step may have sent twice what two steps send once each.
	last := len(steps) - 1
	return steps[last].Effect.Wrote() && slices.ContainsFunc(s.Landed, func(w CallWrite) bool { return w.Step == last })
}

// stepsDoneBy counts the skill's steps that a checkpoint's run has done. The skill may have lost steps since, or gained some that change nothing.
func stepsDoneBy(from Checkpoint, steps []skill.Step) (count int, found bool) {
	done := from.Steps()
	if len(done) <= len(steps) && slices.EqualFunc(done, steps[:len(done)], isSameWork) {
		return len(done), true
	}
	for _, record := range from.Done {
		isIt := func(step skill.Step) bool {
			return isSameWork(record.Step, step) && (step.Effect.Wrote() || skill.SameTarget(record.Step, step))
		}
		at := slices.IndexFunc(steps[count:], isIt)
		switch {
		case at >= 0 && !slices.ContainsFunc(steps[count:count+at], mayChangeSomething):
			count += at + 1
		case record.Wrote:
			return 0, false
		}
	}
	return count, count > 0
}

func mayChangeSomething(step skill.Step) bool {
	return step.Action.Has(skill.MayWrite) && !step.Optional
}

// isSameWork reports whether a step that was done stands for one of the skill's, although a heal or a correction may lie between them.
func isSameWork(done, step skill.Step) bool {
	switch {
	case done.Action != step.Action:
		return false
	case step.Effect == nil, len(step.Corrected) > 0:
		return skill.SameTarget(done, step)
	case done.Effect.Wrote() != step.Effect.Wrote():
		return false
	}
	sameEndpoint := func(a, b skill.Write) bool { return a.Endpoint() == b.Endpoint() }
	return skill.SameTarget(done, step) || slices.EqualFunc(done.RequiredWrites(), step.RequiredWrites(), sameEndpoint)
}

// losesResults reports whether the run would end without something that the steps which it passes over read or download.
func (o Onward) losesResults() bool {
	downloads := 0
	for _, step := range o.Passed {
		if step.Effect != nil && step.Effect.Downloads {
			downloads++
		}
		if !step.Action.Has(skill.Outputs) {
			continue
		}
		_, kept := o.From.Outputs[step.As]
		goesOn := slices.ContainsFunc(o.Rest, func(later skill.Step) bool { return later.Action.Has(skill.Outputs) && later.As == step.As })
		if !kept && !step.Optional || goesOn {
			return true
		}
	}
	return downloads > o.From.Downloads
}
