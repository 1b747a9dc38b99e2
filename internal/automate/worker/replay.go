package worker

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"rote/internal/automate/library"
	"rote/internal/engine/replay"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

func (x *execution) startReplay(ctx context.Context) error {
	x.started(ctx, run.ViaReplay, "Replaying revision %d, which is %s.", x.match.Skill.Rev, stateWords[x.match.Skill.State])
	if !x.earlier.wrote() { // a run that goes on may be past its uploads
		if err := replay.CheckFiles(x.match.Script.Steps, x.task, x.call.Files); err != nil {
			return err
		}
	}
	if err := x.openPage(ctx, x.call.Host, x.match.Script.SignIn); err != nil {
		return err
	}
	return x.replay(ctx, x.start())
}

// replay runs the matched skill from an address. If it stops, corrections get their chance, and then the run's fallback.
func (x *execution) replay(ctx context.Context, start string) error {
	steps := slices.Clone(x.match.Script.Steps)
	err := x.play(ctx, start, steps)
	if !x.stepwise {
		steps, err = x.tryCorrections(ctx, start, steps, err)
	}
	fallback := fallbackAfter(run.AsFailure(err), x.call.Fallback, x.stepwise)
	if fallback == run.FallbackCoach {
		err = x.coach.Replay(ctx, steps, run.AsFailure(err))
	}
	if x.call.Rehearse {
		return cmp.Or(err, error(run.Fail(run.Rehearsed, "The rehearsal reached the end, since no step writes.")))
	}
	failure := run.AsFailure(err)
	if err != nil && (failure == nil || ctx.Err() != nil) {
		return err
	}
	x.count(cmp.Or(x.coach.Stopped, failure))
	if fallback == run.FallbackAgent {
		return x.handOver(ctx, failure)
	}
	if err == nil {
		x.learnFromReplay(steps)
	} else {
		x.unconfirmed = !x.coach.Led && !x.coach.Overruled && x.call.SaveSignIn == "" && x.session.OnlyUnconfirmed(steps, failure)
		x.amendForNextRun(ctx, failure)
	}
	return err
}

// tryCorrections goes on with a replay that has ended in err, for as long as corrections of values and click points may mend it.
func (x *execution) tryCorrections(ctx context.Context, start string, steps []skill.Step, err error) ([]skill.Step, error) {
	for {
		try, ok := x.session.SecondTry(ctx, steps, run.AsFailure(err))
		if !ok {
			return steps, err
		}
		steps = try.Steps
		if !try.Afresh {
			err = x.session.Resume(ctx, steps)
			continue
		}
		x.journal.Add(run.RawEvent{Kind: run.EventStarted, Name: string(run.ViaReplay), Text: say.Textf("Nothing was changed, and a correction may help, so the replay starts again with it.")})
		x.closePage()
		if err = x.openPage(ctx, x.host, x.match.Script.SignIn); err == nil {
			x.session.Accept(try)
			err = x.play(ctx, start, steps)
		}
	}
}

func (x *execution) play(ctx context.Context, start string, steps []skill.Step) error {
	x.session.Plan(steps, x.match.Script.Start, start)
	if err := x.begin(ctx, start, steps); err != nil {
		return err
	}
	if x.coach.Stepwise() {
		return x.coach.Replay(ctx, steps, nil)
	}
	x.journal.gated.Store(endsInWriteOrRead(steps))
	defer x.journal.gated.Store(false)
	return x.session.Resume(ctx, steps)
}

// begin brings the page to the first of the steps that the call has yet to do.
func (x *execution) begin(ctx context.Context, start string, steps []skill.Step) error {
	switch {
	case x.earlier.wrote():
		return x.goOn(ctx, steps)
	case start != "":
		if err := x.session.Open(ctx, start, lacksEffects(steps) || x.stepwise); err != nil {
			return err
		}
	case steps[0].Action != skill.Navigate:
		return errNoAddress
	}
	return x.session.Begin(ctx, steps)
}

// count prepares what a replay says of its skill and its corrections.
func (x *execution) count(failure *run.Failure) {
	outcome := outcomeOf(x.match, failure, x.coach.Led || x.coach.Overruled)
	if outcome.OK || failure != nil {
		x.judgeCorrections(failure)
	}
	if x.earlier.wrote() { // a part of the steps says nothing of the skill, and the call has counted once already
		outcome.OK, outcome.Excused = false, true
	}
	if mayComeFromLeavingOut(failure, x.match.Script.Steps, x.task.AllLeftOut()) {
		outcome.Excused = true
	}
	outcome.By = x.by
	x.changes.outcome = &outcome
}

// mayComeFromLeavingOut reports whether a replay failed after it had skipped a step, and so on a page that teaching never saw.
func mayComeFromLeavingOut(failure *run.Failure, steps []skill.Step, out skill.LeftOut) bool {
	if failure == nil || failure.Step == nil {
		return false
	}
	skipped := slices.Sorted(maps.Keys(out.Skips(steps)))
	return len(skipped) > 0 && skipped[0] < *failure.Step
}

// learnFromReplay keeps what a replay that succeeded has changed or seen for the first time.
func (x *execution) learnFromReplay(replayed []skill.Step) {
	script := x.match.Script
	origin := replayChanges{
		led:         x.coach.Led,
		overruled:   x.coach.Overruled,
		quarantined: x.match.Skill.State == skill.Quarantine,
		corrected:   len(x.session.Applied()) > 0,
		healed:      x.session.Revised(),
	}.origin()
	switch {
	case x.earlier.wrote() && !x.coach.Led && !x.coach.Overruled && x.match.Skill.State != skill.Quarantine:
		return // the next whole run learns the same, and its contracts with it
	case len(x.task.AllLeftOut()) > 0 && !x.coach.Led:
		return // what it has seen says nothing of a run with all its inputs
	case origin == "":
		x.study()
		return
	}
	script.Steps = x.session.Steps()
	if x.coach.Led {
		script.Steps = x.session.Route()
	}
	script.Steps = skill.KeepDecisions(replayed, script.Steps)
	x.learn(origin, x.match.Skill.Host, script)
	if recording := x.changes.recording; recording != nil {
		recording.Amended = x.session.Amended()
	}
}

// study keeps the effects that a replay has learned for steps which lacked them. Equal values would not show which of them a field follows.
func (x *execution) study() {
	values := slices.Clone(x.task.Slots)
	for _, slot := range slices.Backward(x.task.Booleans()) { // a box's field is not found by its value
		values = slices.Delete(values, slot, slot+1)
	}
	allDiffer := len(slices.Compact(slices.Sorted(slices.Values(values)))) == len(values)
	steps := x.match.Script.Steps
	inputs, sawOptions := x.match.Script.Inputs.WithOptionsOf(x.session.Task().Inputs)
	hasNews := skill.NeedsStudy(steps) || slices.ContainsFunc(steps, skill.Step.Unseen) || x.session.SubjectMoved() || sawOptions
	if hasNews && allDiffer && x.session.Unlearnable().IsEmpty() {
		x.changes.study = &library.Study{SkillID: x.match.Skill.ID, Rev: x.match.Skill.Rev, Steps: x.session.Steps(), Inputs: inputs}
	}
}
