package skill

import (
	"slices"

	"rote/internal/model/say"
)

// Subject is how the page showed, before a step, which record, rows or filter the step was about. A replay waits for the same.
// The page's own words and markup are kept only as short digests, so that nothing of a record is stored.
type Subject struct {
	// Places are where the page had come to show an input.
	Places []Place `json:"places,omitempty"`
	// Echoes are the digests of the other places that showed one. None of them can stand in for a place that has moved.
	Echoes []string `json:"echoes,omitempty"`
	// Narrowed are the lists that had only rows which held an input.
	Narrowed []Narrowed `json:"narrowed,omitempty"`
	// Filters are the filters and tabs above what a read step read.
	Filters []Filter `json:"filters,omitempty"`
	// Start is the digest of the start address under which the filters stood so.
	Start string `json:"start,omitempty"`
	// Parts are the digests of the headings, dialogs and focus that the previous step had brought up for a key.
	Parts []string `json:"parts,omitempty"`
}

// Place is where a page showed an input.
type Place struct {
	// Value is the input's slot, as a template.
	Value string `json:"value"`
	// At is the digest of the element's kind, surroundings and label.
	At string `json:"at"`
	// Before and After are what stood beside the value in the same text.
	Before Side `json:"before,omitzero"`
	After  Side `json:"after,omitzero"`
	// Mark is the digest of what marked the value's row as the selected one, if the place is in a list.
	Mark string `json:"mark,omitempty"`
	// Picked is set if a step pointed at the value. Otherwise it was only typed, and the site chose what it meant.
	Picked bool `json:"picked,omitempty"`
	// Minor is set if the place may have held the value by chance, or only repeated it. A replay waits for it and does not insist on it.
	Minor bool `json:"minor,omitempty"`
}

// Side is what adjoins a value in a text. It is empty at the text's edge.
type Side struct {
	// Joint has the spaces and punctuation up to the next word, and Word is that word's digest.
	Joint string `json:"joint,omitempty"`
	Word  string `json:"word,omitempty"`
}

// Narrowed is a list of which every row held an input.
type Narrowed struct {
	// Value and Picked are as in Place.
	Value  string `json:"value"`
	Picked bool   `json:"picked,omitempty"`
	// At is the place of the rows' text. It is empty for the list that the step reads.
	At string `json:"at,omitempty"`
}

// Filter is a field or a row of tabs, with what was selected in it.
type Filter struct {
	// At and Chosen are the digests of the control and of what it was set to. Index is that option's position.
	At     string `json:"at"`
	Chosen string `json:"chosen"`
	Index  int    `json:"index,omitempty"`
	// Date is set if it was set to a date or a period, which may move on: YYYY-MM-DD, YYYY-MM, YYYY, or 0 for a month without a year.
	Date string `json:"date,omitempty"`
	// Doubtful is set if the control may be a field of the record at the start address, and no filter.
	Doubtful bool `json:"doubtful,omitempty"`
}

// Slot returns the slot, counted from 0, that a place's or a list's Value stands for. An edit may have left it without one.
func Slot(value string) (slot int, ok bool) {
	slots := slotsIn(value)
	if len(slots) != 1 || slots[0] < 0 || value != SlotTemplate(slots[0]) {
		return 0, false
	}
	return slots[0], true
}

// SlotTemplate returns the template that stands for a slot, counted from 0, and nothing else.
func SlotTemplate(slot int) string { return slotPlaceholder(slot, "") }

// mapValues returns a copy with each template changed, and without the places and lists that no longer stand for an input.
func (s *Subject) mapValues(change func(string) string) *Subject {
	if s == nil {
		return nil
	}
	c := *s
	c.Places, c.Narrowed = nil, nil
	follow := func(value *string) bool {
		*value = change(*value)
		_, isInput := Slot(*value)
		return isInput
	}
	for _, place := range s.Places {
		if follow(&place.Value) {
			c.Places = append(c.Places, place)
		}
	}
	for _, list := range s.Narrowed {
		if follow(&list.Value) {
			c.Narrowed = append(c.Narrowed, list)
		}
	}
	return &c
}

// withSubjectOf returns an effect with the subject of another take of its step, and whether that is another one.
func (e *Effect) withSubjectOf(take *Effect) (moved *Effect, differs bool) {
	if e == nil || take == nil || e.Subject == nil || take.Subject == nil {
		return e, false
	}
	moved = new(*e)
	moved.Subject = take.Subject
	return moved, !slices.Equal(e.Subject.Places, take.Subject.Places) || !slices.Equal(e.Subject.Filters, take.Subject.Filters)
}

// words says what a replay requires of the page.
func (s *Subject) words(values Values) []say.Text {
	if s == nil {
		return nil
	}
	var checks []say.Text
	var said []string
	for _, place := range s.Places {
		if !place.Minor && !slices.Contains(said, place.Value) {
			said = append(said, place.Value)
			checks = append(checks, say.Textf("the page is about %s", quote(values.Fill(place.Value))))
		}
	}
	for _, list := range s.Narrowed {
		checks = append(checks, say.Textf("the list is narrowed to %s", quote(values.Fill(list.Value))))
	}
	if len(s.Filters) > 0 {
		checks = append(checks, say.Textf("the filters and tabs above it are as taught"))
	}
	return checks
}
