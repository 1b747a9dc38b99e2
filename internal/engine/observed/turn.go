package observed

// Turn is Rote's way through a list's pages to a row.
type Turn struct {
	// From and To are the tab's address before and after.
	From, To string
	// Pages is how far on the row's page is, and Rows how many rows a page has.
	Pages, Rows int
	// Counters are the names of the numbers that were sent to ask for pages.
	Counters []string
}

// MeantRow is a drawn row that a target means.
type MeantRow struct {
	// Top is as in Extent.
	Top float64
	// Words are the row's own. Above and Below are those of its neighbours, or "" where none is drawn.
	Words, Above, Below string
}
