package observed

// Survey is where a page shows some values, and how its filters stand.
type Survey struct {
	// Ready is set once the document has been parsed. Until then there is nothing else.
	Ready bool
	// Sightings are the texts of each place that may show one of the values, or that was asked for.
	Sightings []Sighting
	// TargetAt is the place of the step's target.
	TargetAt string
	Controls []Control
	// Parts are the digests of the page's headings and dialogs, and of the kind of element that has the focus.
	Parts []string
}

// Sighting is one short text, or what one field holds.
type Sighting struct {
	// At is the digest of its place. The texts of one column of a list share a place.
	At   string
	Text string
	// Row is the whole text of its row, and Rows is the number of rows in its place.
	Row  string
	Rows int
	// Listed is set if it is marked up as a list's row, though it may be the only one.
	Listed bool
	// States are the ARIA states that select its row. Classes are the digests of the classes that no other row has.
	States, Classes []string
	Field, Title    bool
	// Passing is set in suggestions, a menu, a tooltip or a toast.
	Passing bool
	// Nearness is the number of elements that hold both it and the step's target.
	Nearness int
	// InTarget is set if the target holds it, and BesideTarget if its row holds the target.
	InTarget, BesideTarget bool
	// AmongTarget is set if any row of its place holds the target.
	AmongTarget bool
}

// ControlKind is how a control shows what is selected.
type ControlKind string

// The kinds of control.
const (
	// FieldControl is a field, a box or a group of radio buttons.
	FieldControl ControlKind = "field"
	// TabsControl says which of its tabs or links is selected, and ButtonsControl which of its buttons are pressed.
	TabsControl    ControlKind = "tabs"
	ButtonsControl ControlKind = "buttons"
	// StyledControl is a row of links or buttons, of which one only looks different.
	StyledControl ControlKind = "styled"
	// MenuControl is a button that opens a list, and shows what is chosen in it.
	MenuControl ControlKind = "menu"
)

// FormKind is how a form is sent.
type FormKind string

// The kinds of form. A search landmark counts as one that is sent by GET.
const (
	GetForm  FormKind = "get"
	PostForm FormKind = "post"
)

// Control is a field or a row of tabs, which may be a filter.
type Control struct {
	// At is the digest of what tells it from the others.
	At      string
	Name    string
	Kind    ControlKind
	Options []string
	// Chosen is what it holds, or the label of what is selected. Index is that option's position.
	Chosen string
	Index  int
	// Form is how it is sent. It is empty if only a script knows.
	Form FormKind
	// Above is set if it comes before the step's target, and IsTarget if the step works on it.
	Above, IsTarget bool
}
