package listing

import (
	"math"
	"slices"

	"rote/internal/engine/observed"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// How far a search for one row goes in all, and how far it goes on past that row to see that there is no second one.
const (
	SearchPages = 50
	SearchRows  = 5000
	pagesPast   = 10
	rowsPast    = 300
)

// Spot is where a row lies: on which page, counted from the one where the search began, and where on that page.
type Spot struct {
	Page int
	observed.MeantRow
}

// isSeenAgainAs reports whether a row of a later view is this one. Views overlap, and rows move when a page measures the heights that it had guessed.
func (s Spot) isSeenAgainAs(later Spot, extent observed.Extent) bool {
	agree := func(a, b string) bool { return a == b || a == "" || b == "" }
	moved := math.Abs(s.Top - later.Top)
	switch {
	case s.Page != later.Page:
		return false
	case moved < extent.Line/2:
		return true
	}
	return moved < 2*extent.View && s.Words == later.Words && agree(s.Above, later.Above) && agree(s.Below, later.Below)
}

// Search is the tally of a look through a list for the row that a value names. Its zero value has seen nothing.
type Search struct {
	// Found is the first such row, and Twin is set once there has been another.
	Found *Spot
	Twin  bool

	// rows has the most that each page has shown. loads counts the pages, and each time that one grew.
	rows  map[int]int
	loads int
	// rowsAtFound and loadsAtFound are the counts when the row was found.
	rowsAtFound, loadsAtFound int
}

// Loaded counts a page, or more rows on the same page.
func (s *Search) Loaded() { s.loads++ }

// Saw takes in one view of a page: how many rows that page has shown so far, and those in view that the value names.
func (s *Search) Saw(page, rows int, meant []observed.MeantRow, extent observed.Extent) {
	if s.rows == nil {
		s.rows = map[int]int{}
	}
	s.rows[page] = max(s.rows[page], rows)
	if len(meant) == 0 {
		return
	}
	spot := Spot{Page: page, MeantRow: meant[0]}
	if s.Found == nil {
		s.Found, s.rowsAtFound, s.loadsAtFound = &spot, s.Rows(), s.loads
	}
	s.Twin = s.Twin || len(meant) > 1 || !s.Found.isSeenAgainAs(spot, extent)
}

// Rows counts those that have been looked at.
func (s *Search) Rows() (count int) {
	for _, rows := range s.rows {
		count += rows
	}
	return count
}

// WantsRows reports whether to scroll on within a page.
func (s *Search) WantsRows() bool {
	if s.Found != nil {
		return !s.Twin && s.Rows()-s.rowsAtFound < rowsPast
	}
	return s.Rows() < SearchRows
}

// WantsPage reports whether to ask the list for another page.
func (s *Search) WantsPage() bool {
	if s.Found != nil {
		return s.WantsRows() && s.loads-s.loadsAtFound < pagesPast
	}
	return s.WantsRows() && s.loads < SearchPages
}

// Lacks reports whether no row of a list mentions a value. If the list has the column, only that one counts.
func Lacks(list observed.Reading, column, value string) bool {
	texts := slices.Clone(list.Items)
	at := slices.Index(list.Columns, column)
	for _, cells := range list.Rows {
		if column != "" && at >= 0 && at < len(cells) {
			cells = cells[at : at+1]
		}
		texts = append(texts, cells...)
	}
	return !slices.ContainsFunc(texts, func(text string) bool { return skill.ContainsWhole(text, value) })
}

// Words says how far the search went, as in "120 rows on 5 pages".
func (s *Search) Words() say.Text {
	if len(s.rows) > 1 {
		return say.Textf("%d rows on %d pages", s.Rows(), len(s.rows))
	}
	return say.Textf("%d rows", s.Rows())
}
