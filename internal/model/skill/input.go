package skill

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"rote/internal/platform/fault"
)

const maxInputLabel = 40

// Input is a slot as a caller names it.
type Input struct {
	// Number is the slot's place in the task, counted from 1.
	Number int `json:"number"`
	// Name is the label in lower case with underscores. No two inputs of a skill share one.
	Name string `json:"name"`
	// Label is what the page, or else the task, calls the value.
	Label string `json:"label"`
	// Step is the first that uses the value, counted from 0. It is nil if none does.
	Step *int `json:"step"`
	// MayBeEmpty is set for a value that is only typed.
	MayBeEmpty bool `json:"may_be_empty"`
	// Aliases are its other names: the task's word for it and its names in earlier revisions, so that a renamed field breaks no caller.
	Aliases []string `json:"aliases"`
}

// InputValue is an input's text. JSON may also give it as a number, which is taken as it is written.
type InputValue string

// UnmarshalJSON reads a string or a number.
func (v *InputValue) UnmarshalJSON(data []byte) error {
	switch {
	case len(data) > 0 && data[0] == '"':
		return json.Unmarshal(data, (*string)(v))
	case len(data) > 0 && strings.ContainsRune("-0123456789", rune(data[0])):
		*v = InputValue(data)
		return nil
	}
	return fault.Invalid("", "must be text or a number")
}

// InputName turns a label into a name: "Order no." and "order-no" are both order_no.
func InputName(label string) string {
	return strings.Join(labelWords(strings.ToLower(norm.NFC.String(label))), "_")
}

func labelWords(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) })
}

// Inputs describes the slots of a wording, given the script that uses them and those of earlier revisions.
func Inputs(wording string, script Script, earlier []Script) []Input {
	leads := wordsBeforeSlots(wording)
	inputs := namedInputs(leads, script)
	meanings := map[string][]int{}
	note := func(name string, slot int) {
		if name != "" && !slices.Contains(meanings[name], slot) {
			meanings[name] = append(meanings[name], slot)
		}
	}
	for _, s := range slices.Concat([]Script{script, {}}, earlier) {
		for slot, in := range namedInputs(leads, s) {
			note(in.Name, slot)
		}
	}
	for name, slots := range meanings {
		if in := &inputs[slots[0]]; len(slots) == 1 && name != in.Name {
			in.Aliases = append(in.Aliases, name)
		}
	}
	for slot := range inputs {
		in := &inputs[slot]
		slices.Sort(in.Aliases)
		if step := slices.IndexFunc(script.Steps, func(s Step) bool { return slices.Contains(s.Slots(), slot) }); step >= 0 {
			in.Step = &step
		}
		values := slices.Repeat([]string{"x"}, len(inputs))
		values[slot] = ""
		in.MayBeEmpty = in.Step != nil && script.CheckValues(values, "") == nil
	}
	return inputs
}

func namedInputs(leads []string, script Script) []Input {
	inputs, taken := make([]Input, len(leads)), map[string]bool{}
	for slot, lead := range leads {
		label := cmp.Or(script.labelOf(slot), usableLabel(lead), fmt.Sprintf("Value %d", slot+1))
		for taken[InputName(label)] {
			label = fmt.Sprintf("%s %d", label, slot+1)
		}
		inputs[slot] = Input{Number: slot + 1, Name: InputName(label), Label: label}
		taken[inputs[slot].Name] = true
	}
	return inputs
}

var namelessWords = wordSet("a an the to for of with as in on at by from into and or is named called")

// wordsBeforeSlots returns the word that leads up to each slot, such as order in: Refund order "…". A task's first word is its verb.
func wordsBeforeSlots(wording string) (leads []string) {
	var words []string
	for i, span := range splitQuotes(wording) {
		if !span.quoted {
			if words = labelWords(span.raw); i == 0 && len(words) > 0 {
				words = words[1:]
			}
		} else if span.isSlot() {
			words = slices.DeleteFunc(words, func(word string) bool { return namelessWords[strings.ToLower(word)] })
			leads = append(leads, strings.Join(words[max(len(words)-1, 0):], ""))
		}
	}
	return leads
}

var (
	slotInQuery = regexp.MustCompile(`[?&]([\w.-]+)=\{\{slot:\d+(?:\|\w+)?\}\}`)
	namedByCSS  = regexp.MustCompile(`(?:#|\[name=["']?)([\w-]+)["']?\]?$`)
)

// labelOf returns what the site calls a slot: the field that takes it, else its column, else its name in an address.
func (s Script) labelOf(slot int) string {
	uses := func(template string) bool { return slices.Contains(slotsIn(template), slot) }
	var fields, columns, parameters []string
	for _, step := range append([]Step{{URL: s.Start}}, s.Steps...) {
		for _, match := range slotInQuery.FindAllStringSubmatch(step.URL, -1) {
			if uses(match[0]) && len(match[1]) > 1 {
				parameters = append(parameters, match[1])
			}
		}
		if step.Target == nil {
			continue
		}
		if !step.Action.Has(Clicks) && (uses(step.Value) || uses(step.File)) {
			fields = append(fields, step.Target.fieldLabels()...)
		}
		for _, scope := range step.Target.Within {
			if scope.Kind == InGroup && uses(step.Target.Name) {
				fields = append(fields, scope.Name)
			}
			for _, key := range scope.Keys {
				if uses(key.Text) {
					columns = append(columns, key.Column)
				}
			}
		}
	}
	// A search box takes the value too, but does not say what it is.
	fields = slices.DeleteFunc(fields, func(label string) bool { return searchBox.MatchString(label) })
	for _, label := range slices.Concat(fields, columns, parameters) {
		if label = usableLabel(label); label != "" {
			return label
		}
	}
	return ""
}

var searchBox = regexp.MustCompile(`(?i)^(q$|search\b|filter\b|find\b)`)

func (t *Target) fieldLabels() []string {
	labels := []string{t.Name}
	if t.Mark != nil && slices.Contains([]string{"label", "column", "field"}, t.Mark.By) {
		labels = append(labels, t.Mark.Value)
	}
	if t.Hints != nil {
		labels = append(labels, t.Hints.Field)
	}
	if match := namedByCSS.FindStringSubmatch(t.CSS); match != nil {
		labels = append(labels, match[1])
	}
	return labels
}

// usableLabel tidies a label, or returns "" for one that could not be told from a number, or is a sentence.
func usableLabel(label string) string {
	runes := []rune(strings.Trim(strings.Join(strings.Fields(label), " "), " :*"))
	if len(runes) > maxInputLabel || strings.Contains(label, "{{") || !slices.ContainsFunc(runes, unicode.IsLetter) {
		return ""
	}
	runes[0] = unicode.ToTitle(runes[0])
	return string(runes)
}

// Outputs lists the names under which a script's steps read.
func (s Script) Outputs() []string {
	names := []string{}
	for _, step := range s.Steps {
		if step.Action.Has(Outputs) && !slices.Contains(names, step.As) {
			names = append(names, step.As)
		}
	}
	return names
}
