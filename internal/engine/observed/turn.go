package observed

// Turn is the tab's address before and after Rote looked through a list's pages for a row.
type Turn struct{ From, To string }

// MeantRow is a drawn row that a target means.
type MeantRow struct {
	// Top is as in Extent.
	Top float64
	// Words are the row's own. Above and Below are those of its neighbours, or "" where none is drawn.
	Words, Above, Below string
}
