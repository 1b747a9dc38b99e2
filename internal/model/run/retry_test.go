package run_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

func entry(step int, outcome run.WriteOutcome, confirmed bool) run.LedgerEntry {
	write := run.Write{Step: step, Method: "POST", URL: fmt.Sprint("https://shop.test/part", "abcd"[step:step+1])}
	return run.LedgerEntry{Write: write, Attempt: 1, Outcome: outcome, Confirmed: confirmed}
}

func landedAt(step int) run.LedgerEntry  { return entry(step, run.OutcomeAccepted, true) }
func unknownAt(step int) run.LedgerEntry { return entry(step, run.OutcomeUnknown, false) }

func try(status run.Status, ledger ...run.LedgerEntry) run.Try {
	for i := range ledger {
		ledger[i].Number = i + 1
	}
	return run.Try{Run: run.Run{Status: status, Call: &run.KeptCall{}}, Ledger: ledger}
}

func with(t run.Try, change func(*run.Try)) run.Try {
	change(&t)
	return t
}

func answered(landed bool) func(*run.Try) { return func(t *run.Try) { t.Landed = &landed } }
func unconfirmed(t *run.Try)              { t.Unconfirmed = true }
func asking(t *run.Try)                   { t.AsksOutcome = true }

func heldAt(step int) func(*run.Try) {
	return func(t *run.Try) { t.Failure = run.Fail(run.WriteHeld, "Held.").At(step) }
}

// chain names the runs of a call "1", "2" and so on.
func chain(tries ...run.Try) run.Tries {
	for i := range tries {
		tries[i].ID, tries[i].CallNumber = fmt.Sprint(i+1), i+1
		if i+1 < len(tries) {
			tries[i].NextRunID = fmt.Sprint(i + 2)
		}
	}
	return tries
}

func TestStanding(t *testing.T) {
	for name, c := range map[string]struct {
		tries                 run.Tries
		landed, doubted, lost int
	}{
		"a confirmed write":         {tries: chain(try(run.Failed, landedAt(0))), landed: 1},
		"a 200 that nothing backed": {tries: chain(try(run.Failed, entry(0, run.OutcomeAccepted, false))), doubted: 1},
		"no answer":                 {tries: chain(try(run.Interrupted, landedAt(0), unknownAt(1))), landed: 1, doubted: 1},
		"refused or no write":       {tries: chain(try(run.Failed, entry(0, run.OutcomeRefused, false), entry(1, run.OutcomeStruck, true)))},
		"found on the site":         {tries: chain(with(try(run.Failed, unknownAt(0)), answered(true))), landed: 1},
		"not found there":           {tries: chain(with(try(run.Failed, landedAt(0), unknownAt(1)), answered(false))), landed: 1, lost: 1},
		"over several runs":         {tries: chain(try(run.Failed, landedAt(0)), try(run.Failed), try(run.Failed, landedAt(1))), landed: 2},
		"cut off past the gate":     {tries: chain(with(try(run.Interrupted), func(t *run.Try) { t.Unsure = true })), doubted: 1},
		"a rehearsal":               {tries: chain(with(try(run.Failed, unknownAt(0)), func(t *run.Try) { t.Call.Rehearse = true }))},
		"stored without a ledger":   {tries: chain(with(try(run.Failed), func(t *run.Try) { t.Writes = []run.Write{{Status: 200}} })), doubted: 1},
		"sent again": {
			tries: chain(try(run.Failed, landedAt(0), unknownAt(1)), with(try(run.Failed, landedAt(0)), func(t *run.Try) { t.Call.SendAgain = true })), landed: 1,
		},
	} {
		if s := c.tries.Standing(); len(s.Landed) != c.landed || len(s.Doubted) != c.doubted || len(s.Lost) != c.lost {
			t.Errorf("%s: %+v", name, s)
		}
	}
}

