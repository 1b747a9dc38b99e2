package worker

import (
	"cmp"
	"errors"
	"strings"

	"rote/db"
	"rote/internal/automate/library"
	"rote/internal/engine/browser"
	"rote/internal/model/run"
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
	switch {
	case failure != nil:
		outcome.Excused = !failure.Reason.BlamesSkill() || failure.MayComeFromValue(replayed.Script.Steps)
		outcome.Cause = strings.ToLower(failure.Reason.Title())
	case changedByPerson:
		outcome.Excused = true
	default:
		outcome.OK = true
	}
	return outcome
}

// judgesCorrection reports whether a replay says anything of a correction that it applied at a step.
// A correction is blamed only for a failure of the skill at or after its own step.
func judgesCorrection(failure *run.Failure, step int) bool {
	if failure == nil {
		return true
	}
	return failure.Reason.BlamesSkill() && failure.Step != nil && *failure.Step >= step
}

// showsLastPage reports whether a run that did not succeed keeps a screenshot of where it stopped.
func showsLastPage(failure *run.Failure) bool {
	return failure.Reason.Status() == run.Failed || failure.Reason == run.Rehearsed
}
