package observed

import "rote/internal/model/skill"

// TextKind is the part that a text plays on a page.
type TextKind string

// The kinds of text. Plain text has none.
const (
	// NoticeText and AlertText stand in a live region, by their ARIA role.
	NoticeText TextKind = "notice"
	AlertText  TextKind = "alert"
	// BoxText is a sentence in a small box of its own, which is how a page without roles draws a message.
	BoxText     TextKind = "box"
	HeadingText TextKind = "heading"
	// LabelText names a field or a value, and ValueText is such a value.
	LabelText TextKind = "label"
	ValueText TextKind = "value"
	// RowText stands in one of several rows, items or cards.
	RowText     TextKind = "row"
	ControlText TextKind = "control"
)

// Text is one visible text.
type Text struct {
	Text string
	Kind TextKind
	// Place is a digest of where it stands in the markup. The cells of one column share a place, in any run.
	Place uint32
	// Row numbers the row that it stands in, from 1 and within one snapshot. It is 0 outside any.
	Row int
	// Dated is set if the page marks it as telling a time, which it may do in words.
	Dated bool
}

// IsNotice reports whether the text stands in a status line or an alert.
func (t Text) IsNotice() bool { return t.Kind == NoticeText || t.Kind == AlertText }

// ShownField is a visible field, without its value.
type ShownField struct {
	// Key is a digest of its name.
	Key uint32
	// Filled is set if it holds text, Preset if it came with some, and Edited if it holds other text than it came with.
	Filled, Preset, Edited bool
	// Options is a digest of what a list to choose from offers. Chosen numbers its chosen option from 1, and is 1 for a box that is ticked.
	Options uint32
	Chosen  int
}

// Timers counts what a page has set going and has yet to finish.
type Timers struct {
	// Short timers are of up to two seconds, and Long ones of up to five.
	Short int `json:"short"`
	Long  int `json:"long"`
	// Repeating are the intervals of up to five seconds.
	Repeating int `json:"repeating"`
	// SlowestMS is the period of the slowest such interval, whenever it was set.
	SlowestMS int `json:"slowestMS"`
}

// Snapshot is what a page shows at one moment.
type Snapshot struct {
	URL, Title string
	// Ready is set once the document has been parsed.
	Ready bool
	// Busy is set while the page marks a part of itself as updating.
	Busy bool
	// Animating is set while an animation runs that will end, and Reloads if the page is about to load itself again.
	Animating, Reloads bool
	// Mutations counts the document's changes.
	Mutations int
	Texts     []Text
	Fields    []ShownField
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
	// Looks are how a control is drawn, and the words beside it.
	Looks []string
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
