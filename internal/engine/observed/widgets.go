package observed

// Offer is how a field stands to one option of its list.
type Offer struct {
	// Gone is set if the field has left the page.
	Gone bool
	// Count is how many options say exactly the label, and Exact is set if the option that was asked about is one of them.
	Count int
	Exact bool
	// Selected is "true" or "false" if the option says whether it is chosen.
	Selected string
	// Several is set if the field says that it takes several options, and Open while its list is shown.
	Several, Open bool
	// Chosen are the texts that the field shows, and Typed is what the inputs in or beside it hold.
	Chosen, Typed []string
}

// Month is one month of a calendar, as the page words it.
type Month struct {
	// Caption is the text above its days, and Labels are what the markup says of its 15th.
	Caption string
	Labels  []string
	// Pointed is the day that was asked about, or 0.
	Pointed int
}

// Move is a key or an arrow that changes a widget's value by some amount.
type Move struct {
	Name string
	// Leans is -1 or 1 if it seems to lower or to raise the value.
	Leans int
}
