package worker

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"rote/internal/automate/packs"
	"rote/internal/engine/coach"
	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/platform/fault"
)

// corrections returns those that may match on the session's host. Most runs never ask.
func (x *execution) corrections(ctx context.Context) []correction.Correction {
	if x.hostCorrections == nil {
		found, err := x.worker.options.Packs.ForHost(ctx, x.host)
		if err != nil {
			x.worker.options.Log.Warn("cannot read the corrections", "run", x.id, "error", err)
		}
		x.hostCorrections = append([]correction.Correction{}, found...)
	}
	return x.hostCorrections
}

// capture keeps a coach's correction. If it cannot, the run says so and goes on.
func (x *execution) capture(ctx context.Context, made coach.Made) string {
	made.Fix.Host, made.Fix.Description = x.host, fmt.Sprintf("Made while coaching step %d.", made.Index+1)
	c := packs.Capture{
		Fix: made.Fix, Origin: packs.FromCoaching, Step: &made.Step, Index: made.Index, Values: x.task.Slots,
		Source: correction.Source{SessionID: x.id, WorkflowID: x.match.Skill.ID, NodeID: strconv.Itoa(made.Index), Person: made.By},
	}
	event := run.RawEvent{Kind: run.EventCorrection, Step: &made.Index}
	got, err := x.keepInPack(ctx, c, made.Replayed)
	if err != nil {
		event.Text = say.Textf("The correction holds for this run, but could not be kept in a pack.")
		if refusal, safe := errors.AsType[*fault.Error](err); safe {
			event.Details = []say.Text{say.Quote(refusal.Error())}
		} else {
			x.worker.options.Log.Error("cannot capture a correction", "run", x.id, "error", x.masker.Mask(err.Error()))
		}
		x.journal.Add(event)
		return ""
	}
	for _, revised := range got.Revised {
		// After somebody else's revision, this run must not make the next.
		if revised.ID == x.match.Skill.ID && revised.Rev == x.match.Skill.Rev+1 {
			x.match.Skill = revised
		}
	}
	event.Name, event.Text = got.ID, say.Textf("%s made a correction: %s.", made.By, got.Filled(made.Step, x.task.Slots).Words())
	if got.Notice != "" {
		event.Details = []say.Text{say.Quote(got.Notice)}
	}
	x.journal.Add(event)
	x.hostCorrections = nil
	x.session.Retire(got.Replaced)
	// However the run ends, its conclusion sees this, and drops it only if the run has gone well.
	x.changes.uses = append(x.changes.uses, x.useOf(got.ID, correction.Stopped))
	return got.ID
}

func (x *execution) keepInPack(ctx context.Context, c packs.Capture, replayed bool) (_ packs.Captured, err error) {
	if replayed {
		c.SkillID = x.match.Skill.ID
		if c, err = x.worker.options.Packs.OverEarlier(ctx, c, x.match.Skill.Rev, nil); err != nil {
			return packs.Captured{}, err
		}
	}
	return x.worker.options.Packs.Capture(ctx, c)
}

// useOf is this run's use of a correction. It is a good one if it has no cause.
func (x *execution) useOf(id string, cause correction.Withdrawal) correction.Use {
	return correction.Use{CorrectionID: id, Host: x.host, SkillID: x.match.Skill.ID, RunID: x.id, OK: cause == "", Cause: cause}
}

// judgeCorrections notes how a replay's corrections fared.
func (x *execution) judgeCorrections(failure *run.Failure) {
	worked, failed := correction.Judge(x.session.Trials(), endingOf(failure, x.match.Script.Steps))
	for _, id := range worked {
		x.changes.uses = append(x.changes.uses, x.useOf(id, ""))
	}
	for _, id := range failed {
		x.changes.uses = append(x.changes.uses, x.useOf(id, correction.Failed))
	}
}

// amendForNextRun gives the skill the corrections that answer for its held write, if the replay could not start again with them
// because it had already written. Otherwise each run would make that earlier write, and then be held.
func (x *execution) amendForNextRun(ctx context.Context, failure *run.Failure) {
	if !failure.HeldFields() {
		return
	}
	script := x.match.Script
	amendment, ok := failure.Amend(script.Steps, x.corrections(ctx))
	if !ok {
		return
	}
	script.Steps = amendment.Steps
	edit := packs.ContractEdit(script, amendment.Step, failure.HeldNames())
	edit.SkillID, edit.BaseRev, edit.By, edit.RunID = x.match.Skill.ID, x.match.Skill.Rev, x.by, x.id
	x.changes.amendment = &edit
}

// checkUnanswered keeps the agent from a task whose skill is in quarantine for a write that awaits a person's answer.
func (x *execution) checkUnanswered(ctx context.Context, miss *run.Failure) error {
	if miss.Reason != run.SkillQuarantined {
		return nil
	}
	awaits, err := x.worker.options.Packs.AwaitsAnswer(ctx, x.match.Skill)
	if err != nil || !awaits {
		return err
	}
	return run.Fail(run.SkillQuarantined, "The skill for this task is in quarantine because its write was held, and the agent may not send that write in its place.").
		Advise("Answer for the fields on the page of the run that was held, or teach the task again.")
}
