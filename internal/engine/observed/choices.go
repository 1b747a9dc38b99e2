package observed

// Choices is a list or a group of radio buttons, of which a step chooses one.
type Choices struct {
	// Options are in the page's order. There are none unless the page shows them all.
	Options []ListedOption
	Radio   bool
	// Key is as in ShownField, for a <select>.
	Key uint32
}

// ListedOption is one of them.
type ListedOption struct {
	Label string
	// NoValue is set if a form would send nothing for it.
	NoValue, Disabled bool
}
