package worker

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"rote/db"
	"rote/internal/automate/library"
	"rote/internal/engine/browser"
	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

func failureAt(step int, reason run.Reason) *run.Failure {
	return &run.Failure{Step: &step, Reason: reason}
}

func TestChooseWay(t *testing.T) {
	var (
		noSkill     = &run.Failure{Reason: run.NoSkill}
		quarantined = &run.Failure{Reason: run.SkillQuarantined}
		usable      = library.Match{Script: skill.Script{Steps: []skill.Step{{Action: skill.Click, Target: &skill.Target{Role: "link", Name: "{{slot:1}}"}}}}}
		obstructed  = library.Match{Skill: skill.Skill{Obstacle: "Its selector spells out a value."}, Script: usable.Script}
		agent       = run.Request{Fallback: run.FallbackAgent}
		coach       = run.Request{Fallback: run.FallbackCoach}
	)
	for name, c := range map[string]struct {
		call  run.Request
		value string
		match library.Match
		miss  *run.Failure
		want  way
	}{
		"a skill comes before any fallback":       {agent, "7", usable, nil, byReplay},
		"teaching comes before a skill":           {run.Request{Teach: true}, "7", usable, nil, byTeaching},
		"no skill and no fallback":                {run.Request{}, "7", library.Match{}, noSkill, noWay},
		"no skill, for the agent":                 {agent, "7", library.Match{}, noSkill, byAgent},
		"no skill, for a coach":                   {coach, "7", library.Match{}, noSkill, byTeaching},
		"no skill, under a coach":                 {run.Request{Coach: true}, "7", library.Match{}, noSkill, byTeaching},
		"a coach watches the agent":               {run.Request{Coach: true, Fallback: run.FallbackAgent}, "7", library.Match{}, noSkill, byAgent},
		"quarantine with nobody watching":         {run.Request{}, "7", usable, quarantined, noWay},
		"quarantine, for the agent":               {agent, "7", usable, quarantined, byAgent},
		"quarantine, for a coach":                 {coach, "7", usable, quarantined, byStepwiseReplay},
		"quarantine, with an obstacle":            {coach, "7", obstructed, quarantined, byTeaching},
		"quarantine, with a value it cannot take": {coach, "", usable, quarantined, byTeaching},
	} {
		if got := chooseWay(c.call, []string{c.value}, c.match, c.miss); got != c.want {
			t.Errorf("%s: got way %d, want %d", name, got, c.want)
		}
	}
}

func TestACallBySkillIsDoneByNoOtherSkill(t *testing.T) {
	for ids, want := range map[[2]string]bool{{"a", "b"}: true, {"a", "a"}: false, {"a", ""}: false, {"", "b"}: false} {
		if got := foundOtherSkill(run.CallSkill(ids[0], nil, run.Request{}), library.Match{Skill: skill.Skill{ID: ids[1]}}); got != want {
			t.Errorf("called %q and found %q: got %t", ids[0], ids[1], got)
		}
	}
}

