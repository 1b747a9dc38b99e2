package contract

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// Marks returns the contract of a request that is no required write. It has only the words that tell the call from others at its address.
func Marks(s Scene, r observed.Request) *skill.Contract {
	const mostMarks, longestMark = 8, 60
	terms := []skill.Term{}
	for _, field := range s.fieldsOf(r, never) {
		isOuter := strings.Count(strings.TrimPrefix(field.Name, "[]."), ".") == 0 && !strings.Contains(strings.TrimPrefix(field.Name, "[]."), "[")
		isVerb := isWord(field.Value) && isDistinctive(field.Value) && !strings.Contains(field.Value, " ") || isPath(field.Value) && !s.wasVisited(field.Value)
		if !isOuter || !isVerb || len(field.Value) > longestMark || len(terms) == mostMarks || !s.Blanker.MayStore(field.Value) || s.Blanker.IsPieceOfSecret(field.Value) || s.followsTask(field) {
			continue
		}
		term := skill.Term{Field: s.plainName(field.Name), Origin: skill.OriginFixed, Value: field.Value}
		if isPath(field.Value) {
			term.Value, term.Form = withoutIDs(field.Value), skill.AsAddress
		}
		terms = append(terms, term)
	}
	return &skill.Contract{Terms: terms, OnlyMarks: true}
}

// followsTask reports whether a field holds an input, or anything that a form or a row may hold otherwise next time.
func (s Scene) followsTask(field skill.Pair) bool {
	inForm := slices.ContainsFunc(controlsNamed(s.current().Page, field.Name), func(c observed.FormField) bool { return !c.Hidden && holdsValue(c, field.Value) })
	return inForm || s.RowHas(field.Value) || slices.ContainsFunc(s.inputs(), func(template string) bool { return s.hasText(field, template) })
}

// HasMarks reports whether a request has the words of a learned one that is no required write.
func HasMarks(s Scene, learned skill.Write, r observed.Request) bool {
	fields := s.fieldsOf(r, never)
	return !slices.ContainsFunc(termsOf(learned), func(mark skill.Term) bool {
		return mark.Origin == skill.OriginFixed && !slices.ContainsFunc(fields, func(field skill.Pair) bool {
			return s.plainName(field.Name) == mark.Field && s.isFixedValue(mark, field.Value)
		})
	})
}

// Outgrows reports whether a request at the address of a learned one, which has no marks, plainly is another call:
// a step has set it off, and it has what was entered under a name that the learned one lacks.
func Outgrows(s Scene, learned skill.Write, r observed.Request) bool {
	if learned.Contract == nil || len(learned.Contract.Terms) > 0 || r.Kind != observed.Data || r.FromTimer || r.Polling {
		return false
	}
	added := observed.Request{Request: skill.Request{Body: slices.DeleteFunc(slices.Clone(r.Body), func(field skill.Pair) bool {
		return slices.ContainsFunc(learned.Fields, func(name string) bool { return outerName(name) == outerName(field.Name) })
	})}}
	return s.Carries(added) == Entered
}

func outerName(field string) string {
	name, _, _ := strings.Cut(strings.ReplaceAll(strings.TrimPrefix(field, "[]."), "[", "."), ".")
	return name
}

// TellsApart reports whether a request's marks include one that a write does not have, so that it cannot be that write gone wrong.
func TellsApart(marked, write skill.Write) bool {
	return write.Contract != nil && slices.ContainsFunc(termsOf(marked), func(mark skill.Term) bool {
		return mark.Origin == skill.OriginFixed && !slices.ContainsFunc(write.Contract.Terms, func(t skill.Term) bool {
			return t.Field == mark.Field && (t.Origin != skill.OriginFixed || t.Value == mark.Value)
		})
	})
}

// Signature is what a request has in common with its repeats, whatever values they carry.
func Signature(s Scene, r observed.Request) string {
	outerNames := map[string]bool{}
	for _, field := range r.Body {
		outerNames[outerName(field.Name)] = true
	}
	path := s.Blanker.Path(r.URL, "").Pattern
	return fmt.Sprint(r.Method, skill.HostOf(r.URL), path, r.Operation(), slices.Sorted(maps.Keys(outerNames)), Marks(s, r).Terms)
}
