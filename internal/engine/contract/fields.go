package contract

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"rote/internal/engine/observed"
	"rote/internal/format/payload"
	"rote/internal/model/skill"
)

// unreadField stands for the part of a body that could not be read.
const unreadField = "(unread)"

// fieldsOf returns a request's query and body. A text that is JSON stays opened unless keepsWhole says otherwise.
func (s Scene) fieldsOf(r observed.Request, keepsWhole func(skill.Pair) bool) []skill.Pair {
	var all []skill.Pair
	for _, pair := range payload.Query(r.URL).Pairs {
		pair.Name = "?" + pair.Name
		if pair.Whole != nil {
			pair.Whole = &skill.Pair{Name: "?" + pair.Whole.Name, Value: pair.Whole.Value}
		}
		all = append(all, pair)
	}
	all = skill.Closed(append(all, r.Body...), keepsWhole)
	all = slices.DeleteFunc(all, func(field skill.Pair) bool { return s.Blanker.IsPieceOfSecret(strings.TrimPrefix(field.Name, "?")) })
	for i, field := range all {
		switch {
		case !field.File || field.Value != "":
		case field.Name == payload.BodyName:
			all[i].Value = "(a file)"
		default: // a field for a file, which was left empty
			all[i].File = false
		}
	}
	if r.Unread {
		all = append(all, skill.Pair{Name: unreadField, Value: "the rest of a body that is too large to read"})
	}
	return all
}

func never(skill.Pair) bool { return false }

var numberInName = regexp.MustCompile(`(^|\PL)(?:[0-9a-f]{8}(?:-?[0-9a-f]{4}){2,}[0-9a-f]*|\d+)`)

// plainName is the name by which a contract knows a field: with # for each id or index, and nothing sensitive.
func (s Scene) plainName(name string) string { return s.storableName(skill.Inert(name)) }

// nameWithInputs is plainName with a slot for each input in it, as in drop[kim] or drop_kim.
func (s Scene) nameWithInputs(name string) string {
	blank := func(text string) string {
		return s.Blanker.Among(text, func(input string) bool { return len(input) > 1 })
	}
	if template := blank(name); skill.HasSlot(template) || len(skill.References(template)) > 0 {
		return s.storableName(template)
	}
	parts := strings.Split(name, "_")
	for i, part := range parts {
		parts[i] = blank(part)
	}
	return s.storableName(strings.Join(parts, "_"))
}

func (s Scene) storableName(template string) string {
	const longest = 120
	template = skill.MapLiterals(template, func(literal string) string { return numberInName.ReplaceAllString(literal, "${1}#") })
	if len(template) > longest || !s.Blanker.MayStore(template) || len(skill.References(template)) > 0 {
		return "*"
	}
	return template
}

// nameIn returns the name under which a contract has a field, or would have it.
func (s Scene) nameIn(terms []skill.Term, name string) string {
	if blanked := s.nameWithInputs(name); skill.HasSlot(blanked) && hasField(terms, blanked) {
		return blanked
	}
	return cmp.Or(s.rowFieldIn(terms, name), s.plainName(name))
}

func hasField(terms []skill.Term, field string) bool {
	return slices.ContainsFunc(terms, func(t skill.Term) bool { return t.Field == field })
}

func isPath(field string) bool { return strings.HasPrefix(field, "/") }
