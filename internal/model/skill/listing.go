package skill

import "rote/internal/model/say"

// Listing is what a read step learned of its list, besides the columns. It holds none of the page's words.
type Listing struct {
	// Item is the kind of element that each card was, such as div.result, if no markup made them a list.
	Item string `json:"item,omitempty"`
	// GoesOn is set if the list seemed to have more rows than the step read.
	GoesOn bool `json:"goes_on,omitempty"`
	// Exhausted is set if the steps before it had paged through the list, and the step read its end.
	Exhausted bool `json:"exhausted,omitempty"`
	// Scrolling is what scrolling to the list's end did. It is empty if that was not tried.
	Scrolling Scrolling `json:"scrolling,omitempty"`
	// NoPager is a checksum of the label of a control under the list that turned out to bring no rows.
	NoPager uint32 `json:"no_pager,omitempty"`
	// Beside counts the page's other texts. A search that finds nothing shows little more than those.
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
	// Kept were there before the search too.
	Kept int `json:"kept,omitempty"`
	// Figures are new, and have a number other than zero, as a count of hits or an error's code does.
	Figures int `json:"figures,omitempty"`
	// Records stand in a row or an item, or are one of the task's values and nothing else.
	Records int `json:"records,omitempty"`
	// Alerts are new, and stand where a page reports trouble.
	Alerts int `json:"alerts,omitempty"`
}

func readWords(s Step) say.Text {
	words := say.Textf("Read %s as %s", s.Target, quote(s.As))
	if s.Part != "" {
		words = words.Addf(", keeping only the marked part of %s", quote(s.Part))
	}
	if s.All {
		words = words.Addf(", through all its pages")
	}
	if s.Links {
		words = words.Addf(", with its links")
	}
	return words
}

// nowReadsRows reports whether an edit has a step read as a list what it learned as a text.
func (s Step) nowReadsRows(old Step) bool {
	return (s.All || s.Links) && !old.All && !old.Links && old.Effect != nil && old.Effect.Reads != ShapeRows
}
