package agent

import (
	"strings"
	"testing"

	"rote/internal/engine/replay"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

func TestObjectionsToAClaimOfSuccess(t *testing.T) {
	var (
		fresh     = replay.Evidence{Shown: true, Acted: true}
		old       = replay.Evidence{Shown: true, Old: true, Acted: true}
		untouched = replay.Evidence{Shown: true, Old: true}
		total     = run.Result{Outputs: map[string]run.Output{"total": {Text: "12"}}}
		writes    = []skill.Write{{Method: "POST"}}
		save      = []skill.Step{{Action: skill.Click, Effect: &skill.Effect{Writes: writes}}}
		popup     = []skill.Step{{Action: skill.Click, Effect: &skill.Effect{Writes: writes, Popup: true}}}
		readTotal = []skill.Step{{Action: skill.Read, As: "total"}}
	)
	answered := func(statuses ...int) (result run.Result) {
		for _, status := range statuses {
			result.Writes = append(result.Writes, run.Write{Status: status})
		}
		return result
	}
	for name, c := range map[string]struct {
		claim successClaim
		want  string
	}{
		"new text":                         {successClaim{evidence: fresh}, ""},
		"text that is not there":           {successClaim{}, "does not show"},
		"only a label":                     {successClaim{isLabel: true}, "only an element's label"},
		"a label that is shown":            {successClaim{evidence: fresh, isLabel: true}, ""},
		"old text":                         {successClaim{evidence: old}, "already showed"},
		"old text, and nothing done":       {successClaim{evidence: untouched}, "already showed"},
		"old text, and only an answer":     {successClaim{evidence: untouched, hasAnswer: true}, ""},
		"old text, and only an output":     {successClaim{evidence: untouched, result: total}, ""},
		"old text, an action and answer":   {successClaim{evidence: old, hasAnswer: true}, "already showed"},
		"a refused write":                  {successClaim{evidence: fresh, result: answered(200, 422)}, "did not accept"},
		"an unanswered write":              {successClaim{evidence: fresh, result: answered(0)}, "did not accept"},
		"a refusal that was mended":        {successClaim{evidence: fresh, result: answered(422, 200)}, ""},
		"only the replay wrote":            {successClaim{evidence: fresh, result: answered(200), replayWrites: 1, stepsLeft: save}, "nothing has been saved"},
		"the agent wrote what was left":    {successClaim{evidence: fresh, result: answered(200, 200), replayWrites: 1, stepsLeft: save}, ""},
		"only a popup's write was left":    {successClaim{evidence: fresh, stepsLeft: popup}, ""},
		"an output that was left":          {successClaim{evidence: fresh, stepsLeft: readTotal}, "“total” has not been read"},
		"an output that the agent fetched": {successClaim{evidence: fresh, stepsLeft: readTotal, result: total}, ""},
	} {
		got := c.claim.objection().String()
		if (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

// The agent here has no session: looking for a secret on the page would tell the model whether it is there.
func TestEvidenceThatIsEmptyOrSecretIsNotLookedFor(t *testing.T) {
	for _, evidence := range []string{"", "Hello {{secret:password}}"} {
		if got, err := new(agent).objection(t.Context(), evidence, ""); err != nil || !strings.Contains(got.String(), "without secrets") {
			t.Errorf("%q: %v, %v", evidence, got, err)
		}
	}
}

func TestEvidenceCopiedFromTheOutline(t *testing.T) {
	for evidence, want := range map[string]string{
		" Saved ":                     "Saved",
		`status "Saved"`:              "Saved",
		`[e4] heading "A \"b\"" bold`: `A "b"`,
		`status "Saved" at noon`:      `status "Saved" at noon`,
		`Order "17"`:                  `Order "17"`,
	} {
		if got := quotedText(evidence); got != want {
			t.Errorf("%q: got %q, want %q", evidence, got, want)
		}
	}
}
