package contract

import (
	"slices"
	"strings"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// recordData returns the data of the records that the inputs name, wherever the page got it, and all that it fetched after a moment.
func (s Scene) recordData(after observed.Moment) (data bag) {
	for _, r := range s.Requests {
		switch {
		case r.Answer == nil || r.At > s.current().At:
		case r.At > after:
			data = append(data, r.Answer.Fields...)
		default:
			for _, input := range recordNames(s) {
				data = append(data, recordsNaming(r.Answer.Fields, input)...)
			}
		}
	}
	for _, pair := range s.current().Page.Values {
		if pair.Name != observed.PageScript {
			continue
		}
		for _, input := range recordNames(s) {
			data = append(data, literalsNaming(pair.Value, input)...)
		}
	}
	return data
}

// recordNames returns the values that may name a record. A box's state names none, and nor does a long text.
func recordNames(s Scene) []string {
	return slices.DeleteFunc(s.traced().Slots, func(value string) bool { return value == "" || len(value) > 4*skill.MaxSlotLength })
}

// entries returns only what the page's data says of the records that the inputs name. That is so little that even a short id stands out in it.
func (s Scene) entries() (data bag) {
	s.Values.Slots = slices.DeleteFunc(s.traced().Slots, isShort)
	s.Booleans = nil
	inList := func(field skill.Pair) bool { return strings.Contains(field.Name, "[]") }
	for _, r := range s.Requests {
		if r.Answer != nil && r.At <= s.current().At && !slices.ContainsFunc(r.Answer.Fields, inList) && s.hasSlotValue(r) {
			data = append(data, r.Answer.Fields...)
		}
	}
	return append(data, s.recordData(s.current().At)...)
}

// answersBefore returns what the site has answered to the present step before a request, which may have given that one its ids.
func (s Scene) answersBefore(r observed.Request) (data bag) {
	for _, earlier := range s.Requests {
		if earlier.At > s.current().At && earlier.At < r.At && earlier.Answer != nil {
			data = append(data, earlier.Answer.Fields...)
		}
	}
	return data
}

// recordsNaming returns the members of an answer's lists that have a value, or the whole answer if it has that value outside any list.
func recordsNaming(fields []skill.Pair, value string) (records []skill.Pair) {
	const mostRecords = 5
	found := 0
	for at, field := range fields {
		if value == "" || !sameText(field.Value, value) {
			continue
		}
		end := strings.LastIndex(field.Name, "[].")
		if end < 0 {
			return fields
		}
		records = append(records, memberAt(fields, at, field.Name[:end+len("[].")])...)
		if found++; found == mostRecords {
			break
		}
	}
	return records
}

// memberAt returns the fields of one member of a list. Each member begins with the same field as the first one does.
func memberAt(fields []skill.Pair, at int, list string) []skill.Pair {
	first := fields[slices.IndexFunc(fields, func(p skill.Pair) bool { return strings.HasPrefix(p.Name, list) })].Name
	from, to := at, at+1
	for fields[from].Name != first && from > 0 && strings.HasPrefix(fields[from-1].Name, list) {
		from--
	}
	for to < len(fields) && fields[to].Name != first && strings.HasPrefix(fields[to].Name, list) {
		to++
	}
	return fields[from:to]
}

// literalsNaming returns the smallest objects and arrays of a script that quote a value.
func literalsNaming(script, value string) (literals []skill.Pair) {
	const longest = 2000
	for at := range occurrences(script, value) {
		if at == 0 || !strings.ContainsRune("\"'`", rune(script[at-1])) {
			continue
		}
		from, to := bracketFrom(script, at, -1, longest), bracketFrom(script, at, 1, longest)
		if from >= 0 && to >= 0 {
			literals = append(literals, skill.Pair{Name: observed.PageScript, Value: script[from : to+1]})
		}
	}
	return literals
}

// bracketFrom returns the place of the bracket that encloses another place on one side, or -1.
func bracketFrom(script string, at, direction, farthest int) int {
	deeper, outer := "[{", "]}"
	if direction < 0 {
		deeper, outer = outer, deeper
	}
	for i, depth := at, 0; i >= 0 && i < len(script) && (i-at)*direction < farthest; i += direction {
		switch {
		case strings.IndexByte(deeper, script[i]) >= 0:
			depth++
		case strings.IndexByte(outer, script[i]) < 0:
		case depth == 0:
			return i
		default:
			depth--
		}
	}
	return -1
}
