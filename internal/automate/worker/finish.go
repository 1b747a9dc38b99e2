package worker

import (
	"context"
	"slices"
	"time"

	"rote/internal/model/run"
	"rote/internal/model/skill"
)

const screenshotTimeout = 3 * time.Second

// finish has the run's end stored, and returns the run as it ended. err is what stopped it, or nil.
func (x *execution) finish(ctx context.Context, err error) (run.Run, error) {
	ended := x.asRun()
	if err != nil {
		ended.Failure = x.fail(err, context.Cause(ctx))
		ended.Status = ended.Failure.Reason.Status()
		ended.Unconfirmed = x.unconfirmed && ended.Status == run.Failed
	}
	ctx = context.WithoutCancel(ctx)
	x.suggest(ctx, &ended)
	c := conclusion{worker: x.worker, attempt: x.position.Attempt, masker: x.masker, ended: ended, matched: x.match.Skill, changes: x.changes}
	if x.session != nil {
		c.files = slices.Concat(x.downloads, x.session.Downloads())
	}
	if err != nil && x.page != nil && x.journal.hasCheckpoint() {
		x.journal.renewSession(x.session.State(ctx))
	}
	switch {
	case err == nil:
		c.changes.secrets = x.coach.Secrets
	case showsLastPage(ended.Failure):
		c.files = append(c.files, x.screenshot(ctx)...)
	default:
		x.closePage() // nothing more may leave
	}
	c.unstored = x.journal.close()
	err = x.worker.persist(ctx, x.id, x.masker, c.commit)
	if err == nil && ended.Status == run.Succeeded {
		for _, shot := range x.screenshot(ctx) { // after the answer has gone out
			err = x.worker.store.Runs.AddFile(ctx, x.id, shot)
		}
	}
	return ended, err
}

// asRun returns the masked run as it ends if it has succeeded.
func (x *execution) asRun() run.Run {
	ended := x.call.ShownRun(x.masker)
	ended.ID, ended.Status, ended.Via, ended.Usage = x.id, run.Succeeded, x.via, x.usage
	ended.DurationMS = int(x.clock.worked().Milliseconds())
	if x.session != nil {
		ended.Result = x.session.Result()
	}
	ended.Writes, ended.EarlierWrites = slices.Concat(x.earlier.ownWrites, ended.Writes), x.earlier.writes
	for _, use := range x.changes.uses {
		if !slices.Contains(ended.Corrections, use.CorrectionID) {
			ended.Corrections = append(ended.Corrections, use.CorrectionID)
		}
	}
	if x.answer != "" {
		ended.Outputs["answer"] = run.Output{Text: x.masker.Mask(x.answer)}
	}
	if by := x.doneBy; by != nil {
		ended.KeepValues(by.Task.Slots, x.masker)
		ended.SetDoneBy(by.Skill.ID, by.Script.Inputs)
	} else if x.match.Script.Steps != nil {
		ended.KeepValues(x.match.Task.Slots, x.masker)
	}
	ended.SetNote(x.note.Masked(x.masker.Mask))
	return ended
}

// fail drops the changes that a run which has stopped must not make, and returns its masked failure.
func (x *execution) fail(err, interruption error) *run.Failure {
	failure, own := failureOf(err, interruption)
	x.changes.recording, x.changes.signIn = nil, nil
	if !own {
		x.changes.outcome = nil
	}
	if failure == errInternal {
		x.worker.options.Log.Error("a run failed inside Rote", "run", x.id, "error", x.masker.Mask(err.Error()))
	}
	return failure.Masked(x.masker.Mask)
}

// screenshot returns the page as it is now, or nothing if it cannot be taken.
func (x *execution) screenshot(ctx context.Context) []run.File {
	if x.page == nil || x.session == nil || skill.HostOf(x.page.URL()) == "" {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, screenshotTimeout)
	defer cancel()
	data, err := x.session.Screenshot(ctx)
	if err != nil {
		return nil
	}
	return []run.File{{Kind: run.Screenshot, Name: "screenshot.jpg", Data: data}}
}
