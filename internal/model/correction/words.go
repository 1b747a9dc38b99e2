package correction

import (
	"fmt"
	"strings"

	"rote/internal/model/skill"
)

var typeWords = map[Type]string{
	TargetChange: "Target", ParameterChange: "Value", TimingAdjust: "Wait", CoordinatesAdjust: "Click point", Other: "Note",
}

// Words names a type for people.
func (t Type) Words() string { return typeWords[t] }

// Before says in plain words what a step did without the fix.
func (f Fix) Before() string {
	if f.Type == ParameterChange && len(f.OriginalParams) > 0 {
		return f.OriginalParams.words() + f.place()
	}
	if f.OriginalTarget == nil && f.Action != Unknown && f.Action != "" {
		return "a " + f.Action + " step"
	}
	return f.OriginalTarget.String()
}

// After says what it does with it.
func (f Fix) After() string {
	switch point := f.clickPoint(); {
	case f.Type == TargetChange && f.CorrectedTarget != nil:
		return f.CorrectedTarget.String()
	case f.Type == ParameterChange:
		return f.CorrectedParams.words() + f.place()
	case f.Type == TimingAdjust:
		return fmt.Sprintf("wait up to %g s longer", f.Wait().Seconds())
	case f.Type == CoordinatesAdjust && point != nil:
		return "click " + point.String()
	}
	return f.Description
}

// Summary is Before and After in one line.
func (f Fix) Summary() string { return f.Before() + " → " + f.After() }

func (f Fix) place() string {
	if f.OriginalTarget == nil {
		return ""
	}
	return " in " + f.OriginalTarget.String()
}

func (p Params) words() string {
	var parts []string
	for _, name := range p.Names() {
		parts = append(parts, strings.TrimPrefix(name+" “"+skill.Readable(p.Text(name))+"”", "value "))
	}
	return strings.Join(parts, ", ")
}
