package skill

import (
	"cmp"
	"fmt"
	"strings"

	"rote/internal/model/say"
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

func quote(template string) say.Text {
	text := []rune(Readable(template))
	if len(text) > 300 {
		text = append(text[:300], '…')
	}
	return say.Textf("“%s”", string(text))
}

func (s Step) String() string { return s.Words().String() }

// Words says what a step does in plain words.
func (s Step) Words() say.Text {
	words := say.Textf("%s", say.Own(s.Action))
	if describe := s.Action.Spec().words; describe != nil {
		words = describe(s)
	}
	if s.Action.Has(Clicks|Drops) && s.Dialog != "" {
		words = words.Addf(" and %s its dialog", say.Own(s.Dialog))
	}
	if s.Offset != nil {
		words = words.Addf(", %s", say.Own(s.Offset.String()))
	}
	if s.WaitMS > 0 {
		words = words.Addf(", waiting up to %g s longer", float64(s.WaitMS)/1000)
	}
	if s.Optional {
		words = words.Addf(", if it is there")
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

func clickWords(s Step) say.Text {
	switch {
	case s.Button == RightButton:
		return say.Textf("Right-click %s", s.Target)
	case s.Count == 2:
		return say.Textf("Double-click %s", s.Target)
	}
	return say.Textf("Click %s", s.Target)
}

func checkWords(s Step) say.Text {
	if _, isState := ReadFlag(s.Value); s.Value != "" && !isState {
		return say.Textf("Tick or untick %s, as %s says", s.Target, Readable(s.Value))
	}
	if s.WantsChecked() {
		return say.Textf("Tick %s", s.Target)
	}
	return say.Textf("Untick %s", s.Target)
}

var roleWords = map[string]string{
	"": "element", "generic": "element", "textbox": "field", "searchbox": "search field", "spinbutton": "number field",
	"combobox": "list", "listbox": "list", "menuitem": "menu item", "iframe": "frame", "value": "text", "file": "file field",
}

func (t *Target) String() string { return t.Words().String() }

// Words names a target in plain words.
func (t *Target) Words() say.Text {
	if t == nil {
		return say.Textf("the page")
	}
	noun := say.Own(cmp.Or(roleWords[t.Role], t.Role))
	var words say.Text
	switch {
	case t.CSS != "":
		words = say.Textf("the element %s", Readable(t.CSS))
	case t.Name != "" && t.Name != AnyName:
		words = say.Textf("the %s %s", quote(t.Name), noun)
	default:
		words = say.Textf("the %s", noun)
	}
	if t.Mark != nil {
		words = words.Addf(" %s", t.Mark.words())
	}
	for _, scope := range t.Within {
		words = words.Addf(" %s", scope.words())
	}
	if t.Frame != nil {
		words = words.Addf(" in %s", t.Frame)
	}
	return words
}

func (m Mark) words() say.Text {
	switch m.By {
	case "label":
		return say.Textf("beside %s", quote(m.Value))
	case "text":
		return say.Textf("that says %s", quote(m.Value))
	case "inline":
		return say.Textf("in a text")
	case "place":
		return say.Textf("at the place %s", quote(m.Value))
	case "column", "heading":
		return say.Textf("under %s", quote(m.Value))
	}
	return say.Textf("with %s %s", say.Own(m.By), quote(m.Value))
}

func (s Scope) words() say.Text {
	switch {
	case s.Kind == InRow:
		keys := make([]say.Text, len(s.Keys))
		for i, key := range s.Keys {
			keys[i] = quote(key.Text)
		}
		return say.Textf("in the row of %s", say.Join(keys, " and "))
	case s.Kind == OnPage:
		return say.Textf("on the page that shows %s", quote(s.Name))
	case s.Name == "":
		return say.Textf("in the %s", say.Own(s.Kind))
	}
	return say.Textf("in the %s %s", quote(s.Name), say.Own(s.Kind))
}

// Checks says in plain words what a replay verifies after the step.
func (s Step) Checks() []string { return s.ChecksWith(Values{}) }

// ChecksWith is Checks with a run's values in place of the slots.
func (s Step) ChecksWith(values Values) []string { return say.Strings(s.CheckWords(values)) }

// CheckWords is ChecksWith with the quotations kept apart.
func (s Step) CheckWords(values Values) []say.Text {
	quote := func(phrase string) say.Text { return quote(values.Fill(phrase)) }
	e := s.Effect
	if e == nil {
		return nil
	}
	var checks []say.Text
	add := func(when bool, format string, args ...any) {
		if when {
			checks = append(checks, say.Textf(format, args...))
		}
	}
	add(e.Popup, "skipped if the popup is gone")
	add(s.Action.Has(Drops) && !e.Untried, "the drop is taken")
	checks = append(checks, e.Subject.words(values)...)
	add(e.Holds != "" && e.Holds != Cleared, "the field holds the value")
	add(s.Action == Select || s.Action == Check || s.Action == Upload && e.Kept, "the choice is made")
	add(e.Entry.Leaves, "the field is left")
	add(e.Kept, "still so before the next write")
	add(e.Asks != "", "the dialog says %s", quote(e.Asks))
	for _, dialog := range e.Dialogs {
		add(true, "the dialog says %s", quote(dialog.Message))
	}
	for _, write := range e.Writes {
		add(write.Required(), "%s is accepted", write.Words())
	}
	add(e.OpensTab, "a tab opens")
	add(e.Downloads, "a file downloads")
	if e.Address != nil {
		add(true, "the address becomes %s", e.Address.Pattern)
	}
	checks = append(checks, e.confirmationWords(values)...)
	add(len(checks) == 0 && e.Changes && s.Action.Has(Clicks), "the page changes")
	return checks
}

// Words is String with the site's path and operation kept apart from the method.
func (w Write) Words() say.Text {
	call := strings.TrimSpace(w.Path.Pattern + " " + cmp.Or(w.Operation, w.Verb))
	return say.Textf("%s %s", say.Own(w.Method), call)
}
