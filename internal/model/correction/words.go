package correction

import (
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

var typeWords = map[Type]string{
	TargetChange: "Target", ParameterChange: "Value", TimingAdjust: "Wait", CoordinatesAdjust: "Click point", ContractChange: "Contract", Other: "Note",
}

// Words names a type for people.
func (t Type) Words() string { return typeWords[t] }

// Before says in plain words what a step did without the fix. A correction serves many skills, so its slots are only "an input".
func (f Fix) Before() string { return skill.Inputs{}.Labelled(f.before().String()) }

// After says what it does with it.
func (f Fix) After() string { return skill.Inputs{}.Labelled(f.after().String()) }

// Summary is Before and After in one line.
func (f Fix) Summary() string { return f.Words().String() }

// Words is Summary with its quotations kept apart.
func (f Fix) Words() say.Text { return f.labelled(nil) }

// SummaryAt is Summary as it reads at one step of a skill, with the labels of that skill's inputs.
func (f Fix) SummaryAt(step skill.Step, inputs skill.Inputs) string {
	return f.Filled(step, nil).labelled(inputs).String()
}

func (f Fix) labelled(inputs skill.Inputs) say.Text {
	return say.Textf("%s → %s", f.before(), f.after()).Masked(inputs.Labelled)
}

func (f Fix) before() say.Text {
	switch {
	case f.Type == ContractChange:
		return f.contractBefore()
	case f.Type == ParameterChange && len(f.OriginalParams) > 0:
		return f.placed(f.OriginalParams)
	case f.OriginalTarget == nil && f.Action != Unknown && f.Action != "":
		return say.Textf("a %s step", say.Own(f.Action))
	}
	return f.OriginalTarget.words()
}

func (f Fix) after() say.Text {
	switch point := f.clickPoint(); {
	case f.Type == TargetChange && f.CorrectedTarget != nil:
		return f.CorrectedTarget.words()
	case f.Type == ParameterChange:
		return f.placed(f.CorrectedParams)
	case f.Type == ContractChange:
		return f.contractWords(f.Terms)
	case f.Type == TimingAdjust:
		return say.Textf("wait up to %g s longer", f.Wait().Seconds())
	case f.Type == CoordinatesAdjust && point != nil:
		return say.Textf("click %s", say.Own(point.String()))
	}
	return say.Quote(f.Description)
}

// placed names some values, and where they go.
func (f Fix) placed(p Params) say.Text {
	var parts []say.Text
	for _, name := range p.Names() {
		part := say.Textf("“%s”", skill.Readable(p.Text(name)))
		if name != "value" {
			part = say.Textf("%s %s", name, part)
		}
		parts = append(parts, part)
	}
	if f.OriginalTarget == nil {
		return say.Join(parts, ", ")
	}
	return say.Join(parts, ", ").Addf(" in %s", f.OriginalTarget.words())
}
