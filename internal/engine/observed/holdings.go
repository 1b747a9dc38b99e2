package observed

import "rote/internal/model/skill"

// ElementID tells an element from every other of a run, in any frame and document. The zero value is no element.
type ElementID struct {
	Document string
	Handle   int
}

// FormField is a field of a form.
type FormField struct {
	ID ElementID
	// Form is the form or dialog around it. Its Handle is 0 if there is none.
	Form ElementID
	// Name is its form name, or else its id.
	Name string
	// Values are what it would send. A box that is not ticked has none.
	Values []string
	// Ticks is set for a box, and Types for a field of text.
	Hidden, Ticks, Types, Visible bool
	// Named is set if it has a form name, without which no form sends it.
	Named bool
}

// The names of a page's values that are not those of attributes.
const (
	PageText    = "<text>"
	PageScript  = "<script>"
	PageAddress = "<address>"
)

// Holdings are the values on a page that a write may send.
type Holdings struct {
	// Document tells the tab's document from those before it.
	Document string
	Controls []FormField
	// Values are its address, attributes, texts and scripts, if they were asked for.
	Values []skill.Pair
}

// Row has the values of the row, card or option that a step acts on.
type Row struct {
	// Element is the step's own, and Form is as in FormField.
	Element, Form ElementID
	// Option is set if the element is one to choose, and not one that opens something.
	Option bool
	// Ticked is what the element sends once it is ticked, if it is a form's box.
	Ticked string
	// Self are the attributes of the element and of its form, which say what it does.
	Self []skill.Pair
	// Own are the row's values, and Others are those of some rows like it.
	Own    []skill.Pair
	Others [][]skill.Pair
	// Controls are the row's fields, and OtherControls those of the rows beside it.
	Controls, OtherControls []ElementID
}
