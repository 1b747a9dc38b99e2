package skill

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// taughtRefund is what teaching `Refund order "1042"` leaves, with the reason Damaged typed as a literal.
func taughtRefund() Script {
	field := func(name string) *Target {
		return &Target{Role: "textbox", Name: name, Hints: &Hints{Tag: "input", Field: strings.ToLower(name)}}
	}
	return Script{Start: "http://shop.test/orders?queue=Returns", Steps: []Step{
		{Action: Fill, Target: field("Order"), Value: "{{slot:1}}", Effect: &Effect{Holds: Verbatim, Kept: true}},
		{Action: Fill, Target: field("Reason"), Value: "Damaged", Effect: &Effect{Holds: Verbatim, Kept: true}},
		{Action: Click, Target: &Target{Role: "button", Name: "Refund", Mark: &Mark{By: "id", Value: "go"}, Hints: &Hints{Tag: "button", ID: "go"},
			Within: []Scope{{Kind: InRow, Keys: []Key{{Text: "Bob", Column: "Customer"}}}}}, Effect: &Effect{
			Writes:  []Write{{Method: "POST", Path: Path{Pattern: "/customers/bob/refund"}, Carries: map[string]string{"order": "{{slot:1}}"}}},
			Notices: []string{"Order {{slot:1}} of Bob was refunded as damaged."},
		}},
	}}
}

func editsFrom(from ...int) (edits []StepEdit) {
	for _, index := range from {
		edits = append(edits, StepEdit{From: new(index)})
	}
	return edits
}

func editedRefund(t *testing.T, step int, change StepEdit) Edited {
	t.Helper()
	edits, old := editsFrom(0, 1, 2), taughtRefund()
	edits[step] = change
	edits[step].From = new(step)
	edited, err := Edit(old, edits)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(taughtRefund(), old); diff != "" {
		t.Errorf("the edit changed the old revision:\n%s", diff)
	}
	return edited
}

func TestAChangedStepKeepsItsChecks(t *testing.T) {
	const taught = "POST /customers/bob/refund is accepted; the page says “Order ‹value 1› of Bob was refunded as damaged.”"
	for name, c := range map[string]struct {
		step   int
		change StepEdit
		want   string
	}{
		"a wait":            {2, StepEdit{WaitMS: new(2000), Offset: &Offset{X: 4}}, taught},
		"another button":    {2, StepEdit{Name: new("Pay back")}, taught},
		"another value":     {1, StepEdit{Value: new("Late")}, strings.Replace(taught, "damaged", "Late", 1)},
		"a secret":          {1, StepEdit{Secret: "why"}, strings.Replace(taught, "damaged", "#", 1)},
		"a slot made fixed": {0, StepEdit{Value: new("Gift")}, strings.Replace(taught, "‹value 1›", "Gift", 1)},
		"another row":       {2, StepEdit{Around: []string{"Ann"}}, strings.NewReplacer("bob", "*", "Bob", "Ann").Replace(taught)},
		"relearning":        {2, StepEdit{Relearn: true}, ""},
	} {
		edited := editedRefund(t, c.step, c.change)
		if got := strings.Join(edited.Steps[2].Checks(), "; "); got != c.want || len(edited.Cautions) > 0 {
			t.Errorf("%s: checks %q, want %q; cautions %q", name, got, c.want, edited.Cautions)
		}
	}
}

