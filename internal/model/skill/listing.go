package skill

// Listing is what a read step learned of its list, besides the columns. It holds none of the page's words.
type Listing struct {
	// GoesOn is set if the list certainly had more rows than the step read.
	GoesOn bool `json:"goes_on,omitempty"`
	// Exhausted is set if the steps before it had paged through the list, and the step read its end.
	Exhausted bool `json:"exhausted,omitempty"`
	// Scrolling is what scrolling to the list's end did. It is empty if that was not tried.
	Scrolling Scrolling `json:"scrolling,omitempty"`
	// NoPager is a checksum of the label of a control under the list that turned out to bring no rows.
	NoPager uint32 `json:"no_pager,omitempty"`
	// Beside counts what came onto the page with the list. A search that finds nothing brings little more than that.
	Beside TextCounts `json:"beside,omitzero"`
}

// Scrolling is what scrolling to a list's end does.
type Scrolling string

// What scrolling may do.
const (
	ScrollingLoads Scrolling = "loads"
	ScrollingEnds  Scrolling = "ends"
)

// TextCounts counts a page's texts by what each could be a sign of.
type TextCounts struct {
	All int `json:"all,omitempty"`
	// Figures have a number other than zero, as a count of hits or an error's code does.
	Figures int `json:"figures,omitempty"`
	// Records stand in a row or an item, or are one of the task's values and nothing else.
	Records int `json:"records,omitempty"`
	Alerts  int `json:"alerts,omitempty"`
}
