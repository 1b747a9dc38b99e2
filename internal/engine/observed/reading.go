package observed

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Reading is what an element says.
type Reading struct {
	Gone, TooLarge bool
	// Busy is set if the page marks the element as still updating, and AwaitsMore if it does so just under the list.
	Busy, AwaitsMore bool
	Table, List      bool
	// Text is, for a table, any message that stands in place of its rows.
	Text    string
	Items   []string
	Columns []string
	// LowestHeaders has all the text of the last row of headers, by which a stored skill may know a column.
	LowestHeaders []string
	Rows          [][]string

	// Item is the kind of element that each of Items is, if no markup makes them a list.
	Item string
	// Repeats is set for a text that is made of things that are built alike, such as cards.
	Repeats bool
	// CutShort is set for a text that breaks off at a button that would show the rest.
	CutShort bool
	// PartlyDrawn is set if empty room stands for some of the rows, or for some lines of the text. TextLines are then those that are drawn.
	PartlyDrawn bool
	TextLines   []string
	// Lines has an entry for each of Rows, Items or TextLines.
	Lines  []Line
	Extent Extent
	// Titles are the headings over a list that is read to its end, without the figures that count its pages.
	Titles []string
	// Sequel is nil if nothing says that the list goes on.
	Sequel *Sequel
}

// Line is what is known of a row besides its words.
type Line struct {
	// Identity is the row's own address or key, if it has one.
	Identity string
	// Foot is set for a row under the records, such as their total.
	Foot  bool
	Links []Link
	// Top and Bottom are as in Extent, and Handle is the same for as long as the row's element is. They are set if the list is partly drawn, or if they were asked for.
	Top, Bottom float64
	Handle      int
}

// Link is an address in a row. Its column is -1 if the whole row is the link.
type Link struct {
	Column  int
	Address string
}

// Extent is the room that a list takes in the pane that scrolls it, in pixels from the top of that pane's content.
type Extent struct {
	Top, Bottom float64
	// Slack is the part at the bottom that may be only padding, as in an editor that scrolls past its last line.
	Slack float64
	// Scrolled is where the view begins, and View is its height. Line is that of a usual row.
	Scrolled, View, Line float64
	// AtEnd is set if the pane scrolls no further.
	AtEnd bool
}

// Sequel is a sign that a list goes on.
type Sequel struct {
	// Sure is unset if the sign could mean something else, as a lone button under the list could.
	Sure bool
	// Counted is set if the page says in figures that rows are missing.
	Counted bool
	// Handle and Label are those of the control that leads on. Without one, only scrolling can bring the rest.
	Handle int
	Label  string
	// Posts is the path to which the control sends its form, if it is surely a pager that works in that way.
	Posts string
}

// HasRows reports whether it is a table or a list, however many rows it has.
func (r Reading) HasRows() bool { return r.Table || r.List }

// IsEmptyList reports whether it is a table or a list without a row.
func (r Reading) IsEmptyList() bool { return r.HasRows() && len(r.Rows)+len(r.Items) == 0 }

// GoesOnSurely reports whether the list certainly has more rows.
func (r Reading) GoesOnSurely() bool { return r.Sequel != nil && r.Sequel.Sure }

// SameTitles reports whether two pages are headed as parts of one list. A later page may add words, as in "Orders, page 2".
func (r Reading) SameTitles(other Reading) bool {
	return slices.EqualFunc(r.Titles, other.Titles, func(a, b string) bool { return continues(a, b) || continues(b, a) })
}

// continues reports whether a title is another, or that one with more words after it.
func continues(title, start string) bool {
	rest, found := strings.CutPrefix(title, start)
	next, _ := utf8.DecodeRuneInString(rest)
	return found && !unicode.IsLetter(next) && !unicode.IsDigit(next)
}

var trailingOff = regexp.MustCompile(`^(?:[^\s\d]+\s+){0,3}[^\s\d]{0,24}\s?(?:…|\.\.\.|・・・)$`)

// TrailsOff reports whether a text is a few words and an ellipsis. That is how a page in any language says that it is still at work.
func TrailsOff(text string) bool { return trailingOff.MatchString(text) }
