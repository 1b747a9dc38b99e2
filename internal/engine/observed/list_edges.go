package observed

// ListEdges says where a list goes on right beside the row of a step's target.
type ListEdges struct {
	// Scrolled is set if only scrolling brings more rows, and the row has been scrolled to.
	Scrolled bool
	Sides    []ListSide

	// The rest is set only if there are sides. Address is that of the list's document.
	Address string
	Place   ListPlace
	// Rows has the first words of each row.
	Rows []string
	// Sorted is set if the rows are in the order of the text by which the target was found.
	Sorted bool
}

// ListSide is the page before or after the one that a list shows.
type ListSide struct {
	Onward bool
	// Address is empty if only a script turns the page.
	Address string
}

// ListPlace finds a list again on another load of its page.
type ListPlace struct {
	Kind  string `json:"kind"`
	Index int    `json:"index"`
}

// ListPage is one page of a list.
type ListPage struct {
	// Rows is as in ListEdges. It is empty if the page does not show the list.
	Rows []string
	// Matches is the number of rows that the step's target fits.
	Matches int
}
