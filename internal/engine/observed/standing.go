package observed

// Standing is how a card stands to the destination of a drag.
type Standing struct {
	// Gone is set if the destination has left the page.
	Gone bool
	// List is set if the destination is a list like the one that the card is in.
	List bool
	// Text is all that the destination says, and Inside is set if the card's words are among that.
	Text   string
	Inside bool
	// Shown counts how often the page has the card's words.
	Shown int
	// Gap is how many places after the destination the card stands, if both are in one list.
	Gap int
	// Over is set if the card lies still over the destination.
	Over bool
	// Dialogs counts those that are open in the page.
	Dialogs int
	// Dropped is set once the page has accepted the drop of an HTML drag.
	Dropped bool
	// Narration is what the page says to screen readers only.
	Narration []string
}