func TestFallbackAfter(t *testing.T) {
	for name, c := range map[string]struct {
		failure     *run.Failure
		stepwise    bool
		asked, want run.Fallback
	}{
		"a success":                         {nil, false, run.FallbackAgent, run.FallbackNone},
		"none was asked for":                {failureAt(1, run.TargetNotFound), false, "", run.FallbackNone},
		"a changed page goes to the agent":  {failureAt(1, run.TargetNotFound), false, run.FallbackAgent, run.FallbackAgent},
		"a wrong value does not":            {failureAt(1, run.ValueNotOnPage), false, run.FallbackAgent, run.FallbackNone},
		"nor does an unanswered write":      {failureAt(1, run.WriteUnanswered), false, run.FallbackAgent, run.FallbackNone},
		"nor does what a coach left":        {failureAt(1, run.TargetNotFound), true, run.FallbackAgent, run.FallbackNone},
		"a wrong value goes to a coach":     {failureAt(1, run.ValueNotOnPage), false, run.FallbackCoach, run.FallbackCoach},
		"a declined write goes to no coach": {failureAt(1, run.Declined), false, run.FallbackCoach, run.FallbackNone},
		"a coach is not asked twice":        {failureAt(1, run.TargetNotFound), true, run.FallbackCoach, run.FallbackNone},
	} {
		if got := fallbackAfter(c.failure, c.asked, c.stepwise); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestOriginOfAReplay(t *testing.T) {
	for changes, want := range map[replayChanges]skill.Origin{
		{}:                                 "",
		{healed: true}:                     skill.FromHeal,
		{healed: true, corrected: true}:    skill.FromCorrection,
		{corrected: true, overruled: true}: skill.FromCoach,
		{led: true}:                        skill.FromCoach,
		{quarantined: true}:                skill.FromCoach,
	} {
		if got := changes.origin(); got != want {
			t.Errorf("%+v: got %q, want %q", changes, got, want)
		}
	}
}

func TestHowARunEnds(t *testing.T) {
	missed := failureAt(1, run.TargetNotFound)
	for name, c := range map[string]struct {
		err, interruption error
		reason            run.Reason
		status            run.Status
		own, screenshot   bool
	}{
		"a miss":                 {fmt.Errorf("step: %w", missed), nil, run.TargetNotFound, run.Failed, true, true},
		"a rehearsal":            {failureAt(1, run.Rehearsed), nil, run.Rehearsed, run.Cancelled, true, true},
		"a declined write":       {failureAt(1, run.Declined), nil, run.Declined, run.Cancelled, true, false},
		"a miss after a cancel":  {missed, run.ErrCancelled, run.WasCancelled, run.Cancelled, false, false},
		"too long":               {context.Canceled, errTimedOut, run.TimedOut, run.Failed, false, true},
		"stopped with no cause":  {missed, context.Canceled, run.WasInterrupted, run.Interrupted, false, false},
		"a miss during a crash":  {errors.Join(missed, browser.ErrCrashed), nil, run.BrowserCrashed, run.Interrupted, false, false},
		"an error of Rote's own": {errors.New("panic"), nil, run.Internal, run.Failed, false, true},
	} {
		failure, own := failureOf(c.err, c.interruption)
		if failure.Reason != c.reason || failure.Reason.Status() != c.status || own != c.own || showsLastPage(failure) != c.screenshot {
			t.Errorf("%s: got %s, %s, own %t, screenshot %t", name, failure.Reason, failure.Reason.Status(), own, showsLastPage(failure))
		}
	}
}

func TestWhatAReplaySaysOfItsSkillAndACorrection(t *testing.T) {
	const correctedStep = 2
	for name, c := range map[string]struct {
		failure             *run.Failure
		byPerson            bool
		ok, excused, judged bool
	}{
		"a success":                    {ok: true, judged: true},
		"a miss before the correction": {failure: failureAt(1, run.TargetNotFound)},
		"a miss at the correction":     {failure: failureAt(2, run.TargetNotFound), judged: true},
		"a miss outside any step":      {failure: &run.Failure{Reason: run.PageNotFound}},
		"a miss that a person mended":  {failure: failureAt(3, run.EffectMissing), byPerson: true, judged: true},
		"a wrong value":                {failure: failureAt(3, run.ValueRejected), excused: true},
	} {
		got := outcomeOf(library.Match{Skill: skill.Skill{ID: "s", Rev: 4}}, c.failure, c.byPerson)
		worked, failed := correction.Judge([]correction.Trial{{ID: "c", Step: correctedStep}}, endingOf(c.failure, nil))
		judged := len(worked)+len(failed) > 0
		if got.OK != c.ok || got.Excused != c.excused || got.Rev != 4 || judged != c.judged {
			t.Errorf("%s: got %+v, judged %t", name, got, judged)
		}
	}
	if got := outcomeOf(library.Match{}, nil, true); got.OK || !got.Excused {
		t.Errorf("a success that a person changed counts as %+v", got)
	}
}

func TestRecoveryOf(t *testing.T) {
	running := db.Attempt{Status: run.Running, Number: 1}
	for name, c := range map[string]struct {
		attempt db.Attempt
		last    run.Event
		why     *run.Failure
		again   bool
	}{
		"it had only read":           {running, run.Event{Kind: run.EventAction}, errWorkerLost, true},
		"its write had not left":     {running, run.Event{Kind: run.EventWriting, Name: run.Gated}, errWorkerLost, true},
		"its write was leaving":      {running, run.Event{Kind: run.EventWriting, Name: run.Sending}, errWorkerLost, false},
		"a step could write unseen":  {running, run.Event{Kind: run.EventWriting, Name: "click"}, errWorkerLost, false},
		"it had waited for a person": {running, run.Event{Kind: run.EventWaiting}, errWorkerLost, false},
		"it had called the model":    {running, run.Event{Kind: run.EventModel}, errWorkerLost, false},
		"its last attempt":           {db.Attempt{Status: run.Running, Number: MaxAttempts}, run.Event{}, errWorkerLost, false},
		"it was for one process":     {db.Attempt{Status: run.Running, Pinned: true}, run.Event{}, errWorkerLost, false},
		"it never began":             {db.Attempt{Status: run.Queued, Pinned: true}, run.Event{}, errOwnerLost, false},
		"it was cancelled":           {db.Attempt{Status: run.Running, CancelAsked: true}, run.Event{}, run.ErrCancelled, false},
	} {
		if why, again := recoveryOf(c.attempt, run.Record{Events: []run.Event{{Kind: run.EventUser}, c.last}}); why != c.why || again != c.again {
			t.Errorf("%s: got %q, again %t", name, why, again)
		}
	}
}

func TestEndsInWriteOrRead(t *testing.T) {
	var (
		writes = skill.Step{Action: skill.Click, Effect: &skill.Effect{Edition: skill.Edition, Writes: []skill.Write{{Method: "POST"}}}}
		clicks = skill.Step{Action: skill.Click, Effect: &skill.Effect{Edition: skill.Edition}}
		reads  = skill.Step{Action: skill.Read, Effect: &skill.Effect{Edition: skill.Edition}}
		hovers = skill.Step{Action: skill.Hover, Effect: &skill.Effect{Edition: skill.Edition}}
	)
	for name, c := range map[string]struct {
		steps []skill.Step
		want  bool
	}{
		"a write":                      {[]skill.Step{clicks, writes}, true},
		"a read":                       {[]skill.Step{clicks, reads}, true},
		"a hover after a write":        {[]skill.Step{writes, hovers}, true},
		"a click with no write":        {[]skill.Step{writes, clicks}, false},
		"a link that may write unseen": {[]skill.Step{{Action: skill.Click, Effect: &skill.Effect{}}, reads}, false},
		"an earlier edition's read":    {[]skill.Step{{Action: skill.Read, Effect: &skill.Effect{}}}, true},
		"a step that is not learnt":    {[]skill.Step{{Action: skill.Click}, writes}, false},
	} {
		if got := endsInWriteOrRead(c.steps); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestRefusedCredentials(t *testing.T) {
	for _, c := range []struct {
		reason run.Reason
		answer int
		want   bool
	}{
		{run.WriteRefused, 401, true},
		{run.EffectMissing, 200, true},
		{run.WriteRefused, 429, false},
		{run.WriteRefused, 408, false},
		{run.WriteRefused, 503, false},
		{run.EffectMissing, 0, false},
		{run.SiteUnreachable, 302, false},
		{run.WasCancelled, 401, false},
	} {
		renewal := run.Run{Status: c.reason.Status(), Result: run.Result{Failure: &run.Failure{Reason: c.reason}, Writes: []run.Write{{Status: c.answer}}}}
		if got := refusedCredentials(renewal); got != c.want {
			t.Errorf("%s after %d: got %t", c.reason, c.answer, got)
		}
	}
}

func TestNoRunWithAnEntryInItsLedgerIsRepeatable(t *testing.T) {
	for _, outcome := range []run.WriteOutcome{run.OutcomeStruck, run.OutcomeUnknown, run.OutcomeAccepted, run.OutcomeRefused} {
		if repeatable(db.Attempt{Number: 1}, run.Record{Ledger: []run.LedgerEntry{{Outcome: outcome}}}) {
			t.Errorf("a run is repeated after an entry that is %s", outcome)
		}
	}
}
