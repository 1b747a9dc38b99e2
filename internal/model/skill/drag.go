package skill

import (
	"slices"

	"rote/internal/model/say"
	"rote/internal/platform/fault"
)

// AreaRole is the role of a drag's destination that is known by its title, such as a board's column.
const AreaRole = "area"

func dragWords(s Step) say.Text {
	if s.To == nil {
		return say.Textf("Drag %s", s.Target)
	}
	return say.Textf("Drag %s to %s", s.Target, s.To)
}

func (s Step) validateDestination() error {
	switch {
	case s.To == nil && s.Action.Has(Drops):
		return fault.Invalid("to", `is missing; %s needs {"role", "name"} or {"css"}`, s.Action)
	case s.To == nil:
		return nil
	case !s.Action.Has(Drops):
		return fault.Invalid("to", "is only for drag")
	}
	return fault.Under("to", s.To.validate())
}

// Destination blanks where a drag ends. Which page that is on is for the drag's target to say.
func (b *Blanker) Destination(step Step, to *Target) *Target {
	if to == nil {
		return nil
	}
	return withoutMentions(b.Target(step, to, true), func(Scope) bool { return true })
}

// InertTarget is Inert for a description that was made from a page.
func InertTarget(t *Target) *Target {
	return t.mapText(partName, func(_ part, text string) string { return Inert(text) })
}

// AfterDrag returns the signs that will recur when another card is dragged elsewhere. What stands in the narrated places will not.
// Where the card has arrived, that is checked in place of the rows, which depend on what else the lists hold.
func (s *Signs) AfterDrag(narrated []uint32, arrived bool) *Signs {
	if s == nil {
		return nil
	}
	kept := *s
	kept.All, kept.Varying = nil, slices.Concat(s.Varying, narrated)
	for _, sign := range s.All {
		switch {
		case arrived && sign.Kind != Says:
			kept.Varying = append(kept.Varying, sign.Place)
		case !slices.Contains(narrated, sign.Place):
			kept.All = append(kept.All, sign)
		}
	}
	if arrived {
		kept.Tallies = nil
	}
	return &kept
}

// spellsOut reports whether one of a step's selectors is made from a value in a way that Rote cannot fill.
func (s Step) spellsOut(value string) bool {
	spells := func(t *Target) bool { return t != nil && namesInSelector(t.CSS, value) }
	return !s.Action.Has(Types) && slices.ContainsFunc([]*Target{s.Target, s.To}, spells)
}
