package skill

// Hints are an element's other properties when it was taught.
type Hints struct {
	Tag          string `json:"tag,omitempty"`
	Type         string `json:"type,omitempty"`
	ID           string `json:"id,omitempty"`
	TestID       string `json:"testid,omitempty"`
	Autocomplete string `json:"autocomplete,omitempty"`
	// Field is the element's form name, and Submits the value that a button, checkbox or radio sends under it.
	Field   string `json:"field,omitempty"`
	Submits string `json:"submits,omitempty"`
	Href    string `json:"href,omitempty"`
	// Form is the path that the element's form posts to.
	Form    string `json:"form,omitempty"`
	Section string `json:"section,omitempty"`
	// Others are the names of similar controls that stood beside it. None of them is this control renamed.
	Others []string `json:"others,omitempty"`

	// Place counts from 1 among the fields, or the controls of its role, in its form. Among is how many those are.
	// Both are 0 in a skill that was taught before Rote noted them, and so are all the hints below.
	Place int `json:"place,omitempty"`
	Among int `json:"among,omitempty"`
	// Default is set for the button that Enter presses.
	Default bool `json:"default,omitempty"`
	// Before and After stand for the form names of the controls next to it.
	Before Checksum `json:"before,omitempty"`
	After  Checksum `json:"after,omitempty"`
	Class  Checksum `json:"class,omitempty"`
	Icon   Checksum `json:"icon,omitempty"`
	// Beside stands for the names of all the controls near it, and Words for the words of its page's headings, labels and buttons.
	Beside []Checksum `json:"beside,omitempty"`
	Words  []Checksum `json:"words,omitempty"`
	// Folded stands for the names of the sections that were folded, and so did not hold it.
	Folded []Checksum `json:"folded,omitempty"`
	// Language is the one that its page declared.
	Language string `json:"language,omitempty"`
}

// Checksum stands for a text of a page, which may be a record's or a secret. It is too short to give the text away. 0 stands for none.
type Checksum uint16

func (h *Hints) mapText(change func(part, string) string) *Hints {
	if h == nil {
		return nil
	}
	c := *h
	for _, text := range []*string{&c.ID, &c.TestID, &c.Field, &c.Submits, &c.Href, &c.Form, &c.Section} {
		*text = change(partHint, *text)
	}
	c.Others = mapAll(partHint, h.Others, change)
	return &c
}
