package worker

import (
	"cmp"
	"context"
	"slices"

	"rote/internal/engine/agent"
	"rote/internal/engine/gate"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// earlier is what a run's call had done before this attempt. It is empty for most runs.
type earlier struct {
	run.Standing
	checkpoints run.Checkpoints
	// downloads are those of the steps that the checkpoints come after.
	downloads []run.File
	// ownWrites are those of this run's earlier attempts, and writes those of the runs before it.
	ownWrites, writes []run.Write
}

// wrote reports whether the run must go on after a write, and not start from the first step.
func (e earlier) wrote() bool { return len(e.Landed) > 0 }

var errLedgerBroken = run.Fail(run.CannotGoOn, "An earlier run of this call has been erased, or its write has no known outcome, so Rote cannot tell what is left to do.")

// isFirst reports whether this is the first attempt at a call's first run.
func (x *execution) isFirst() bool { return x.position.Run == 1 && x.position.Attempt == 1 }

// recall reads the call's ledger. Every attempt but a call's very first begins with it, whoever or whatever asked for that attempt.
func (x *execution) recall(ctx context.Context) error {
	if x.isFirst() {
		return nil
	}
	calls := x.worker.store.Calls
	tries, err := calls.Tries(ctx, x.id)
	if err != nil {
		return err
	}
	own := tries[len(tries)-1]
	x.earlier = earlier{Standing: tries.Standing(), writes: own.EarlierWrites, ownWrites: run.Record{Ledger: own.Ledger}.Writes()}
	if !tries.Whole() || len(x.earlier.Doubted) > 0 {
		return errLedgerBroken
	}
	if !x.earlier.wrote() {
		return nil
	}
	var keptBy string
	if x.earlier.checkpoints, keptBy, err = calls.Checkpoints(ctx, x.id); err != nil || keptBy == "" {
		return err
	}
	return x.recallDownloads(ctx, keptBy)
}

// recallDownloads reads the files that the run which kept the checkpoints had downloaded by then. A killed run has lost them.
func (x *execution) recallDownloads(ctx context.Context, keptBy string) error {
	files, err := x.worker.store.Runs.Files(ctx, keptBy)
	if err != nil {
		return err
	}
	for _, listed := range (run.Run{Files: files}).FilesOf(run.Download) {
		file, err := x.worker.store.Runs.File(ctx, keptBy, listed.ID)
		if err != nil {
			return err
		}
		x.earlier.downloads = append(x.earlier.downloads, file)
	}
	for _, point := range []*run.Checkpoint{x.earlier.checkpoints.Confirmed, x.earlier.checkpoints.Doubted} {
		if point != nil {
			point.Downloads = min(point.Downloads, len(x.earlier.downloads))
		}
	}
	return nil
}

func (x *execution) gateLedger() gate.Earlier {
	return gate.Earlier{Landed: x.earlier.Landed, Hash: x.worker.store.Runs.WriteIdentity}
}

const onOtherHost say.Own = "that write was made on another host"

// goOn brings the session to where the call stands. steps are those of the skill to follow, or nil.
func (x *execution) goOn(ctx context.Context, steps []skill.Step) error {
	way, failure := x.earlier.OnwardWithoutSkill(x.earlier.checkpoints)
	if steps != nil {
		way, failure = x.earlier.Onward(x.earlier.checkpoints, steps)
	}
	switch {
	case failure != nil:
		return failure
	case way.From.Host != "" && way.From.Host != x.host:
		return run.CannotGoOnBecause(onOtherHost)
	case x.call.SaveSignIn != "" && x.earlier.checkpoints.Session == nil:
		return run.CannotGoOnBecause("the session that it began is not kept")
	}
	if way.IsDone() { // only a person's word ends the task, and nothing is replayed
		if err := x.worker.store.Runs.MarkHelped(ctx, x.id); err != nil {
			return err
		}
	}
	x.downloads = x.earlier.downloads[:way.From.Downloads]
	if len(way.From.Done) > 0 {
		x.journal.inherit(way.From, x.earlier.checkpoints.Session)
	}
	x.journal.Add(run.RawEvent{Kind: run.EventStarted, Name: "onward", Text: say.Textf("The call has written already, so this run goes on after that.")})
	return x.session.GoOn(ctx, way)
}

// briefOnEarlier tells the agent what earlier runs have done, or returns nil.
func (x *execution) briefOnEarlier() *agent.Replay {
	if !x.earlier.wrote() {
		return nil
	}
	why := run.Fail(run.WasInterrupted, "An earlier run did these steps, and its writes have landed")
	why.Addf("%s.", run.NameWrites(x.earlier.Writes()))
	brief := &agent.Replay{Done: x.session.Steps(), Failure: why}
	if steps := x.match.Script.Steps; len(steps) > 0 {
		way, _ := x.earlier.Onward(x.earlier.checkpoints, steps) // steps that do not fit are no help
		brief.Left = way.Rest
	}
	return brief
}

// finishByHand has a person do the rest of a task that Rote cannot go on with. The gate still holds each write that has landed.
func (x *execution) finishByHand(ctx context.Context, why *run.Failure) error {
	x.closePage()
	x.changes.outcome, x.changes.uses = nil, nil
	if err := x.openPage(ctx, x.call.Host, x.match.Script.SignIn); err != nil {
		return err
	}
	address := x.start()
	kept := x.earlier.checkpoints
	if point := cmp.Or(kept.Doubted, kept.Confirmed); point != nil && point.Address != "" && point.Host == x.host {
		address = skill.Literal(point.Address)
	}
	if address == "" {
		return why
	}
	if err := x.session.Open(ctx, address, true); err != nil {
		return err
	}
	x.journal.Add(run.RawEvent{Kind: run.EventMiss, Name: string(why.Reason), Text: why.Fact()})
	written := run.NameWrites(slices.Concat(x.earlier.Writes(), x.session.Result().Writes))
	x.note = say.Textf("A person finished the task, so the skill is as it was.")
	x.coach.Warn(say.Textf("An earlier run has written%s. %s Do what is left here.", written, why.Fact()).String())
	return x.coach.Teach(ctx)
}

// needsHand reports whether a run that has stopped is one that a person may finish.
func (x *execution) needsHand(failure *run.Failure) bool {
	coached := x.call.Coach || x.call.Teach || x.call.Fallback == run.FallbackCoach
	return coached && failure != nil && failure.Reason == run.CannotGoOn && failure != errLedgerBroken && x.session != nil && !x.coach.Led
}
