package contract

import (
	"slices"
	"strings"

	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/clip"
)

var generatedWords = map[skill.Form]string{
	skill.AsToken: "a token", skill.AsNumber: "a number", skill.AsDate: "a date or a time", skill.AsAddress: "an address", skill.AsNext: "one of the next numbers", "": "any value",
}

// difference says how a group of fields breaks its contract.
func (s Scene) difference(g *group) run.Difference {
	shown := skill.Values{Slots: s.Values.Slots} // secrets stay as references
	d := run.Difference{Field: shown.Fill(g.name), Name: g.name}
	var expected, sent []string
	for _, term := range g.terms {
		words := expectedWords(term, shown)
		if isLeftOut(s, term) {
			words = "what the page has in the field that was left out"
		}
		if !slices.Contains(expected, words) {
			expected = append(expected, words)
		}
	}
	for _, field := range g.sent {
		if d.Field = field.Name; field.Value != "" {
			sent = append(sent, s.Blanker.Masked(field.Value))
		}
	}
	d.Field = clip.Runes(s.Blanker.Masked(d.Field), longestLiteral)
	d.Expected, d.Sent = clip.Runes(strings.Join(expected, ", "), longestLiteral), clip.Runes(strings.Join(sent, ", "), longestLiteral)
	d.OfTypedValue = len(g.unmet) > 0 && !slices.ContainsFunc(g.unmet, func(t skill.Term) bool {
		return t.Origin != skill.OriginInput || !skill.HasSlot(t.Value) || !s.typed(t.Value)
	})
	d.Accept, d.CanAccept = s.accepting(g)
	return d
}

func expectedWords(term skill.Term, shown skill.Values) string {
	text := shown.Fill(term.Value)
	switch {
	case term.Origin == skill.OriginGenerated:
		return generatedWords[term.Form]
	case term.Blank:
		return "no version, as for a record that is new"
	case term.Origin == skill.OriginRecord:
		return "the record's own value"
	case term.Digest != "":
		return "the taught value, which is kept hidden"
	case term.Form == skill.AsChoice:
		return "the value of “" + text + "”"
	case term.Form == skill.AsTick:
		return "the box's value for " + text
	case term.Form == skill.AsFile:
		return "the file " + text
	case term.Factor != "":
		return text + " × " + term.Factor
	}
	return text
}

// accepting returns the terms that take what was sent as taught. There are none where an input or the record has failed to arrive,
// since the same value would then be sent whatever the task.
func (s Scene) accepting(g *group) (terms []skill.Term, possible bool) {
	followsTask := func(t skill.Term) bool { return t.Origin == skill.OriginInput || t.Origin == skill.OriginRecord }
	isUntouched := func(t skill.Term) bool { return isLeftOut(s, t) }
	if slices.ContainsFunc(g.unmet, followsTask) || slices.ContainsFunc(g.terms, takesMany) || slices.ContainsFunc(g.terms, isUntouched) {
		return nil, false
	}
	terms = slices.Concat(g.met, g.byChance)
	for _, field := range g.left {
		term, isInput := s.wholeInput(field.Value)
		switch {
		case isInput && !isShort(field.Value):
		case len(g.terms) == 0 && isToken(field.Value):
			term = generatedTerm(skill.AsToken)
		default:
			term = s.fixed(field.Value)
		}
		term.Field, term.ByPerson = g.name, true
		terms = append(terms, term)
	}
	return s.screened(terms), true
}
