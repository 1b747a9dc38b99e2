package skill

import (
	"slices"
	"strings"
)

// Backing is what would catch a heal that took the wrong control. The zero value allows no bold heal.
type Backing struct {
	// Write is set if the step itself writes, and LaterWrite if it only leads to a step that does.
	// Either write has a contract and a taught answer.
	Write, LaterWrite bool
	// Entered is set if that write must carry what the step enters.
	Entered bool
	// Filled is set if the write sends a form that earlier steps have filled.
	Filled bool
	// Row is set if the write must carry each input that picks the step's row.
	Row bool
	// Address is set if the step writes nothing, and must lead to a taught address, where the task goes on.
	Address bool
}

// BackingOf returns what stands behind a heal of a learned step. filled says that fields have been set since the last write.
func BackingOf(step Step, rest []Step, filled bool) Backing {
	if step.Effect == nil || len(step.References()) > 0 { // a secret is never typed on a guess
		return Backing{}
	}
	// A last link is what the task is for, and may change something without a sign of it.
	leadsOn := slices.ContainsFunc(rest, func(later Step) bool { return later.Action.Has(MayWrite | Observes) })
	backing := Backing{Address: !step.Effect.Wrote() && step.Effect.Address != nil && leadsOn}
	at, writer := nextWriter(append([]Step{step}, rest...))
	if writer == nil {
		return backing
	}
	var inputs []string
	for _, term := range writer.Terms() {
		if term.Origin == OriginInput && term.Chance == "" {
			inputs = append(inputs, term.Value)
		}
	}
	carried := func(template string) bool {
		return slices.ContainsFunc(inputs, func(input string) bool {
			return input == template || HasSlot(template) && strings.Contains(input, template)
		})
	}
	picking := Step{Target: step.Target}.Slots()
	backing.Write, backing.LaterWrite = at == 0, at > 0
	backing.Entered = step.Value+step.File != "" && carried(step.Value+step.File)
	backing.Filled = filled && len(inputs) > 0
	backing.Row = len(picking) > 0 && !slices.ContainsFunc(picking, func(slot int) bool { return !carried(SlotTemplate(slot)) })
	return backing
}

// nextWriter returns the first step that writes, with its effect, if the gate will hold that write to exactly what was taught.
func nextWriter(steps []Step) (int, *Effect) {
	for i, step := range steps {
		switch {
		case step.Effect == nil, len(step.Corrected)+len(step.Lent) > 0:
			return 0, nil
		case step.Action.Has(Outputs): // no contract says whether the right thing was read
			return 0, nil
		case !step.Effect.Wrote():
		case slices.ContainsFunc(step.Effect.Writes, lacksContract):
			return 0, nil
		default:
			return i, step.Effect
		}
	}
	return 0, nil
}

func lacksContract(w Write) bool { return w.Required() && (w.Contract == nil || w.Answer == nil) }

// allowsRow reports whether a step may act in a row that was found in this way.
// A contract takes a record's id from whichever row was used, so it tells a wrong row only by an input that it carries.
func (b Backing) allowsRow(match RowMatch) bool {
	switch match {
	case RowTitled:
		return b.Write || b.LaterWrite || b.Address
	case RowMentioned:
		return b.Row
	}
	return true
}
