package skill

import (
	"cmp"
	"testing"
)

func TestValueAtFault(t *testing.T) {
	const caller, changed = true, false
	for _, c := range []struct {
		field       Field
		typed, held string
		want        bool
		// wasType and holds are what teaching saw. They default to the field's type and Verbatim.
		wasType string
		holds   Format
	}{
		{field: Field{Type: "date"}, typed: "soon", want: caller},
		{field: Field{Type: "date"}, typed: "2027-02-30", want: caller},
		{field: Field{Type: "date", Invalid: true}, typed: "2027-02-03", want: changed},
		{field: Field{Type: "date", Invalid: true}, typed: "1999-02-03", held: "1999-02-03", want: caller},
		{field: Field{Type: "date"}, typed: "3 May", wasType: "text", want: changed},
		{field: Field{Type: "time"}, typed: "9:75", want: caller},
		{field: Field{Type: "time"}, typed: "09:30", want: changed},
		{field: Field{Type: "month"}, typed: "2027-13", want: caller},
		{field: Field{Type: "week"}, typed: "2027-W53", want: caller},
		{field: Field{Type: "week"}, typed: "2026-W53", want: changed},
		{field: Field{Type: "datetime-local"}, typed: "2027-02-03", want: caller},
		{field: Field{Type: "color"}, typed: "reddish", held: "#000000", want: caller},
		{field: Field{Type: "color"}, typed: "#ff1122", held: "#000000", want: changed},
		{field: Field{Type: "number"}, typed: "many", want: caller},
		{field: Field{Type: "number"}, typed: "12", want: changed},
		{field: Field{Type: "number", Max: "99"}, typed: "250", held: "99", want: caller},
		{field: Field{Type: "number"}, typed: "25", held: "2500", want: changed},
		{field: Field{Type: "range"}, typed: "33", held: "35", want: caller},
		{field: Field{Type: "text"}, typed: "abcdef", held: "abc", want: caller},
		{field: Field{Type: "text"}, typed: "7.5", held: "75", want: caller},
		{field: Field{Type: "text"}, typed: "1a2b34", held: "12-34", holds: Tidied, want: caller},
		{field: Field{Type: "text"}, typed: "none", holds: Masked, want: caller},
		{field: Field{Type: "text", InputMode: "numeric"}, typed: "none", want: caller},
		{field: Field{Type: "text", InputMode: "numeric"}, typed: "123", want: changed},
		{field: Field{Type: "text", Invalid: true}, typed: "ab", held: "ab", want: caller},
		{field: Field{Type: "text", Invalid: true}, typed: "", want: caller},
		{field: Field{Type: "text"}, typed: "blue", held: "blue", want: changed},
		{field: Field{Type: "text"}, typed: "blue", want: changed},
		{field: Field{Type: "text"}, typed: "blue", held: "default", want: changed},
	} {
		step := NewBlanker([]string{"taught"}).Step(Step{Action: Fill, Value: "taught"})
		step.Target, step.Effect = &Target{Hints: &Hints{Tag: "input", Type: cmp.Or(c.wasType, c.field.Type)}}, &Effect{Holds: cmp.Or(c.holds, Verbatim)}
		typing := Typing{Step: step, Typed: c.typed, Held: c.held, Field: c.field}
		if got := typing.ValueAtFault(); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
		if typing.Step.Value = "a literal"; typing.ValueAtFault() {
			t.Errorf("%+v: the skill's own value counts as the caller's", c)
		}
	}
}
