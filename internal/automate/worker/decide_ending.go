package worker

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"rote/db"
	"rote/internal/automate/library"
	"rote/internal/engine/browser"
	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// Why a run stops outside its steps.
var (
	errInterrupted = run.Fail(run.WasInterrupted, "Rote stopped while the run was under way.")
	errUnrecorded  = run.Fail(run.WasInterrupted, "The run's worker lost the database, so it stopped.")
	errTimedOut    = run.Fail(run.TimedOut, "The run took longer than %d minutes.", int(RunTimeout.Minutes()))
	errCrashed     = run.Fail(run.BrowserCrashed, "The browser stopped while the run was under way.")
	errInternal    = run.Fail(run.Internal, "Something went wrong inside Rote. Its log has the cause, under this run's id.")
)

// failureOf says why a run ended in err. interruption is what ended its context, or nil.
// own is false if the cause lay outside the run, which then says nothing of its skill.
func failureOf(err, interruption error) (failure *run.Failure, own bool) {
	switch {
	case interruption != nil:
		return cmp.Or(run.AsFailure(interruption), errInterrupted), false
	case errors.Is(err, browser.ErrCrashed):
		return errCrashed, false
	case run.AsFailure(err) != nil:
		return run.AsFailure(err), true
	case db.Unreachable(err):
		return errUnrecorded, false
	}
	return errInternal, false
}

// outcomeOf is what a replay says of its skill. One that a person changed says nothing, even though it succeeded.
func outcomeOf(replayed library.Match, failure *run.Failure, changedByPerson bool) library.Outcome {
	outcome := library.Outcome{SkillID: replayed.Skill.ID, Rev: replayed.Skill.Rev}
	steps := replayed.Script.Steps
	switch {
	case failure != nil:
		outcome.Excused = !blamesSkill(failure, steps)
		if failure.Reason.BlamesValue() && failure.Step != nil && *failure.Step < len(steps) {
			outcome.MissedByValue = &steps[*failure.Step]
		}
		outcome.Cause = strings.ToLower(failure.Reason.Title())
	case changedByPerson:
		outcome.Excused = true
	default:
		outcome.OK = true
	}
	return outcome
}

func blamesSkill(failure *run.Failure, steps []skill.Step) bool {
	return failure.Reason.BlamesSkill() && !failure.MayComeFromValue(steps)
}

var targetMisses = []run.Reason{
	run.TargetNotFound, run.TargetAmbiguous, run.TargetCovered, run.TargetUnstable, run.TargetUnusable, run.OptionNotFound, run.ValueNotHeld,
}

// endingOf is how a replay of some steps ended, as far as that bears on its corrections.
func endingOf(failure *run.Failure, steps []skill.Step) correction.Ending {
	if failure == nil {
		return correction.Ending{Succeeded: true}
	}
	return correction.Ending{
		Step: failure.Step, Excused: !blamesSkill(failure, steps),
		MissedTarget: slices.Contains(targetMisses, failure.Reason), AwaitsAnswer: failure.AwaitsAnswer(),
	}
}

// settledUses returns one use of each correction that a run says something of. failure is nil if the run has succeeded.
// Only such a run gives credit. A coach's correction fails with its run, unless that was a rehearsal that went well.
func settledUses(uses []correction.Use, failure *run.Failure) (settled []correction.Use) {
	wentWell := failure == nil || failure.Reason == run.Rehearsed
	for _, use := range slices.Backward(uses) { // what the replay has found comes after what a coach has made
		counts := failure == nil || !use.OK
		if use.Cause == correction.Stopped {
			counts = !wentWell
		}
		isKnown := slices.ContainsFunc(settled, func(later correction.Use) bool { return later.CorrectionID == use.CorrectionID })
		if counts && !isKnown {
			settled = append(settled, use)
		}
	}
	return settled
}

// learnsWrongValue reports whether steps that a person did after a replay missed by a value would put that mistake into the skill.
func learnsWrongValue(outcome library.Outcome, recording library.Recording) bool {
	if outcome.MissedByValue == nil {
		return false
	}
	return !correction.Place{Step: *outcome.MissedByValue, Values: recording.Task.Slots}.StandsIn(recording.Draft.Steps)
}

// showsLastPage reports whether a run that did not succeed keeps a screenshot of where it stopped.
func showsLastPage(failure *run.Failure) bool {
	return failure.Reason.Status() == run.Failed || failure.Reason == run.Rehearsed
}
