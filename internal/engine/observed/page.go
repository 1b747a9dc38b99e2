package observed

import "rote/internal/model/skill"

// TextKind is the part that a text plays on a page.
type TextKind string

// The kinds of text. Plain text has none.
const (
	NoticeText  TextKind = "notice"
	AlertText   TextKind = "alert"
	ErrorText   TextKind = "error"
	HeadingText TextKind = "heading"
	RowText     TextKind = "row"
	ControlText TextKind = "control"
)

// Text is one visible text.
type Text struct {
	Text string
	Kind TextKind
}

// IsNotice reports whether the text stands in a status line, a toast, an alert or an error box.
func (t Text) IsNotice() bool {
	return t.Kind == NoticeText || t.Kind == AlertText || t.Kind == ErrorText
}

// Snapshot is what a page shows at one moment.
type Snapshot struct {
	URL, Title string
	// Ready is set once the document has been parsed.
	Ready bool
	// Busy is set while the page marks a part of itself as updating.
	Busy bool
	// Mutations counts the document's changes.
	Mutations int
	Texts     []Text
	// Password is set if the page asks for one, and Guest if it offers any way to sign in.
	Password, Guest bool
	// Invalid lists the fields that the page has marked as wrong.
	Invalid []InvalidField
}

// InvalidField is a field that the page has marked as wrong.
type InvalidField struct {
	Name, Message string
	Empty         bool
}

// Status is an element's present state.
type Status struct {
	Gone, Hidden, Focused bool
	Value                 string
	Field                 skill.Field
	// Boxes has what the field and the short ones after it hold, if it may be one of a code's boxes.
	Boxes []string
	// Chosen has the labels of a <select>'s chosen options.
	Chosen []string
	// Toggle is "true" or "false" for an element that is checked, pressed or selected, and otherwise empty.
	Toggle string
	Radio  bool
	// Unfolded is set for the control of a part that can be folded away, while that part is open.
	Unfolded bool
	// Downloads is set for a link that says that it saves a file.
	Downloads bool
	// Concealed is set for a field that shows dots.
	Concealed bool
	// SignsIn is set for a one-line field in a form that asks for a password.
	SignsIn, SingleLine bool
	// Origin is that of the element's document.
	Origin string
	// Asks is the text of the dialog that the element answers.
	Asks string
	// Around is the text of any dialog around the element, also of one that has fields or is too long to be only a question.
	Around string
}
