package contract

import (
	"slices"
	"strings"

	"rote/internal/model/skill"
)

// A row's field may have the record's key in its name, as drop[kberg] has in the row of Kim Berg.
// A contract knows it as drop[{{slot:1}}], by the input that picks the row.

// fieldName returns the form name of the element that an input picked, or "".
func (n Note) fieldName() string {
	at := slices.IndexFunc(n.Row.Self, func(attribute skill.Pair) bool { return attribute.Name == "name" })
	if at < 0 || !n.pointsAtRecord() || !n.Step.Action.Has(skill.SetsField|skill.Clicks) {
		return ""
	}
	return n.Row.Self[at].Value
}

// rowSlot returns the template of the first input that picks a step's row.
func (n Note) rowSlot() string {
	slots := skill.Step{Value: strings.Join(Pointing(n.Step), " ")}.Slots()
	if len(slots) == 0 {
		return ""
	}
	return skill.SlotTemplate(slots[0])
}

// nameWithRow returns a field's name with its row's input in place of the record's key, or "" if it has no such key.
func (s Scene) nameWithRow(name string) string {
	for _, n := range s.Notes {
		if n.fieldName() != name || n.rowSlot() == "" {
			continue
		}
		for _, own := range n.Row.Own {
			before, after, found := strings.Cut(name, own.Value)
			isKey := found && before != "" && !isShort(own.Value) && !isInteger(own.Value)
			isCommon := slices.ContainsFunc(n.Row.Others, func(other []skill.Pair) bool { return bag(other).has(own.Value) })
			if isKey && !isCommon && standsApart(before, after) {
				return s.storableName(before + n.rowSlot() + after)
			}
		}
	}
	return ""
}

// standsApart reports whether marks divide a key from the rest of a name.
func standsApart(before, after string) bool {
	const marks = "[]_-.:$"
	return strings.ContainsAny(before[len(before)-1:], marks) && (after == "" || strings.ContainsAny(after[:1], marks))
}

// rowFieldIn returns the name under which a contract has the field that an input picked in this run, or "".
func (s Scene) rowFieldIn(terms []skill.Term, name string) string {
	for _, n := range s.Notes {
		if n.fieldName() != name || n.rowSlot() == "" {
			continue
		}
		for _, term := range terms {
			before, after, found := strings.Cut(term.Field, n.rowSlot())
			if plain := s.plainName(name); found && before != "" && strings.HasPrefix(plain, before) && strings.HasSuffix(plain, after) {
				return term.Field
			}
		}
	}
	return ""
}
