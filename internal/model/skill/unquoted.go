package skill

import (
	"slices"
	"strings"
	"unicode"
)

// Readings returns each way in which a task is a wording with quotes left out, as the task that has those quotes.
// Every other word matches, and each unquoted value is one that its input recognises.
// doubt is set if there may be more to the task than these readings say.
func (t Task) Readings(wording Wording, inputs Inputs) (readings []Task, doubt bool) {
	return t.readingsBy(wording, inputs, func(slot int, words string) (string, bool) { return inputs[slot].standsAlone(words) })
}

// standsAlone is Recognises for words in a sentence. A date is read leniently, and must not take the article or the full stop beside it.
func (in Input) standsAlone(words string) (string, bool) {
	value, ok := in.Recognises(words)
	if !ok || in.Type != DateInput {
		return value, ok
	}
	bare := withoutEdges(words)
	_, bareToo := in.Recognises(bare)
	return value, bare == words || !bareToo
}

// withoutEdges trims the marks from both ends of some words, or else an article.
func withoutEdges(words string) string {
	if bare := strings.TrimFunc(words, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) }); bare != words {
		return bare
	}
	if first, rest, _ := strings.Cut(words, " "); unsteadyWords[strings.ToLower(first)] {
		return rest
	}
	if at := strings.LastIndex(words, " "); at >= 0 && unsteadyWords[strings.ToLower(words[at+1:])] {
		return words[:at]
	}
	return words
}

// guesses is Readings with any words for an input that is free text. Nothing may be run on a guess.
func (t Task) guesses(wording Wording, inputs Inputs) []Task {
	guesses, _ := t.readingsBy(wording, inputs, func(slot int, words string) (string, bool) {
		if inputs[slot].Type == TextInput {
			return words, true
		}
		return inputs[slot].standsAlone(words)
	})
	return guesses
}

func (t Task) readingsBy(wording Wording, inputs Inputs, accept func(slot int, words string) (string, bool)) (readings []Task, doubt bool) {
	slots := wording.BlankSlots()
	if slices.ContainsFunc(slots, func(slot int) bool { return slot < 0 || slot >= len(inputs) }) {
		return nil, false
	}
	found, doubt := readAs(t.Wording, wording.Text, func(blank int, words string) (string, bool) { return accept(slots[blank], words) })
	for _, placed := range found {
		readings = append(readings, t.quoting(placed))
	}
	return readings, doubt
}

// quoting returns the task with a blank and a slot for each value that it had without quotes.
func (t Task) quoting(placed []placing) Task {
	var text strings.Builder
	var slots []int
	words, quoted, at := t.Wording, t.Asked().BlankSlots(), 0
	for _, p := range placed {
		text.WriteString(words[at:p.from] + Blank)
		if at = p.to; p.quoted {
			slots, quoted = append(slots, quoted[0]), quoted[1:]
		} else {
			slots, t = append(slots, len(t.Slots)), t.Adding(Input{Required: true}, p.value)
		}
	}
	asked := NewWording(text.String()+words[at:], slots)
	t.Wording, t.Blanks, t.Signature, t.AsTyped = asked.Text, asked.Slots, asked.Signature(), nil
	return t
}

// Resembles reports whether a task would be a wording if quotes were put around the right words, whatever those are.
func (t Task) Resembles(wording Wording) bool {
	found, doubt := readAs(t.Wording, wording.Text, func(_ int, words string) (string, bool) { return words, true })
	return len(found) > 0 || doubt
}

// UnquotedPasswords lists the words of a task that stand where a wording has a password, whether or not the task can be read as it.
func (t Task) UnquotedPasswords(wording Wording, script Script) (passwords []string) {
	var secret []int
	for _, step := range script.Steps {
		if step.TypesSecret() {
			secret = append(secret, slotsIn(step.Value)...)
		}
	}
	if len(secret) == 0 {
		return nil
	}
	// Several words are more likely another task that begins alike, which hiding them would spoil.
	guesses, _ := t.readingsBy(wording, script.Inputs, func(slot int, words string) (string, bool) {
		return words, !slices.Contains(secret, slot) || !strings.ContainsFunc(words, unicode.IsSpace)
	})
	for _, guess := range guesses {
		own := guess.Asked().BlankSlots()
		for blank, slot := range wording.BlankSlots() {
			if value := guess.Slots[own[blank]]; slices.Contains(secret, slot) && !slices.Contains(passwords, value) {
				passwords = append(passwords, value)
			}
		}
	}
	return passwords
}

// Rival is a wording that a task might be, with its skill.
type Rival struct {
	SkillID string
	Wording Wording
	Script  Script
}

// Reading is a task in its quoted form, with the wording that it then has.
type Reading struct {
	Rival
	Task Task
}

// ReadAmong returns the different ways to read a task that has no wording's signature.
// It is certain only if exactly one skill fits in exactly one way.
func (t Task) ReadAmong(rivals []Rival) (fitting []Reading, certain bool) {
	doubted := false
	for _, rival := range rivals {
		tasks, doubt := t.Readings(rival.Wording, rival.Script.Inputs)
		doubted = doubted || doubt
		for _, task := range tasks {
			if reading := (Reading{Rival: rival, Task: task}); !slices.ContainsFunc(fitting, reading.same) {
				fitting = append(fitting, reading)
			}
		}
	}
	return fitting, len(fitting) == 1 && !doubted
}

// Words is the reading as people see it: Refund order "2210" as "Late".
func (r Reading) Words() string {
	var values []string
	for _, slot := range r.Task.Asked().BlankSlots() {
		values = append(values, r.Task.Slots[slot])
	}
	return Phrase(r.Wording.Text, values)
}

// same reports whether two readings would do the same, as those of two wordings of a skill may.
func (r Reading) same(other Reading) bool {
	return r.SkillID == other.SkillID && slices.Equal(r.values(), other.values())
}

func (r Reading) values() []string {
	bound, _ := r.Task.Bind(r.Wording, r.Script) // the run says what is wrong with them
	return bound.Slots
}
