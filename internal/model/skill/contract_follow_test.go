package skill

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAContractFollowsAnEditOrIsLearnedAgain(t *testing.T) {
	changed := func(step int, edit StepEdit) []StepEdit {
		edits := editsFrom(0, 1, 2)
		edit.From = new(step)
		edits[step] = edit
		return edits
	}
	added := func(edit StepEdit) []StepEdit { return append([]StepEdit{edit}, editsFrom(0, 1, 2)...) }
	for name, c := range map[string]struct {
		edits []StepEdit
		want  string
	}{
		"nothing":                 {editsFrom(0, 1, 2), refundRules},
		"another order":           {editsFrom(1, 0, 2), refundRules},
		"a longer wait":           {changed(1, StepEdit{WaitMS: new(500)}), refundRules},
		"a renamed button":        {changed(2, StepEdit{Name: new("Send back")}), refundRules},
		"one more check":          {added(StepEdit{Action: Expect, Text: new("Orders")}), refundRules},
		"a step after the write":  {append(editsFrom(0, 1, 2), StepEdit{Action: Click, Name: new("Close")}), refundRules},
		"another literal":         {changed(1, StepEdit{Value: new("Late")}), strings.Replace(refundRules, "Damaged", "Late", 1)},
		"a secret":                {changed(1, StepEdit{Secret: "why"}), strings.Replace(refundRules, "Damaged", "{{secret:why}}", 1)},
		"a removed field":         {editsFrom(0, 2), "?"},
		"a field after the write": {editsFrom(0, 2, 1), "?"},
		"one more box":            {added(StepEdit{Action: Check, Name: new("Urgent")}), "?"},
		"another field":           {changed(1, StepEdit{Name: new("Note")}), "?"},
		"another row":             {changed(2, StepEdit{Around: []string{"Ann"}}), "?"},
	} {
		t.Run(name, func(t *testing.T) {
			old := contractedRefund()
			edited, err := Edit(old, c.edits)
			if err != nil {
				t.Fatal(err)
			}
			if got := strings.TrimSuffix(ruleLine(edited.Steps), " | ?"); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
			if diff := cmp.Diff(contractedRefund(), old); diff != "" {
				t.Errorf("the edit changed the old revision:\n%s", diff)
			}
		})
	}
}

func TestAContractIsLearnedAgainIfARetypedTextIsAlsoPartOfAnotherField(t *testing.T) {
	steps := refundSending(input("reason", "Damaged"), fixed("title", "Return: damaged")).Steps
	late := steps[1]
	late.Value = "Late"
	wantRules(t, WithStep(steps, 1, late), "?")
}

func TestAnotherStartAddressLearnsTheContractsAgain(t *testing.T) {
	script := contractedRefund()
	wantRules(t, script.WithStart(script.Start).Steps, refundRules)
	wantRules(t, script.WithStart("http://shop.test/archive").Steps, "?")
}

func TestAContractFollowsItsSlots(t *testing.T) {
	for task, want := range map[string]string{
		`Refund as "Damaged" order "…"`: "order “‹value 2›” | reason “‹value 1›” | drop[‹value 2›] “on”",
		`Refund order "…" of "Bob"`:     "?",
		`Refund "…" from "Returns"`:     "?",
	} {
		parsed, _ := ParseTask(task)
		script, err := reslot(refundSending(input("order", "{{slot:1}}"), input("reason", "Damaged"), fixed("drop[{{slot:1}}]", "on")), parsed)
		if err != nil {
			t.Fatal(err)
		}
		wantRules(t, script.Steps, want)
	}
}

func TestDecisionsWaitWhileAContractIsLearnedAgain(t *testing.T) {
	script := contractedRefund()
	script.Steps = ruled(t, script.Steps, FieldEdit{Field: "fee", Rule: RuleVary}, FieldEdit{Field: "reason", Rule: RuleVary})
	dropped := script.WithStart("http://shop.test/archive").Steps
	studied, changed := WithStudies(dropped, contractedRefund().Steps)
	wantRules(t, studied, "order “‹value 1›” | reason anything | fee anything | csrf any token")
	if _, again := WithStudies(studied, refundSending().Steps); !changed || again {
		t.Errorf("changed is %t, and then %t", changed, again)
	}
}

