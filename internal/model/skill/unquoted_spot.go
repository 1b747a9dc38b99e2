package skill

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxSpottedLength bounds the words that are searched for values, since every stretch of them is tried.
const maxSpottedLength = 500

// A value is not spotted inside a range, a date or a path.
var (
	joinedLeft  = regexp.MustCompile(`[\pL\pN][-–/]$`)
	joinedRight = regexp.MustCompile(`^[-–/][\pL\pN]`)
)

// Spot returns, for each of a skill's slots, what a task in other words seems to give for it, or "".
// It only fills a form that a person then reads.
func (t Task) Spot(wordings []Wording, script Script) []string {
	for _, wording := range wordings {
		if guesses := t.guesses(wording, script.Inputs); len(guesses) > 0 {
			if values := valuesOfGuesses(guesses, wording, len(script.Inputs)); values != nil {
				return values
			}
		}
	}
	values := make([]string, len(script.Inputs))
	spotted := t.spotted(script.Inputs)
	for slot, own := range spotted {
		shared := func(other []placing) bool { return slices.ContainsFunc(other, own[0].overlaps) }
		if len(own) == 1 && !slices.ContainsFunc(slices.Concat(spotted[:slot], spotted[slot+1:]), shared) {
			values[slot] = own[0].value
		}
	}
	return t.withLoneQuote(values, script.Inputs)
}

// valuesOfGuesses returns the values of the guess that leaves out the fewest words, or nil if the guesses part the words differently.
func valuesOfGuesses(guesses []Task, wording Wording, slots int) []string {
	values := make([]string, slots)
	for blank, slot := range wording.BlankSlots() {
		var all []string
		for _, guess := range guesses {
			all = append(all, guess.Slots[guess.Asked().BlankSlots()[blank]])
		}
		values[slot] = slices.MaxFunc(all, func(a, b string) int { return len(a) - len(b) })
		if bare := strings.TrimRight(values[slot], ".,。"); slices.Contains(all, bare) {
			values[slot] = bare
		}
		if slices.ContainsFunc(all, func(other string) bool { return !slices.Equal(keptWords(other), keptWords(values[slot])) }) {
			return nil
		}
	}
	return values
}

// keptWords are those of a value that could not be taken for punctuation or politeness around it.
func keptWords(value string) []string { return SteadyWords(signature([]span{{raw: value}})) }

// withLoneQuote gives the only quoted value that is left to the only text that has none.
func (t Task) withLoneQuote(values []string, inputs Inputs) []string {
	var open []int
	for slot, in := range inputs {
		if in.Type == TextInput && !in.IsOutput() && values[slot] == "" {
			open = append(open, slot)
		}
	}
	left := slices.DeleteFunc(slices.Clone(t.Slots), func(quoted string) bool {
		return slices.ContainsFunc(inputs, func(in Input) bool { _, ok := in.Recognises(quoted); return ok })
	})
	if len(open) == 1 && len(left) == 1 {
		values[open[0]] = left[0]
	}
	return values
}

func (p placing) overlaps(other placing) bool { return p.from < other.to && other.from < p.to }

// spotted lists, for each slot, the stretches of the task that its input recognises.
func (t Task) spotted(inputs Inputs) [][]placing {
	spotted := make([][]placing, len(inputs))
	for slot, in := range inputs {
		if in.Type != TextInput && in.Type != BooleanInput { // "on" and "no" are seldom meant as values
			spotted[slot] = t.stretches(in.standsAlone)
		}
	}
	return spotted
}

// stretches lists the task's quoted values and runs of words that accept takes. Of those that overlap, it keeps the first and longest.
func (t Task) stretches(accept func(words string) (string, bool)) (found []placing) {
	if utf8.RuneCountInString(t.Wording) > maxSpottedLength {
		return nil
	}
	quotes, slots, at := quotesIn(t.Wording), t.Asked().BlankSlots(), 0
	for _, quote := range append(slices.Clip(quotes), placing{from: len(t.Wording), to: len(t.Wording)}) {
		for _, from := range wordStarts(t.Wording, at, quote.from) {
			if p, ok := longestStretch(t.Wording, from, valueEnds(t.Wording, quotes, from), accept); ok && !slices.ContainsFunc(found, p.overlaps) {
				found = append(found, p)
			}
		}
		if at = quote.to; !quote.quoted {
			continue
		}
		if value, ok := accept(t.Slots[slots[0]]); ok {
			found = append(found, placing{from: quote.from, to: quote.to, quoted: true, value: value})
		}
		slots = slots[1:]
	}
	return found
}

func longestStretch(text string, from int, ends []int, accept func(words string) (string, bool)) (placing, bool) {
	for _, to := range slices.Backward(ends) {
		if value, ok := accept(text[from:to]); ok && !joinedLeft.MatchString(text[:from]) && !joinedRight.MatchString(text[to:]) {
			return placing{from: from, to: to, value: value}, true
		}
	}
	return placing{}, false
}

// AsWording returns a task's words as a wording of a skill that did it with these values, one for each slot.
// It reports false unless each value that a caller must give has exactly one place in the words, and each quote is such a place.
func (t Task) AsWording(inputs Inputs, values []string) (Wording, bool) {
	slotAt := map[int]int{}
	var placed []placing
	for slot, in := range inputs[:min(len(inputs), len(values))] {
		if in.IsOutput() {
			continue
		}
		places := t.stretches(func(words string) (string, bool) {
			recognised, ok := in.Recognises(words)
			return words, values[slot] != "" && (ok && recognised == values[slot] || strings.EqualFold(words, values[slot]))
		})
		switch {
		case len(places) == 0 && !in.Required:
		case len(places) != 1, slices.ContainsFunc(placed, places[0].overlaps):
			return Wording{}, false
		default:
			placed, slotAt[places[0].from] = append(placed, places[0]), slot
		}
	}
	slices.SortFunc(placed, func(a, b placing) int { return a.from - b.from })
	var slots []int
	for _, p := range placed {
		slots = append(slots, slotAt[p.from])
	}
	wording := NewWording(t.quoting(placed).Wording, slots)
	return wording, countBlanks(wording.Text) == len(slots) && len(SteadyWords(wording.Signature())) > 0
}
