package correction

import "rote/internal/model/skill"

// Filled returns a fix as it reads at a step: in that step's slot numbers, and with a run's values in them if there are any.
func (f Fix) Filled(step skill.Step, values []string) Fix {
	if f = f.local(step); values == nil {
		return f
	}
	with := skill.Values{Slots: values}
	each := func(_, text string) string { return with.Fill(text) }
	f.OriginalTarget, f.CorrectedTarget = f.OriginalTarget.MapText(with.Fill), f.CorrectedTarget.MapText(with.Fill)
	f.OriginalParams, f.CorrectedParams = f.OriginalParams.mapText(each), f.CorrectedParams.mapText(each)
	return f
}
