package contract

import (
	"slices"

	"rote/internal/engine/observed"
)

// Without returns the scene as it would be if the steps of some notes had not been done.
// Where they made the page load again, the notes before them come to speak of the new document, so that a field which came back
// filled is still the one that a step has set.
func (s Scene) Without(dropped func(note int) bool) Scene {
	var kept []Note
	// left is how the last kept step's document stood when a dropped step last saw it.
	var left *observed.Holdings
	for i, note := range s.Notes {
		if dropped(i) {
			if len(kept) > 0 && note.Page.Document == kept[len(kept)-1].Page.Document {
				left = &s.Notes[i].Page
			}
			continue
		}
		if left != nil && left.Document != note.Page.Document {
			reloadOf(*left, note.Page).apply(kept)
		}
		if i+1 < len(s.Notes) {
			note.Until = s.Notes[i+1].At
		}
		kept, left = append(kept, note), nil
	}
	s.Notes = kept
	return s
}

// reload says what the fields of a document have become in the one that took its place.
type reload struct {
	from, to string
	ids      map[observed.ElementID]observed.ElementID
	// values has those that the load itself has changed, such as a token. No step is to be credited with them.
	values map[observed.ElementID][]string
}

// reloadOf pairs fields by their names, and those of one name by their order.
func reloadOf(before, after observed.Holdings) reload {
	r := reload{from: before.Document, to: after.Document, ids: map[observed.ElementID]observed.ElementID{}, values: map[observed.ElementID][]string{}}
	named := map[string][]observed.FormField{}
	for _, field := range after.Controls {
		named[field.Name] = append(named[field.Name], field)
	}
	for _, former := range before.Controls {
		if len(named[former.Name]) == 0 {
			continue
		}
		present := named[former.Name][0]
		named[former.Name] = named[former.Name][1:]
		r.ids[former.ID], r.ids[former.Form] = present.ID, present.Form
		if !slices.Equal(former.Values, present.Values) {
			r.values[former.ID] = present.Values
		}
	}
	return r
}

// apply changes the notes of the former document, and nothing that they share with another scene.
func (r reload) apply(notes []Note) {
	for i := range notes {
		note := &notes[i]
		if note.Page.Document != r.from {
			continue
		}
		note.Page.Document, note.Page.Controls = r.to, slices.Clone(note.Page.Controls)
		for j := range note.Page.Controls {
			field := &note.Page.Controls[j]
			if values, changed := r.values[field.ID]; changed {
				field.Values = values
			}
			field.ID, field.Form = r.id(field.ID), r.id(field.Form)
		}
		note.Row.Element, note.Row.Form = r.id(note.Row.Element), r.id(note.Row.Form)
		note.Row.Controls, note.Row.OtherControls = r.all(note.Row.Controls), r.all(note.Row.OtherControls)
	}
}

func (r reload) id(former observed.ElementID) observed.ElementID {
	if present, known := r.ids[former]; known {
		return present
	}
	return former
}

func (r reload) all(formers []observed.ElementID) (ids []observed.ElementID) {
	for _, former := range formers {
		ids = append(ids, r.id(former))
	}
	return ids
}
