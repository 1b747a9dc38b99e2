package library_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"rote/internal/automate/library"
	"rote/internal/model/skill"
)

func TestADiffFollowsAnInputThroughANewNameAndANewSlot(t *testing.T) {
	fill := func(css, value string) skill.Step {
		return skill.Step{Action: skill.Fill, Target: &skill.Target{CSS: css}, Value: value}
	}
	before := skill.Script{
		Inputs: skill.Inputs{{Name: "note", Label: "Note", Type: skill.TextInput}, {Name: "sum", Label: "Sum", Type: skill.TextInput, Required: true}},
		Steps:  []skill.Step{fill("#note", "{{slot:1}}"), fill("#sum", "{{slot:2}}")},
	}
	after := skill.Script{
		Inputs: skill.Inputs{{Name: "total", Label: "Total", Aliases: []string{"sum"}, Type: skill.NumberInput, Required: true}},
		Steps:  []skill.Step{fill("#sum", "{{slot:1}}")},
	}
	want := []library.DiffLine{
		{Change: library.Removed, Text: "Input ‹Note›, named note: text, optional"},
		{Change: library.Removed, Text: "Input ‹Sum›, named sum: text"},
		{Change: library.Added, Text: "Input ‹Total›, named total: number"},
		{Change: library.Removed, Text: "Type “‹Note›” into the element #note"},
		{Change: library.Unchanged, Text: "Type “‹Total›” into the element #sum"},
	}
	if diff := cmp.Diff(want, library.Diff(&before, &after)); diff != "" {
		t.Error(diff)
	}
}
