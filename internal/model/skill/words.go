package skill

import (
	"cmp"
	"fmt"
	"strings"
)

// Readable shows a template to a person, with ‹value 1› for a slot.
func Readable(template string) string {
	return placeholder.ReplaceAllStringFunc(template, func(text string) string {
		if slots := slotsIn(text); len(slots) > 0 {
			return fmt.Sprintf("‹value %d›", slots[0]+1)
		}
		return Values{}.Fill(text)
	})
}

func quote(template string) string {
	text := []rune(Readable(template))
	if len(text) > 300 {
		text = append(text[:300], '…')
	}
	return "“" + string(text) + "”"
}

// String says what a step does in plain words.
func (s Step) String() string {
	words := s.deed()
	if s.Offset != nil {
		words += ", " + s.Offset.String()
	}
	if s.WaitMS > 0 {
		words += fmt.Sprintf(", waiting up to %g s longer", float64(s.WaitMS)/1000)
	}
	return words
}

func (o Offset) String() string {
	origin := "centre"
	if o.FromCorner {
		origin = "top left corner"
	}
	along := func(pixels float64, less, more string) string {
		if pixels < 0 {
			return fmt.Sprintf("%g px %s", -pixels, less)
		}
		return fmt.Sprintf("%g px %s", pixels, more)
	}
	return fmt.Sprintf("%s and %s from its %s", along(o.X, "left", "right"), along(o.Y, "up", "down"), origin)
}

func (s Step) deed() string {
	switch s.Action {
	case Navigate:
		return "Go to " + Readable(CleanURL(s.URL))
	case Back:
		return "Go back"
	case Click:
		if s.Dialog != "" {
			return fmt.Sprintf("Click %s and %s its dialog", s.Target, s.Dialog)
		}
		return fmt.Sprintf("Click %s", s.Target)
	case Fill:
		return fmt.Sprintf("Type %s into %s", quote(s.Value), s.Target)
	case Select:
		return fmt.Sprintf("Choose %s in %s", quote(s.Value), s.Target)
	case Check:
		if s.WantsChecked() {
			return fmt.Sprintf("Tick %s", s.Target)
		}
		return fmt.Sprintf("Untick %s", s.Target)
	case Hover:
		return fmt.Sprintf("Point at %s", s.Target)
	case Press:
		return "Press " + s.Key
	case Scroll:
		return "Scroll " + cmp.Or(s.Direction, "down")
	case Upload:
		return fmt.Sprintf("Upload %s to %s", quote(s.File), s.Target)
	case Expect:
		return "Wait for the text " + quote(s.Text)
	case Read:
		return fmt.Sprintf("Read %s as %s", s.Target, quote(s.As))
	}
	return string(s.Action)
}

var roleWords = map[string]string{
	"": "element", "generic": "element", "textbox": "field", "searchbox": "search field", "spinbutton": "number field",
	"combobox": "list", "listbox": "list", "menuitem": "menu item", "iframe": "frame", "value": "text", "file": "file field",
}

// String names a target in plain words.
func (t *Target) String() string {
	if t == nil {
		return "the page"
	}
	noun := cmp.Or(roleWords[t.Role], t.Role)
	var words string
	switch {
	case t.CSS != "":
		words = "the element " + Readable(t.CSS)
	case t.Name != "":
		words = "the " + quote(t.Name) + " " + noun
	default:
		words = "the " + noun
	}
	if t.Mark != nil {
		words += t.Mark.words()
	}
	for _, scope := range t.Within {
		words += scope.words()
	}
	if t.Frame != nil {
		words += " in " + t.Frame.String()
	}
	return words
}

func (m Mark) words() string {
	switch m.By {
	case "label":
		return " beside " + quote(m.Value)
	case "text":
		return " that says " + quote(m.Value)
	case "column", "heading":
		return " under " + quote(m.Value)
	}
	return fmt.Sprintf(" with %s %s", m.By, quote(m.Value))
}

func (s Scope) words() string {
	switch {
	case s.Kind == InRow:
		keys := make([]string, len(s.Keys))
		for i, key := range s.Keys {
			keys[i] = quote(key.Text)
		}
		return " in the row of " + strings.Join(keys, " and ")
	case s.Kind == OnPage:
		return " on the page that shows " + quote(s.Name)
	case s.Name == "":
		return " in the " + string(s.Kind)
	}
	return " in the " + quote(s.Name) + " " + string(s.Kind)
}

// Checks says in plain words what a replay verifies after the step.
func (s Step) Checks() []string { return s.ChecksWith(Values{}) }

// ChecksWith is Checks with a run's values in place of the slots.
func (s Step) ChecksWith(values Values) []string {
	quote := func(phrase string) string { return quote(values.Fill(phrase)) }
	e := s.Effect
	if e == nil {
		return nil
	}
	var checks []string
	add := func(when bool, words string) {
		if when {
			checks = append(checks, words)
		}
	}
	add(e.Popup, "skipped if the popup is gone")
	add(e.Holds != "" && e.Holds != Cleared, "the field holds the value")
	add(s.Action == Select || s.Action == Check || s.Action == Upload && e.Kept, "the choice is made")
	add(e.Kept, "still so before the next write")
	add(e.Asks != "", "the dialog says "+quote(e.Asks))
	for _, dialog := range e.Dialogs {
		add(true, "the dialog says "+quote(dialog.Message))
	}
	for _, write := range e.Writes {
		add(!write.Aside, write.String()+" is accepted")
	}
	add(e.OpensTab, "a tab opens")
	add(e.Downloads, "a file downloads")
	if e.Address != nil {
		add(true, "the address becomes "+e.Address.Pattern)
	}
	if len(e.Notices) > 0 {
		add(true, "the page says "+quote(e.Notices[0]))
	} else if len(e.Shows) > 0 && e.Wrote() && !e.Redirects {
		add(true, "the page shows "+quote(e.Shows[0]))
	}
	add(len(checks) == 0 && e.Changes && s.Action == Click, "the page changes")
	return checks
}