func TestNext(t *testing.T) {
	yes, no, again := run.Retry{Landed: new(true)}, run.Retry{Landed: new(false)}, run.Retry{SendAgain: true}
	missed := func() run.Try { return with(try(run.Failed, entry(0, run.OutcomeAccepted, false)), unconfirmed) }
	doubt := func() run.Try { return try(run.Interrupted, unknownAt(0)) }
	question := func() run.Tries { return chain(doubt(), with(try(run.Waiting), asking)) }
	for name, c := range map[string]struct {
		tries run.Tries
		asked string
		retry run.Retry
		want  string
	}{
		"it failed":                        {chain(try(run.Failed)), "1", run.Retry{}, "{ false }"},
		"from an older run":                {chain(try(run.Failed), try(run.Cancelled)), "1", run.Retry{}, "{ false }"},
		"it is done":                       {chain(try(run.Failed), try(run.Succeeded)), "1", run.Retry{}, "conflict 2"},
		"it is done, whatever is said":     {chain(try(run.Succeeded)), "1", again, "conflict 1"},
		"it is queued":                     {chain(try(run.Failed), try(run.Queued)), "1", run.Retry{}, "conflict 2"},
		"it waits for a coach":             {chain(doubt(), try(run.Waiting)), "2", yes, "conflict 2"},
		"a write is in doubt":              {chain(doubt()), "1", run.Retry{}, "{ true }"},
		"the question was cancelled":       {chain(doubt(), try(run.Cancelled)), "2", no, "{1 false }"},
		"the answer comes with the retry":  {chain(doubt()), "1", yes, "{1 false }"},
		"it asks already":                  {question(), "1", run.Retry{}, "conflict 2"},
		"an answer on the asking run":      {question(), "2", no, "{1 false 2}"},
		"an answer on the doubted run":     {question(), "1", yes, "{1 false 2}"},
		"an answer about an older write":   {chain(with(doubt(), answered(false)), doubt()), "1", no, "conflict 2"},
		"send again, pressed a second one": {chain(try(run.Failed, landedAt(0)), try(run.Failed, landedAt(0))), "1", again, "conflict 2"},
		"an answer with no question":       {chain(try(run.Failed, landedAt(0))), "1", no, "invalid"},
		"both words":                       {chain(doubt()), "1", run.Retry{SendAgain: true, Landed: new(true)}, "invalid"},
		"only the confirmation is missing": {chain(missed()), "1", run.Retry{}, "conflict 1"},
		"and it did not work":              {chain(missed()), "1", no, "{1 false }"},
		"the first run is erased":          {chain(try(run.Failed), try(run.Failed))[1:], "2", run.Retry{}, "erased"},
		"the last run is erased":           {chain(try(run.Failed), try(run.Succeeded))[:1], "1", run.Retry{}, "erased"},
	} {
		next, err := c.tries.Next(c.asked, c.retry)
		got := fmt.Sprint(next)
		switch conflict, isConflict := errors.AsType[*run.Conflict](err); {
		case isConflict:
			got = "conflict " + conflict.RunID
		case errors.Is(err, run.ErrCallErased):
			got = "erased"
		case fault.Is(err, fault.KindInvalid):
			got = "invalid"
		}
		if got != c.want {
			t.Errorf("%s: got %s (%v), want %s", name, got, err, c.want)
		}
	}
}

func clickOn(name string, paths ...string) skill.Step {
	step := skill.Step{Action: skill.Click, Target: &skill.Target{Role: "button", Name: name}, Effect: &skill.Effect{}}
	for _, path := range paths {
		step.Effect.Writes = append(step.Effect.Writes, skill.Write{Method: "POST", Path: skill.Path{Pattern: path}})
	}
	return step
}

func checkpointAfter(entries int, steps ...skill.Step) *run.Checkpoint {
	point := &run.Checkpoint{At: run.Position{Run: 1, Attempt: 1, Entry: entries}, Address: "https://shop.test/next"}
	for _, step := range steps {
		point.Done = append(point.Done, run.StepRecord{Step: step, Wrote: step.Effect.Wrote()})
	}
	return point
}

