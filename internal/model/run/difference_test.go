package run

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"rote/internal/model/correction"
	"rote/internal/model/skill"
)

func fixedTerms(field, value string) []skill.Term {
	return []skill.Term{{Field: field, Origin: skill.OriginFixed, Value: value}}
}

func payingSteps(path string, terms ...[]skill.Term) []skill.Step {
	write := skill.Write{Method: "POST", Path: skill.Path{Pattern: path}, Class: skill.ClassWrite, Contract: &skill.Contract{Terms: slices.Concat(terms...)}}
	return []skill.Step{{Action: skill.Click, Effect: &skill.Effect{Writes: []skill.Write{write}}}, {Action: skill.Expect}}
}

// heldAt is a failure whose fields would have been sent with other fixed values. It has names and values in turn.
func heldAt(steps []skill.Step, sent ...string) *Failure {
	failure := &Failure{Step: new(1), Reason: WriteHeld, Write: &steps[0].Requests()[0]}
	for pair := range slices.Chunk(sent, 2) {
		failure.Differences = append(failure.Differences, Difference{Field: pair[0], Name: pair[0], Sent: pair[1], CanAccept: true, Accept: fixedTerms(pair[0], pair[1])})
	}
	return failure
}

func correctionFor(t *testing.T, failure *Failure, answers correction.Answers) correction.Correction {
	t.Helper()
	fix, err := failure.Answer(correction.Fix{Fields: answers})
	if err != nil {
		t.Fatal(err)
	}
	return correction.Correction{ID: strings.Join(answers.Names(), " "), Fix: fix}
}

func TestACorrectionIsLentOnlyForTheSameWriteRuleAndValue(t *testing.T) {
	taught := payingSteps("/pay", fixedTerms("total", "49"))
	accept := correctionFor(t, heldAt(taught, "total", "59"), correction.Answers{"total": correction.Accept})
	vary := correctionFor(t, heldAt(taught, "total", "59"), correction.Answers{"total": correction.Vary})
	tip := correctionFor(t, heldAt(taught, "tip", "2"), correction.Answers{"tip": correction.Accept})
	typed := payingSteps("/pay", []skill.Term{{Field: "total", Origin: skill.OriginInput, Value: "{{slot:1}}"}})
	varyInput := correctionFor(t, heldAt(typed, "total", "59"), correction.Answers{"total": correction.Vary})
	for name, c := range map[string]struct {
		steps       []skill.Step
		sent        []string
		corrections []correction.Correction
		want        string
	}{
		"the accepted value":  {taught, []string{"total", "59"}, []correction.Correction{accept}, "“59”"},
		"another value":       {taught, []string{"total", "590"}, []correction.Correction{accept}, ""},
		"any value":           {taught, []string{"total", "590"}, []correction.Correction{vary}, "anything"},
		"another write":       {payingSteps("/give", fixedTerms("total", "49")), []string{"total", "59"}, []correction.Correction{accept, vary}, ""},
		"another former rule": {payingSteps("/pay", fixedTerms("total", "19")), []string{"total", "59"}, []correction.Correction{accept, vary}, ""},
		"an input":            {typed, []string{"total", "59"}, []correction.Correction{accept, vary, varyInput}, ""},
		"one of two fields":   {taught, []string{"total", "59", "tip", "2"}, []correction.Correction{accept}, ""},
		"one for each field":  {taught, []string{"total", "59", "tip", "2"}, []correction.Correction{accept, tip}, "“59”; “2”"},
	} {
		got := ""
		if amendment, ok := heldAt(c.steps, c.sent...).Amend(c.steps, c.corrections); ok {
			got = skill.TermWords(amendment.Steps[amendment.Step].Requests()[0].Terms())
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAnAnswerHoldsNoneOfTheRunsValues(t *testing.T) {
	steps := payingSteps("/drop", []skill.Term{{Field: "drop[{{slot:1}}]", Origin: skill.OriginInput, Value: "hunter2", Chance: "kim"}})
	failure := &Failure{Write: &steps[0].Requests()[0], Differences: []Difference{{Field: "drop[kim]", Name: "drop[{{slot:1}}]", Expected: "hunter2"}}}
	stored, _ := json.Marshal(correctionFor(t, failure, correction.Answers{"drop[kim]": correction.Vary}).Fix)
	_, refusal := failure.Answer(correction.Fix{Fields: correction.Answers{"drop[kim]": correction.Accept}})
	if text := string(stored) + refusal.Error(); strings.Contains(text, "kim") || strings.Contains(text, "hunter2") {
		t.Error(text)
	}
}

func TestDifferencesAreMaskedAndAMaskedValueCannotBeAccepted(t *testing.T) {
	failure := heldAt(payingSteps("/pay", fixedTerms("note", "old hunter2"), fixedTerms("other", "Oslo")), "note", "hunter2", "total", "59")
	failure.Differences[0].Expected = "old hunter2"
	masked := failure.Masked(func(text string) string { return strings.ReplaceAll(text, "hunter2", "***") })
	public, _ := json.Marshal(masked.Differences)
	if want := `[{"field":"note","expected":"old ***","sent":"***"},{"field":"total","expected":"","sent":"59"}]`; string(public) != want {
		t.Errorf("%s", public)
	}
	if note, total := masked.Differences[0], masked.Differences[1]; note.CanAccept || note.Accept != nil || !total.CanAccept {
		t.Errorf("%+v", masked.Differences)
	}
	if got := skill.TermWords(masked.Write.Terms()); got != "“old ***”" {
		t.Errorf("the write keeps %s", got)
	}
	if said := (Result{Failure: masked}).Said(); !slices.Contains(said, "59") || !slices.Contains(said, "old ***") {
		t.Errorf("erasure sees %q", said)
	}
}

func TestOnlyAWriteThatHasLostAnInputMayGoToTheAgent(t *testing.T) {
	steps := payingSteps("/pay", fixedTerms("total", "49"), []skill.Term{{Field: "tag", Origin: skill.OriginInput, Value: "{{slot:1}}"}})
	for sent, want := range map[string]bool{
		"total,59": true, "tip,2": true, "total,": true, "tag,other": true, "tag,,total,59": true, "tag,": false, "tag,,label,blue": false,
	} {
		if got := heldAt(steps, strings.Split(sent, ",")...).AwaitsAnswer(); got != want {
			t.Errorf("%s: got %t", sent, got)
		}
	}
}
