package skill

import (
	"strings"

	"rote/internal/platform/fault"
)

const maxFrameDepth = 8

// Target says which element a step acts on. A demonstration only points, by role and name, CSS or Ref; a skill holds Rote's own description.
type Target struct {
	Role string `json:"role,omitempty"`
	Name string `json:"name,omitempty"`
	CSS  string `json:"css,omitempty"`
	// Frames points through iframes by CSS, from the outermost in.
	Frames []string `json:"frames,omitempty"`
	// Ref points at an element of the agent's latest outline.
	Ref string `json:"-"`

	// Frame describes the iframe that holds the element.
	Frame *Target `json:"frame,omitempty"`
	// Within lists the rows and groups that must surround the element.
	Within []Scope `json:"within,omitempty"`
	// Mark identifies an element that its role and name do not.
	Mark *Mark `json:"mark,omitempty"`
	// Hints are for healing only. They never find an element by themselves.
	Hints *Hints `json:"hints,omitempty"`
	// Tied is set if the description fitted none of the other values that the page offered in teaching.
	Tied bool `json:"tied,omitempty"`
}

// ScopeKind is a way in which a page groups elements.
type ScopeKind string

// The kinds of scope.
const (
	// InRow is a table's row, a list's item or a card, known by its keys.
	InRow ScopeKind = "row"
	// InGroup is a fieldset or a labelled group, known by its name.
	InGroup ScopeKind = "group"
	// InDialog is a dialog in the page, known by its name.
	InDialog ScopeKind = "dialog"
	// InSection is a landmark or the part of a page under a heading.
	InSection ScopeKind = "section"
	// OnPage is a page that shows a slot's value, such as in its heading.
	OnPage ScopeKind = "page"
)

// Scope is something that surrounds a target.
type Scope struct {
	Kind ScopeKind `json:"kind"`
	Name string    `json:"name,omitempty"`
	Keys []Key     `json:"keys,omitempty"`
}

// Key is a text that identifies a row, and its place there, so that "Bob" as a manager is not "Bob" as a name.
type Key struct {
	Text string `json:"text"`
	// Column is the header above the text, in a table that has headers.
	Column string `json:"column,omitempty"`
	// Place is the kind of element that holds the text, elsewhere.
	Place string `json:"place,omitempty"`
	// Lead is set if it is the row's first text.
	Lead bool `json:"lead,omitempty"`
	// Alone is set if no other text shares its cell.
	Alone bool `json:"alone,omitempty"`
}

// Mark is one property that a target must have.
type Mark struct {
	// By is label, column, place, heading, text, field, testid, id, href, icon, class, tag, action or shape.
	// It is inline for words inside a longer text, and Value is then the kind of their element.
	By    string `json:"by"`
	Value string `json:"value"`
}

// Described reports whether Rote wrote this target from a live element.
func (t *Target) Described() bool { return t.Hints != nil }

// Pointer returns only the part of a target that a demonstration may give.
func (t *Target) Pointer() *Target {
	if t == nil {
		return nil
	}
	return &Target{Role: strings.ToLower(t.Role), Name: t.Name, CSS: t.CSS, Frames: t.Frames, Ref: t.Ref}
}

// Clues lists what says whether a field is meant for a secret.
func (t *Target) Clues() []string {
	clues := []string{t.CSS, t.Name}
	if t.Mark != nil {
		clues = append(clues, t.Mark.Value)
	}
	if h := t.Hints; h != nil {
		clues = append(clues, h.Type, h.Autocomplete, h.Field, h.ID)
	}
	return clues
}

func (t *Target) validate() error {
	switch {
	case t.CSS == "" && t.Role == "" && t.Name == "" && t.Ref == "":
		return fault.Invalid("", `needs a "role" and "name", or "css"`)
	case len(t.CSS)+len(t.Name)+len(t.Role)+len(strings.Join(t.Frames, "")) > maxTextLength:
		return fault.Invalid("", "is longer than %d bytes", maxTextLength)
	case len(t.Frames) > maxFrameDepth:
		return fault.Invalid("frames", "goes deeper than %d frames", maxFrameDepth)
	}
	return nil
}

// SlotTexts lists the texts of a target that hold a slot.
func (t *Target) SlotTexts() []string {
	var texts []string
	Step{Target: t}.eachText(func(p part, template string) {
		if p != partCSS && HasSlot(template) {
			texts = append(texts, template)
		}
	})
	return texts
}
