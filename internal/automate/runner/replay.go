package runner

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rote/internal/automate/library"
	"rote/internal/engine/coach"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// replay runs the matched skill from an address. If it stops, corrections get their chance, and then the run's fallback.
func (x *execution) replay(ctx context.Context, start string) error {
	steps := slices.Clone(x.match.Script.Steps)
	err := x.play(ctx, start, steps)
	if !x.request.Coach {
		steps, err = x.tryCorrections(ctx, start, steps, err)
		if failure := run.AsFailure(err); x.request.Fallback == run.FallbackCoach && coach.CanHelp(failure) {
			err = x.coach.Replay(ctx, steps, failure)
		}
	}
	if x.request.Rehearse {
		return cmp.Or(err, error(run.Fail(run.Rehearsed, "The rehearsal reached the end, since no step writes.")))
	}
	failure := run.AsFailure(err)
	if err != nil && (failure == nil || ctx.Err() != nil) {
		return err
	}
	x.count(cmp.Or(x.coach.Stopped, failure))
	if err == nil {
		x.learnFromReplay()
	} else if failure.Reason.BlamesSkill() && x.request.Fallback == run.FallbackAgent && !x.request.Coach {
		return x.handOver(ctx, failure)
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
		if steps = try.Steps; !try.Afresh {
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
	if start == "" && steps[0].Action != skill.Navigate {
		return errNoAddress
	}
	if start != "" {
		if err := x.session.Open(ctx, start, unlearned(steps) || x.request.Coach); err != nil {
			return err
		}
	}
	if !x.coach.Stepwise() {
		x.journal.gated.Store(endsInWriteOrRead(steps))
		defer x.journal.gated.Store(false)
		return x.session.Replay(ctx, steps)
	}
	if err := x.session.Begin(ctx, steps); err != nil {
		return err
	}
	return x.coach.Replay(ctx, steps, nil)
}

func unlearned(steps []skill.Step) bool {
	return slices.ContainsFunc(steps, func(s skill.Step) bool { return s.Effect == nil })
}

// count prepares what a replay says of its skill and its corrections. One that a person overruled says nothing of either.
func (x *execution) count(failure *run.Failure) {
	x.outcome = &library.Outcome{SkillID: x.match.Skill.ID, Rev: x.match.Skill.Rev, OK: failure == nil, By: x.by}
	switch {
	case failure != nil:
		x.outcome.Excused = !failure.Reason.BlamesSkill() || failure.MayComeFromValue(x.match.Script.Steps)
		x.outcome.Cause = strings.ToLower(failure.Reason.Title())
		x.judgeCorrections(failure)
	case x.coach.Led || x.coach.Overruled:
		x.outcome.OK, x.outcome.Excused = false, true
	default:
		x.judgeCorrections(nil)
	}
}

// learnFromReplay keeps what a replay that succeeded has changed or seen for the first time.
func (x *execution) learnFromReplay() {
	script, origin := x.match.Script, skill.FromHeal
	script.Steps = x.session.Steps()
	switch {
	case x.coach.Led:
		script.Steps, origin = x.session.Route(), skill.FromCoach
	case x.coach.Overruled || x.match.Skill.State == skill.Quarantine:
		origin = skill.FromCoach
	case len(x.session.Applied()) > 0:
		origin = skill.FromCorrection
	case !x.session.Revised() && !unlearned(x.match.Script.Steps):
		return
	}
	x.learn(origin, x.match.Skill.Host, script)
}
