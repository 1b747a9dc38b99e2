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
}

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
