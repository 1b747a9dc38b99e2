package skill

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const maxInputLabel = 40

// InputName turns a label into a name: "Order no." and "order-no" are both order_no.
func InputName(label string) string {
	return strings.Join(labelWords(strings.ToLower(norm.NFC.String(label))), "_")
}

func labelWords(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) })
}

// labelFromName returns "Order no" for order_no.
func labelFromName(name string) string {
	return cmp.Or(usableLabel(strings.ReplaceAll(name, "_", " ")), name)
}

// withNames gives each input that has no name the one that the site has for it, or else the task. leads has the task's word for each slot.
func (inputs Inputs) withNames(script Script, leads []string) Inputs {
	inputs = slices.Clone(inputs)
	for slot := range inputs {
		in, ofSite := &inputs[slot], script.labelOf(slot)
		switch {
		case in.Label != "":
			continue
		case in.IsOutput():
			in.Label = labelFromName(in.Output)
			continue
		case in.Name == "":
			in.Name, in.Label = inputs.freeName(cmp.Or(ofSite, usableLabel(leads[slot])), slot)
		case in.Name == InputName(ofSite):
			in.Label = ofSite
		default:
			in.Label = labelFromName(in.Name)
		}
		in.Aliases = []string{InputName(ofSite), InputName(usableLabel(leads[slot]))}
	}
	return inputs.withSoundAliases()
}

var ordinals = strings.Fields("First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth")

// freeName returns a name and a label for a slot that no other input has. label may be empty.
func (inputs Inputs) freeName(label string, slot int) (name, shown string) {
	numbered := cmp.Or(label, fmt.Sprintf("Value %d", slot+1))
	for slices.ContainsFunc(inputs, func(in Input) bool { return in.Name == InputName(numbered) }) {
		numbered = fmt.Sprintf("%s %d", numbered, slot+1)
	}
	switch {
	case label != "" || slot >= len(ordinals):
		return InputName(numbered), numbered
	case len(inputs) == 1:
		return InputName(numbered), "Value"
	}
	return InputName(numbered), ordinals[slot] + " value"
}

// withSoundAliases drops each alias that is some input's name, or that two inputs have.
func (inputs Inputs) withSoundAliases() Inputs {
	sound := slices.Clone(inputs)
	for slot, in := range inputs {
		sound[slot].Aliases = nil
		for _, alias := range slices.Compact(slices.Sorted(slices.Values(in.Aliases))) {
			taken := func(other Input) bool {
				return other.Name == alias || other.Name != in.Name && slices.Contains(other.Aliases, alias)
			}
			if alias != "" && !slices.ContainsFunc(inputs, taken) {
				sound[slot].Aliases = append(sound[slot].Aliases, alias)
			}
		}
	}
	return sound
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
