package contract

import (
	"slices"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// Carried is what a request has of the task.
type Carried int

// What a request may carry, from the least to the most.
const (
	Nothing Carried = iota
	// RecordID is an input that only pointed at something, or the id of what it pointed at.
	RecordID
	// Entered is something that a step typed, chose or uploaded.
	Entered
)

// valuesOf returns a request's fields with the parts of its path.
func (s Scene) valuesOf(r observed.Request) []skill.Pair {
	fields := skill.Closed(s.fieldsOf(r, never), never)
	for _, segment := range skill.Segments(r.URL) {
		fields = append(fields, skill.Pair{Name: "/*", Value: segment})
	}
	for _, field := range r.Body {
		if field.Whole != nil {
			fields = append(fields, *field.Whole)
		}
	}
	return slices.DeleteFunc(fields, func(field skill.Pair) bool { return field.Value == "" })
}

// Carries says what a request has of the task.
func (s Scene) Carries(r observed.Request) Carried {
	fields := s.valuesOf(r)
	switch {
	case slices.ContainsFunc(s.unsentEntries(), func(n Note) bool { return s.hasEntryOf(n, fields) }):
		return Entered
	case s.hasSlotValue(r), slices.ContainsFunc(fields, func(field skill.Pair) bool { return s.isRecordsID(field, r) }):
		return RecordID
	}
	return Nothing
}

// unsentEntries returns the notes since the last step that sent a form off. What was entered before that only names a record now.
func (s Scene) unsentEntries() []Note {
	for i := len(s.Notes) - 2; i >= 0; i-- {
		if s.Notes[i].Step.Action.Has(skill.Submits) && !s.Notes[i].Row.Option && (s.Notes[i].Wrote || s.looksUp(i)) {
			return s.Notes[i+1:]
		}
	}
	return s.Notes
}

// CarriesEntryOf reports whether a request has what the step of one of the notes entered.
func (s Scene) CarriesEntryOf(note int, r observed.Request) bool {
	return s.hasEntryOf(s.Notes[note], s.valuesOf(r))
}

func (s Scene) hasEntryOf(n Note, fields []skill.Pair) bool {
	return slices.ContainsFunc(fields, func(field skill.Pair) bool {
		switch {
		case field.File, field.Name == unreadField:
			return n.Step.Action.Has(skill.TakesFile)
		case n.choice() != "" && isRowsOwn(n.Row, field, isShort(field.Value)):
			return true
		case n.entered() == "":
			return false
		}
		return s.hasText(field, n.entered())
	})
}

// hasText reports whether a field has a template's text in any spelling.
func (s Scene) hasText(field skill.Pair, template string) bool {
	text, value := s.Values.Fill(template), field.Value
	if text == "" || isShort(text) && isPath(field.Name) && !sameText(text, value) {
		return false
	}
	for _, relates := range []relation{asItself, asNumber, asDate, asTidied} {
		if _, found := relates(s, template, value); found {
			return true
		}
	}
	return !isShort(text) && (hasPart(value, text) || contains(field.Name, text))
}

func (s Scene) hasSlotValue(r observed.Request) bool {
	return slices.ContainsFunc(s.valuesOf(r), func(field skill.Pair) bool {
		for slot := range s.Values.Slots {
			if !slices.Contains(s.Booleans, slot) && s.hasText(field, skill.SlotTemplate(slot)) {
				return true
			}
		}
		return false
	})
}

// isRecordsID reports whether a field has the id of the step's row, of the page's record, or of what an earlier write has made.
func (s Scene) isRecordsID(field skill.Pair, r observed.Request) bool {
	if !isID(field.Value) {
		return false
	}
	inRow := slices.ContainsFunc(s.Notes, func(n Note) bool {
		return (n.pointsAtRecord() || n.At == s.current().At) && isRowsOwn(n.Row, field, isShort(field.Value) && !isPath(field.Name))
	})
	made := slices.ContainsFunc(s.Requests, func(earlier observed.Request) bool {
		return earlier.At < r.At && earlier.Permit == observed.Write && earlier.Answer != nil &&
			(bag(earlier.Answer.Fields).holds(field.Name, field.Value) || isPath(field.Name) && bag(earlier.Answer.Fields).has(field.Value))
	})
	return inRow || made || slices.Contains(skill.Segments(s.current().From), field.Value) && !isWord(field.Value) && s.namesRecord(s.current().From)
}

// CarriesInputsOf reports whether a request has each input that a learned write had, under whatever names.
func (s Scene) CarriesInputsOf(write skill.Write, r observed.Request) bool {
	fields := s.valuesOf(r)
	for _, term := range termsOf(write) {
		templates := s.templatesOf(term)
		arrived := slices.ContainsFunc(fields, func(field skill.Pair) bool {
			return slices.ContainsFunc(templates, func(template string) bool {
				return s.follows(term, template, field.Value) || s.hasText(field, template)
			})
		})
		if term.Origin == skill.OriginInput && s.typed(templates[0]) && s.Values.Fill(templates[0]) != "" && !arrived {
			return false
		}
	}
	return true
}

// termsOf returns a write's terms or, if it has no contract yet, one for each typed input that it is known to carry.
func termsOf(write skill.Write) (terms []skill.Term) {
	if write.Contract != nil {
		return write.Contract.Terms
	}
	for field, template := range write.Carries {
		terms = append(terms, skill.Term{Field: field, Origin: skill.OriginInput, Value: template})
	}
	return terms
}

// RowHas reports whether a part of a path is the own value of a row that an input pointed at.
func (s Scene) RowHas(segment string) bool {
	return slices.ContainsFunc(s.Notes, func(n Note) bool {
		return n.pointsAtRecord() && isRowsOwn(n.Row, skill.Pair{Value: segment}, false)
	})
}