func TestOnward(t *testing.T) {
	open, order, ship := clickOn("Open"), clickOn("Order", "/partb"), clickOn("Ship", "/partc")
	read := skill.Step{Action: skill.Read, As: "total", Target: &skill.Target{CSS: "p"}, Effect: &skill.Effect{}}
	steps := []skill.Step{open, order, ship}
	ordered := chain(try(run.Failed, landedAt(1))).Standing()
	said := func(landed bool) run.Standing {
		return chain(with(try(run.Failed, landedAt(1), unknownAt(2)), answered(landed))).Standing()
	}
	kept := run.Checkpoints{Confirmed: checkpointAfter(1, open, order)}
	both := run.Checkpoints{Confirmed: kept.Confirmed, Doubted: checkpointAfter(2, open, order, ship)}
	nowhere := run.Checkpoints{Confirmed: checkpointAfter(1, open, order)}
	nowhere.Confirmed.Address = ""
	byAgent := run.Checkpoints{Confirmed: checkpointAfter(1, open, order)}
	byAgent.Confirmed.Unchecked = true
	pay := clickOn("Pay", "/pay")
	unpaid := run.Checkpoints{Confirmed: checkpointAfter(1, pay, order)}
	unpaid.Confirmed.Done[0].Skipped, unpaid.Confirmed.Done[0].ByPerson = true, true
	const stops = -1
	for name, c := range map[string]struct {
		standing run.Standing
		kept     run.Checkpoints
		steps    []skill.Step
		passed   int
	}{
		"after the write":                              {ordered, kept, steps, 2},
		"the checkpoint has expired":                   {ordered, run.Checkpoints{}, steps, stops},
		"the agent made the first write":               {ordered, byAgent, steps, 2},
		"the agent made the last write":                {ordered, byAgent, steps[:2], stops},
		"a coach skipped an earlier write":             {ordered, unpaid, []skill.Step{pay, order, ship}, stops},
		"no address is safe":                           {ordered, nowhere, steps, stops},
		"the skill has gained a step":                  {ordered, kept, []skill.Step{open, clickOn("Agree"), order, ship}, stops},
		"the skill has lost a step":                    {ordered, kept, []skill.Step{order, ship}, 1},
		"the write's step had more to send":            {chain(with(try(run.Failed, landedAt(1)), heldAt(1))).Standing(), kept, steps, stops},
		"the next write was held":                      {chain(with(try(run.Failed, landedAt(1)), heldAt(2))).Standing(), kept, steps, 2},
		"the last step now has the first one's number": {ordered, run.Checkpoints{}, []skill.Step{order, ship}, stops},
		"its button was renamed":                       {ordered, kept, []skill.Step{open, clickOn("Buy", "/partb"), ship}, 2},
		"it now writes something else first":           {ordered, kept, []skill.Step{clickOn("Pay", "/pay"), order, ship}, stops},
		"it no longer has that write":                  {ordered, kept, []skill.Step{open, ship}, stops},
		"it reads before the write":                    {ordered, kept, []skill.Step{read, open, order, ship}, stops},
		"the second write did not land":                {said(false), both, append(slices.Clone(steps), open), 2},
		"the second write landed":                      {said(true), both, append(slices.Clone(steps), open), 3},
		"it landed, and no page is kept":               {said(true), kept, append(slices.Clone(steps), open), stops},
		"it landed, and was the last":                  {said(true), run.Checkpoints{}, steps, 3},
		"the last step has a further write":            {said(true), kept, []skill.Step{open, order, clickOn("Ship", "/partc", "/notify")}, stops},
		"a write before the checkpoint is lost": {
			chain(with(try(run.Failed, unknownAt(0), landedAt(1)), answered(false))).Standing(), run.Checkpoints{Confirmed: checkpointAfter(2, open, order)}, steps, stops,
		},
		"that write was mended and sent again": {
			chain(with(try(run.Failed, unknownAt(1), landedAt(1)), answered(false))).Standing(), run.Checkpoints{Confirmed: checkpointAfter(2, open, order)}, steps, 2,
		},
	} {
		way, failure := c.standing.Onward(c.kept, c.steps)
		got := len(way.Passed)
		if failure != nil {
			got = stops
		}
		if got != c.passed {
			t.Errorf("%s: passed over %d steps, want %d (%v)", name, got, c.passed, failure)
		}
	}
}

// stopAtLast returns what a run leaves whose last step does not pass. It loses some of its checkpoints.
func stopAtLast(steps []skill.Step, random *rand.Rand) (ledger []run.LedgerEntry, kept run.Checkpoints) {
	for i, step := range steps {
		if !step.Effect.Wrote() {
			continue
		}
		passed := i < len(steps)-1
		ledger = append(ledger, entry(i, run.OutcomeAccepted, passed))
		if random.IntN(4) > 0 {
			kept = kept.With(*checkpointAfter(len(ledger), steps[:i+1]...), passed)
		}
	}
	return ledger, kept
}

