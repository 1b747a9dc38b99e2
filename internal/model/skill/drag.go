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

// spellsOut reports whether one of a step's selectors is made from a value in a way that Rote cannot fill.
func (s Step) spellsOut(value string) bool {
	spells := func(t *Target) bool { return t != nil && namesInSelector(t.CSS, value) }
	return !s.Action.Has(Types) && slices.ContainsFunc([]*Target{s.Target, s.To}, spells)
}
