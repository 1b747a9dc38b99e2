package skill

import (
	"slices"
	"testing"
)

func TestSlotsAreCalledByTheirLabels(t *testing.T) {
	words := Readable("{{slot:2}} of {{slot:1|query}}, {{slot:7}}")
	if got := (Inputs{{Label: "Order"}, {Label: "‹value 1›"}}).Labelled(words); got != "‹‹value 1›› of ‹Order›, ‹another input›" {
		t.Errorf("with labels: %s", got)
	}
	if got := (Inputs{}).Labelled(words); got != "‹a second input› of ‹an input›, ‹another input›" {
		t.Errorf("without: %s", got)
	}
}

func TestAScriptSaysWhereAnInputGoes(t *testing.T) {
	field := func(name string) *Target { return &Target{Role: "textbox", Name: name} }
	script := Script{Start: "https://a.test/?q={{slot:1|query}}", Inputs: Inputs{{Name: "sum", Label: "Sum", Chance: "30"}}, Steps: []Step{
		{Action: Fill, Target: field("Sum"), Value: "{{slot:1}}"},
		{Action: Fill, Target: field("Payee"), Value: "Alba"},
		{Action: Fill, Target: field("Memo"), Value: "net {{slot:1}} days"},
		{Action: Click, Target: &Target{Role: "button", Name: "Pay", Within: []Scope{{Kind: InRow, Keys: []Key{{Text: "{{slot:1}}"}}}}}},
	}}
	want := []string{
		"Part of the start address", "Step 1 types it into the “Sum” field", "Step 3 types “net ‹Sum› days” into the “Memo” field", "Step 4 finds the “Pay” button by it",
	}
	if got := script.Uses(0); !slices.Equal(got, want) {
		t.Errorf("it goes to %q", got)
	}
	if got := script.ChanceQuestion(0); got != "Step 3 types “net ‹Sum› days”. Is that the Sum, or always 30?" {
		t.Errorf("it asks %q", got)
	}
}