// Whatever a run got through and whatever is kept of it, a retry neither does a landed step again nor passes over a write that is missing.
func TestGoingOnNeitherRepeatsNorLosesAWrite(t *testing.T) {
	random := rand.New(rand.NewPCG(16, 0))
	for range 2000 {
		var steps []skill.Step
		for i := range 4 {
			steps = append(steps, clickOn("Step "+"abcd"[i:i+1], []string{"/part" + "abcd"[i:i+1]}[:random.IntN(2)]...))
		}
		reached, landed := random.IntN(len(steps)), random.IntN(2) == 0
		ledger, kept := stopAtLast(steps[:reached+1], random)
		standing := chain(with(try(run.Failed, ledger...), answered(landed))).Standing()
		way, failure := standing.Onward(kept, steps)
		if failure != nil || len(standing.Landed) == 0 {
			continue
		}
		for i, step := range steps {
			isThere := i < reached || i == reached && landed
			if step.Effect.Wrote() && isThere != (i < len(way.Passed)) {
				t.Fatalf("step %d is there: %t, but %d steps are passed over; ledger %+v", i, isThere, len(way.Passed), ledger)
			}
		}
	}
}

func TestARunIsTakenUpOnlyAfterSettledWrites(t *testing.T) {
	kept := run.Checkpoints{Confirmed: checkpointAfter(1, clickOn("Order", "/parta"))}
	for name, c := range map[string]struct {
		record run.Record
		want   bool
	}{
		"nothing was sent":          {run.Record{}, true},
		"after a confirmed write":   {run.Record{Ledger: try("", landedAt(0)).Ledger, Checkpoints: kept}, true},
		"with no checkpoint":        {run.Record{Ledger: try("", landedAt(0)).Ledger}, false},
		"with a later write":        {run.Record{Ledger: try("", landedAt(0), landedAt(1)).Ledger, Checkpoints: kept}, false},
		"with a later struck one":   {run.Record{Ledger: try("", landedAt(0), entry(1, run.OutcomeStruck, false)).Ledger, Checkpoints: kept}, false},
		"with a step past the gate": {run.Record{Ledger: try("", landedAt(0)).Ledger, Checkpoints: kept, Events: []run.Event{{Kind: run.EventWriting, Name: "click"}}}, false},
	} {
		if got := c.record.CanBeTakenUp(1); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestARetryNeedsOnlyWhatItsStepsUse(t *testing.T) {
	kept := run.KeptCall{Secrets: []string{"code", "password", "pin"}, Files: []string{"a.pdf"}}
	needs := kept.NeedsFor([]skill.Step{{Action: skill.Fill, Value: "{{secret:pin}}"}, {Action: skill.Fill, Value: "{{ask:code}}"}})
	if !slices.Equal(needs.Secrets, []string{"pin"}) || needs.Files != nil {
		t.Errorf("got %+v", needs)
	}
	if refusal, _ := errors.AsType[*fault.Error](needs.Check(run.Retry{})); refusal == nil || refusal.Field != "secrets.pin" {
		t.Errorf("got %v", refusal)
	}
	if all := kept.NeedsFor(nil); len(all.Secrets) != 3 || len(all.Files) != 1 {
		t.Errorf("with no skill: %+v", all)
	}
}

func TestACheckpointKeepsNoSecret(t *testing.T) {
	echo := []skill.Pair{{Name: "title", Value: "PIN quincetree"}}
	point := run.Checkpoint{Text: "Your PIN is quincetree", Marks: []string{"7003", "pin=quincetree"}, Done: []run.StepRecord{
		{Step: skill.Step{Action: skill.Fill, Value: "quincetree"}, Row: run.StepRow{Self: echo, Own: echo, Others: [][]skill.Pair{echo}}},
	}}
	masked := point.Masked(strings.NewReplacer("quincetree", "•••").Replace)
	if text := fmt.Sprint(masked); strings.Contains(text, "quincetree") || !masked.Unlearnable || len(masked.Marks) != 1 {
		t.Errorf("got %s", text)
	}
}