func TestASecretLeavesTheContractsOfEarlierRevisions(t *testing.T) {
	script := refundSending(input("reason", "Damaged"), fixed("title", "Damaged goods"), fixed("fee", "4.00"))
	script.Steps = ruled(t, script.Steps, FieldEdit{Field: "reason", Rule: RuleVary})
	steps := script.WithSecret("why", "Damaged").Steps
	wantRules(t, steps, "reason anything | fee “4.00” | title anything, until a good run has learned it | ?")
	if stored, _ := json.Marshal(steps); strings.Contains(string(stored), "Damaged") {
		t.Errorf("%s", stored)
	}
}

func TestAnImportedContractIsCheckedAndScreened(t *testing.T) {
	const task = `Refund order "…"`
	for want, term := range map[string]Term{
		"origin: must be":       {Origin: "guessed"},
		"form: is not":          {Origin: OriginInput, Form: "rot13"},
		"source: is not":        {Origin: OriginRecord, Source: "cookie"},
		"value: must be left":   {Origin: OriginRecord, Value: "Oslo"},
		"field: is longer than": {Origin: OriginFixed, Field: strings.Repeat("x", 2001)},
	} {
		_, _, err := Adopt(task, refundSending(term))
		if err == nil || !strings.HasPrefix(err.Error(), "steps[2].effect.writes[0].contract.terms[0]."+want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, _, err := Adopt(task, refundSending(make([]Term, maxTerms+1)...)); err == nil || !strings.Contains(err.Error(), "the limit is") {
		t.Errorf("too many terms: %v", err)
	}

	_, draft, err := Adopt(task, refundSending(fixed("fee", "4.00"), fixed("card", "4111 1111 1111 1111"), input("other", "{{slot:7}}"),
		Term{Field: "ours", Origin: OriginFixed, Digest: "here:1"}, Term{Field: "theirs", Origin: OriginFixed, Digest: "there:1"}))
	if err != nil || draft.Sensitive != "" {
		t.Fatal(err, draft.Sensitive)
	}
	const unlearned = " anything, until a good run has learned it | "
	wantRules(t, draft.Adoptable(1, func(digest string) bool { return digest == "here:1" }).Steps,
		"fee “4.00” | ours one value, kept only as a hash (…here:1) | card"+unlearned+"other"+unlearned+"theirs"+unlearned+"?")
}

func TestAWriteThatLearnsItsContractAgainMustStillCarryItsInputs(t *testing.T) {
	for name, c := range map[string]struct {
		edits []StepEdit
		want  map[string]string
	}{
		"another step is removed":         {editsFrom(0, 2), map[string]string{"order": "{{slot:1}}"}},
		"the input goes to another field": {append([]StepEdit{{From: new(0), Name: new("Invoice")}}, editsFrom(1, 2)...), nil},
	} {
		old := contractedRefund()
		old.Steps[2].Effect.Writes[0].Carries = nil
		edited, _ := Edit(old, c.edits)
		if diff := cmp.Diff(c.want, lastWrite(edited.Steps).Carries); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestTheNumbersOfAQuestionFollowTheirSlots(t *testing.T) {
	script, numbers := contractedRefund(), &Contract{Terms: []Term{input("number a", "{{slot:1}}")}}
	script.Steps[2].Effect.AsksNumbers, script.Steps[2].Effect.Dialogs = numbers, []Dialog{{Numbers: numbers}}
	task, _ := ParseTask(`Refund as "Damaged" order "…"`)
	moved, err := reslot(script, task)
	if err != nil {
		t.Fatal(err)
	}
	effect := moved.Steps[2].Effect
	if got := TermWords(effect.AsksNumbers.Terms) + TermWords(effect.Dialogs[0].Numbers.Terms); got != "“‹value 2›”“‹value 2›”" {
		t.Error(got)
	}
	numbers.Terms[0].Origin = "guessed"
	if _, _, err := Adopt(`Refund order "…"`, script); err == nil || !strings.Contains(err.Error(), "numbers.origin") {
		t.Errorf("imported with %v", err)
	}
}

// An exported contract whose form or source has no words could not be imported again.
func TestEveryFormAndSourceHasWords(t *testing.T) {
	source, err := os.ReadFile("contract.go")
	if err != nil {
		t.Fatal(err)
	}
	constants := regexp.MustCompile(`(Form|Source) = "(\w+)"`).FindAllStringSubmatch(string(source), -1)
	for _, constant := range constants {
		_, isForm := formWords[Form(constant[2])]
		_, isSource := sourceWords[Source(constant[2])]
		if constant[1] == "Form" && !isForm || constant[1] == "Source" && !isSource {
			t.Errorf("%s has no words", constant[0])
		}
	}
	if len(constants) == 0 {
		t.Error("contract.go declares no form")
	}
}
