package contract

import (
	"testing"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

func TestTheFieldOfAnInputThatIsLeftOutIsAsThePageHasIt(t *testing.T) {
	typed, chosen := skill.Step{Action: skill.Fill, Value: "{{slot:2}}"}, skill.Step{Action: skill.Select, Value: "{{slot:2}}"}
	input := func(form skill.Form) skill.Term { return inputTerm("{{slot:2}}", form) }
	for name, c := range map[string]struct {
		step skill.Step
		term skill.Term
		// page has the names and values of the form's other fields, and shown is what the step's element holds.
		page        []string
		shown, sent string
		held        bool
	}{
		"an empty field":                 {step: typed, term: input(""), page: []string{"bin", ""}},
		"a default":                      {step: typed, term: input(""), page: []string{"bin", "A1"}, sent: "A1"},
		"what the field does not hold":   {step: typed, term: input(""), page: []string{"bin", ""}, sent: "A1", held: true},
		"more than the default":          {step: typed, term: input(""), page: []string{"bin", "A1"}, sent: "A1, B2", held: true},
		"a default without a form name":  {step: typed, term: input(""), shown: "A1", sent: "A1"},
		"anything without a form name":   {step: typed, term: input(""), sent: "A1", held: true},
		"anything around nothing":        {step: typed, term: input(skill.AsPart), sent: "A1", held: true},
		"an empty editor":                {step: typed, term: input(skill.AsMarkup), sent: "<p><br></p>"},
		"an editor that is not empty":    {step: typed, term: input(skill.AsMarkup), sent: "<p>A1</p>", held: true},
		"the first option":               {step: chosen, term: input(skill.AsChoice), page: []string{"_bin", "1"}, sent: "1"},
		"another option":                 {step: chosen, term: input(skill.AsChoice), page: []string{"_bin", "1"}, sent: "2", held: true},
		"the default of a drawn list":    {step: chosen, term: input(skill.AsChoice), sent: "1"},
		"no id for no pick":              {step: chosen, term: skill.Term{Origin: skill.OriginRecord, Source: skill.InControl, Filled: true, Follows: "{{slot:2}}"}},
		"no id that follows no input":    {step: chosen, term: skill.Term{Origin: skill.OriginRecord, Source: skill.InControl, Filled: true}, held: true},
		"a box that is ticked by itself": {step: skill.Step{Action: skill.Check, Value: "{{slot:2}}"}, term: input(skill.AsTick), page: []string{"bin", "on"}, sent: "on"},
	} {
		s := filling("bolts")
		s.Values.Slots[1] = ""
		field := UntouchedField{Slot: 1, Step: c.step, Status: observed.Status{Value: c.shown}}
		s.Untouched = Untouched{Slots: skill.LeftOut{1}, Page: formWith("d", "bolts", c.page...), Fields: []UntouchedField{field}}
		c.term.Field = "bin"
		write := skill.Write{Contract: &skill.Contract{Terms: []skill.Term{{Field: "text", Origin: skill.OriginInput, Value: "{{slot:1}}"}, c.term}}}
		if held := heldFields(s, write, post("text", "bolts", "bin", c.sent)); (held == "bin") != c.held {
			t.Errorf("%s: held for %q", name, held)
		}
		if heldFields(s, write, post("text", "nuts", "bin", c.sent)) == "" {
			t.Errorf("%s: another field goes unchecked", name)
		}
	}
}
