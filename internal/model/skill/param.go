package skill

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rote/internal/platform/fault"
)

// Param is a field of a step that its action uses.
type Param struct {
	// Name is the field's key in a step's JSON.
	Name    string
	Choices []string
	// Optional lets the agent leave it out, and Description is what the agent is told of it.
	Optional    bool
	Description string
	// Label and Hint show it in the editor, which offers to seal it if it MayBeSecret.
	Label, Hint string
	MayBeSecret bool
	// Switch is set for one that is true or false, and false unless it is given.
	Switch *Switch
	// CorrectedAs has the names by which a correction sets it, the usual one first.
	CorrectedAs []string
	// logged is its name in an outside agent's action log.
	logged string
}

// Switch has what the editor and the coach call a parameter's two states.
type Switch struct{ Off, On string }

var (
	directions  = []string{"down", "up", "left", "right"}
	buttons     = []string{"left", RightButton}
	dialogParam = Param{Name: "dialog", Optional: true, Choices: []string{"accept", "dismiss"}, CorrectedAs: []string{"dialog"}}
	clickParams = []Param{
		{Name: "count", Optional: true, Description: "2 for a double click.", CorrectedAs: []string{"count"}, logged: "count"},
		{Name: "button", Optional: true, Choices: buttons, Description: "right opens a context menu.", CorrectedAs: []string{"button"}, logged: "button"},
		dialogParam,
		{Name: "value", Optional: true, Description: "The text for a prompt box.", Label: "Answer to its prompt", MayBeSecret: true},
	}
	outputName = regexp.MustCompile(`^[\pL_][\pL\pN_ .-]{0,63}$`)
)

// CorrectedParam returns the name of the action's parameter that a correction sets by the given name.
func (a Action) CorrectedParam(name string) (string, bool) {
	for _, param := range a.Spec().Params {
		if slices.Contains(param.CorrectedAs, name) {
			return param.Name, true
		}
	}
	return "", false
}

func (s *Step) textParams() map[string]*string {
	return map[string]*string{
		"url": &s.URL, "value": &s.Value, "key": &s.Key, "direction": &s.Direction, "text": &s.Text, "as": &s.As, "file": &s.File, "dialog": &s.Dialog,
		"button": &s.Button,
	}
}

// Param returns a parameter as text. The name must be that of a Param in the table.
func (s Step) Param(name string) string {
	switch name {
	case "amount":
		return strconv.Itoa(s.Amount)
	case "count":
		return strconv.Itoa(s.Count)
	case "checked":
		return strconv.FormatBool(s.WantsChecked())
	case "all":
		return strconv.FormatBool(s.All)
	case "links":
		return strconv.FormatBool(s.Links)
	}
	return *s.textParams()[name]
}

// SetParam sets a parameter from text. The name must be that of a Param in the table.
func (s *Step) SetParam(name, text string) {
	switch name {
	case "amount":
		s.Amount, _ = strconv.Atoi(text) // what is no number leaves the default
	case "count":
		s.Count, _ = strconv.Atoi(text)
	case "checked":
		s.Checked = new(text == "true")
	case "all":
		s.All = text == "true"
	case "links":
		s.Links = text == "true"
	default:
		*s.textParams()[name] = text
	}
}

func (s Step) validateParam(name string) error {
	switch {
	case name == "url":
		return CheckURL("url", s.URL)
	case name == "key":
		_, err := ParseKey(s.Key)
		return err
	case name == "direction" && s.Direction != "" && !slices.Contains(directions, s.Direction):
		return fault.Invalid("direction", "must be up, down, left or right")
	case name == "amount" && (s.Amount < 0 || s.Amount > maxScroll):
		return fault.Invalid("amount", "must be from 0 to %d pixels", maxScroll)
	case name == "text" && (strings.TrimSpace(s.Text) == "" || len(s.Text) > maxTextLength):
		return fault.Invalid("text", "must be the text to wait for, up to %d bytes", maxTextLength)
	case name == "as" && !outputName.MatchString(s.As):
		return fault.Invalid("as", "must name the output in up to 64 letters, digits, spaces and _ . -")
	case name == "file" && s.File == "":
		return fault.Invalid("file", "must name one of the run's files")
	case name == "button":
		return s.validateClick()
	}
	return nil
}

func (s Step) validateClick() error {
	switch {
	case s.Count < 0 || s.Count > 2:
		return fault.Invalid("count", "must be 1, or 2 for a double click")
	case s.Button != "" && !slices.Contains(buttons, s.Button):
		return fault.Invalid("button", "must be %s", OneOf(buttons))
	case s.Count == 2 && s.Button == RightButton:
		return fault.Invalid("count", "must be 1 for a right click")
	}
	return nil
}
