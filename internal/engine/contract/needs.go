package contract

import (
	"slices"

	"rote/internal/model/skill"
)

// Needs are the looks at the page that a step's contracts call for. Each costs a replay a call to the browser.
type Needs struct {
	Controls, Values, Data bool
	// Row is for the step's own row or option, which its own write or a later one names.
	Row bool
}

// Everything is what teaching needs.
var Everything = Needs{Controls: true, Values: true, Data: true, Row: true}

// NeedsOf returns what a replay must look at before a step. rest are the steps that follow it.
func NeedsOf(step skill.Step, rest []skill.Step, otherStart bool) Needs {
	var needs Needs
	for _, term := range step.Effect.Terms() {
		if term.Origin != skill.OriginRecord && !otherStart {
			continue
		}
		needs.Data = needs.Data || term.Source == skill.InData || term.Source == skill.InEntry
		needs.Values = needs.Values || term.Source == skill.InPage || needs.Data
		needs.Controls = needs.Controls || term.Source == skill.InControl || needs.Values
	}
	needs.Controls = needs.Controls || otherStart && step.Effect.Wrote()
	picks := len(Pointing(step)) > 0 || Note{Step: step}.choice() != ""
	needs.Row = picks && slices.ContainsFunc(append([]skill.Step{step}, rest...), func(later skill.Step) bool {
		return slices.ContainsFunc(later.Effect.Terms(), func(t skill.Term) bool { return t.Source == skill.InRecordRow || skill.HasSlot(t.Field) })
	})
	needs.Row = needs.Row || step.TicksByInput() // for the box's own value
	return needs
}