func TestARenamedTargetCannotFindTheOldElement(t *testing.T) {
	got := editedRefund(t, 2, StepEdit{Name: new(" Pay  back ")}).Steps[2].Target
	want := &Target{Role: "button", Name: "Pay back", Within: taughtRefund().Steps[2].Target.Within, Hints: &Hints{Tag: "button"}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestEditsThatCouldEndARunTooEarlyAreCautioned(t *testing.T) {
	for want, order := range map[string][]int{
		"":                                       {1, 0, 2},
		"step 3 sent POST /customers/bob/refund": {0, 1},
		"Step 3 enters what step 2 sends, and no": {0, 2, 1},
	} {
		edited, err := Edit(taughtRefund(), editsFrom(order...))
		if got := strings.Join(edited.Cautions, " "); err != nil || !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%v: %q, %v; want %q", order, got, err, want)
		}
	}
	edited, _ := Edit(taughtRefund(), append(append(editsFrom(0, 1), StepEdit{Action: Navigate, URL: new("http://shop.test/")}), editsFrom(2)...))
	if len(edited.Cautions) != 2 {
		t.Errorf("leaving the form before its write gave %q", edited.Cautions)
	}
}

func TestBadEditsNameTheirField(t *testing.T) {
	signIn := Script{Steps: []Step{{Action: Fill, Target: &Target{Role: "textbox", Name: "Password"}, Value: "quincetree"}}}
	for want, edits := range map[string][]StepEdit{
		"steps[0].from: must be a step":   editsFrom(1),
		"steps[1].from: names a step":     editsFrom(0, 0),
		"steps[0].action: cannot be":      {{From: new(0), Action: Click}},
		"steps[0].action: \"run\" is not": {{Action: "run"}},
		"steps[0].name: is empty":         {{Action: Click}},
		"steps[0].around: must have":      {{From: new(0), Around: []string{"x"}}},
		"steps[0].secret: must be":        {{From: new(0), Secret: "a b"}},
		"steps[0].wait_ms":                {{From: new(0), WaitMS: new(-1)}},
		"steps[0].value: was meant for":   {{From: new(0), Name: new("Comment")}},
	} {
		if _, err := Edit(signIn, edits); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func reslotted(script Script, text string) (Script, error) {
	task, _ := ParseTask(text)
	return reslot(script, task)
}

// reslot fits a script that had one input to a task, and numbers its slots as the task's blanks.
func reslot(script Script, task Task) (Script, error) {
	known := Wording{Text: `Refund order "…"`}
	next, err := Reslot(script.WithProposedInputs(known.Text), 1, []Wording{known}, task)
	if err != nil {
		return Script{}, err
	}
	return next.Script.reordered(next.Task.Asked().BlankSlots()), nil
}

func TestALiteralBecomesASlotWhereverItHadItsEffect(t *testing.T) {
	script, err := reslotted(taughtRefund(), `In "Returns", refund "Bob" order "…" as "Damaged"`)
	if err != nil {
		t.Fatal(err)
	}
	got := []string{script.Start, script.Steps[0].Value, script.Steps[1].Value, script.Steps[2].Target.Within[0].Keys[0].Text}
	effect := script.Steps[2].Effect
	got = append(got, effect.Notices[0], effect.Writes[0].Path.Pattern, effect.Writes[0].Carries["order"])
	if diff := cmp.Diff([]string{
		"http://shop.test/orders?queue={{slot:1|query}}", "{{slot:3}}", "{{slot:4}}", "{{slot:2}}",
		"Order {{slot:3}} of {{slot:2}} was refunded as {{slot:4}}.", "/customers/*/refund", "{{slot:3}}",
	}, got); diff != "" {
		t.Error(diff)
	}
}

func TestATaskMustFitTheSteps(t *testing.T) {
	withoutOrder, _ := Edit(taughtRefund(), editsFrom(1, 2))
	for _, c := range []struct {
		script     Script
		task, want string
	}{
		{taughtRefund(), `Refund it`, "has 0 quoted values"},
		{taughtRefund(), `Refund "…" as "Dam"`, "quotes a value that no step holds"},
		{taughtRefund(), `Refund "…" as "Bob" and "Bob"`, "twice"},
		{withoutOrder.Script, `Refund order "…"`, "has ‹Order›, which no step uses"},
		{editedRefund(t, 0, StepEdit{Value: new("{{slot:2}}")}).Script, `Refund order "…"`, "has no value for {{slot:2}}"},
		{editedRefund(t, 2, StepEdit{Target: &Target{CSS: "#refund-damaged"}}).Script, `Refund "…" as "Damaged"`, "the selector of step 3"},
	} {
		if _, err := reslotted(c.script, c.task); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.task, err, c.want)
		}
	}
	script, err := reslotted(withoutOrder.Script, "Refund it")
	if effect := script.Steps[1].Effect; err != nil || HasSlot(effect.Notices[0]) || len(effect.Writes[0].Carries) > 0 {
		t.Errorf("a dropped slot left %+v, %v", effect, err)
	}
}

func TestAskingQuotesAValueInPlaceOrAtTheEnd(t *testing.T) {
	for task, want := range map[string]string{
		`Refund bob's order "…"`: `Refund "Bob"'s order "…"`,
		`Refund Bobby.`:          `Refund Bobby with customer "Bob"`,
		`Refund with "…"`:        `Refund with "…" and customer "Bob"`,
		`Refund "Bob"`:           `Refund "Bob"`,
	} {
		if got := Asking(task, "Customer:", "Bob"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestRemovingAStepThatFillsAFieldNeedsACaution(t *testing.T) {
	edited, err := Edit(taughtRefund(), editsFrom(0, 2))
	if err != nil || len(edited.Cautions) != 1 || !strings.HasPrefix(edited.Cautions[0], "The removed step 2 filled a field before step 3 sent it.") {
		t.Errorf("got %q, %v", edited.Cautions, err)
	}
}

func TestAnEditNamesInputsAndOutputs(t *testing.T) {
	old := taughtRefund().WithProposedInputs(`Refund order "…"`)
	read := StepEdit{Action: Read, Name: new("Customer"), As: new("customer")}
	note := StepEdit{From: new(1), Value: new("{{input:order}} of {{output:customer}}")}
	edited, err := Edit(old, []StepEdit{{From: new(0)}, read, note, {From: new(2)}})
	if err != nil || edited.Steps[2].Value != "{{slot:1}} of {{slot:2}}" || edited.Inputs.ToNames(edited.Steps[2].Value) != *note.Value {
		t.Fatalf("got %+v, %v", edited.Steps, err)
	}
	edited, _ = Edit(old, []StepEdit{{From: new(0)}, note, read, {From: new(2)}})
	if _, _, err := Redraft(Wording{Text: `Refund order "…"`}, edited.Script); err == nil {
		t.Error("an output is typed before it is read")
	}
}
