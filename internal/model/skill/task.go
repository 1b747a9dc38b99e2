package skill

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"rote/internal/platform/fault"
)

// The limits of a task.
const (
	MaxTaskLength = 10_000
	MaxSlotLength = 200
)

// Blank stands for a slot in a wording.
const Blank = `"…"`

// Task is what someone asks for, taken apart.
type Task struct {
	// Wording is the task with its slots blanked.
	Wording   string
	Signature string
	// Slots are its values. In a task that was just parsed they are the quoted ones, in order.
	Slots []string
	// Inputs has what is known of each slot. It is nil if nothing is.
	Inputs Inputs
	// Blanks is as Wording.Slots.
	Blanks []int
	// Meant are the slots that are known to be meant where they stand inside a longer text.
	Meant []int
	// AsTyped is set if a value that came by name was also found in the words. It is the task for which that was chance.
	AsTyped *Task
}

// ParseTask finds a task's slots and signature. An {{input:name}} is a slot that has its name, and gets its value from WithValues.
func ParseTask(text string) (Task, error) {
	switch {
	case strings.TrimSpace(text) == "":
		return Task{}, fault.Invalid("task", `is empty; say what to do, such as: Refund order "1042"`)
	case !utf8.ValidString(text) || strings.ContainsRune(text, 0):
		return Task{}, fault.Invalid("task", "must be UTF-8 text without NUL characters")
	case utf8.RuneCountInString(text) > MaxTaskLength:
		return Task{}, fault.Invalid("task", "is longer than %d characters", MaxTaskLength)
	}
	var task Task
	spans := splitQuotes(strings.TrimSpace(text))
	for _, span := range spans {
		switch {
		case span.input != "":
			task = task.Adding(Input{Name: span.input, Required: true}, blankValue)
		case span.isSlot():
			task.Slots = append(task.Slots, span.inner)
		}
	}
	if task.Inputs != nil {
		task.Inputs = task.inputs()
	}
	task.Wording, task.Signature = wording(spans), signature(spans)
	if task.Signature == "" {
		return Task{}, fault.Invalid("task", "says nothing to do once punctuation and politeness are left out")
	}
	return task, nil
}

// wording blanks the slots. Read again, it has the same signature, so that keys can be computed from it.
func wording(spans []span) string {
	blanked := func(unquoted func(string) string) string {
		var text strings.Builder
		for _, span := range spans {
			switch {
			case span.isSlot():
				text.WriteString(Blank)
			case span.quoted:
				text.WriteString(span.raw)
			default:
				text.WriteString(unquoted(span.raw))
			}
		}
		return text.String()
	}
	if text := blanked(strings.Clone); signature(splitQuotes(text)) == signature(spans) {
		return text
	}
	return blanked(strayQuotes.Replace) // a stray quote has paired up with a blank's
}

// Phrase puts values into a wording's blanks, each between quotes that it does not itself contain.
func Phrase(wording string, values []string) string {
	var task strings.Builder
	for _, span := range splitQuotes(wording) {
		if !span.isSlot() || len(values) == 0 {
			task.WriteString(span.raw)
			continue
		}
		pair := []rune(`""`)
		for _, candidate := range []string{`""`, `“”`, `「」`, `『』`, `＂＂`, `«»`} {
			if !strings.ContainsAny(values[0], candidate) {
				pair = []rune(candidate)
				break
			}
		}
		task.WriteString(string(pair[0]) + values[0] + string(pair[1]))
		values = values[1:]
	}
	return task.String()
}

// A span is a stretch of a task, quoted or not.
type span struct {
	raw, inner string
	quoted     bool
	// input is the name in an {{input:name}}, which counts as quoted.
	input string
}

func (s span) isSlot() bool {
	return s.quoted && utf8.RuneCountInString(s.inner) <= MaxSlotLength && !IsReference(s.inner)
}

// closers gives the marks that can end a quote. Keyboards that curl quotes sometimes curl only one of a pair.
var closers = map[rune]string{
	'"': `"”`, '“': `”"`, '”': `”`, '„': `“”"`, '\'': `'’`, '‘': `’'`, '‚': `‘’`,
	'«': `»`, '»': `«`, '‹': `›`, '「': `」`, '『': `』`, '＂': `＂`,
}

func splitQuotes(text string) []span {
	runes := []rune(text)
	var spans []span
	from := 0
	unclosed := map[rune]bool{} // keeps the scan linear
	for i := 0; i < len(runes); i++ {
		if !opensQuote(runes, i) || unclosed[runes[i]] {
			continue
		}
		end := quoteEnd(runes, i)
		if end < 0 {
			unclosed[runes[i]] = true
			continue
		}
		inner := string(runes[i+1 : end])
		if runes[i] == '«' || runes[i] == '‹' {
			inner = strings.TrimSpace(inner) // French sets spaces inside its quotes
		}
		spans = append(spans, splitInputs(string(runes[from:i]))...)
		spans = append(spans, span{raw: string(runes[i : end+1]), inner: inner, quoted: true})
		from, i = end+1, end
	}
	return append(spans, splitInputs(string(runes[from:]))...)
}

// splitInputs splits unquoted text around each {{input:name}}.
func splitInputs(text string) (spans []span) {
	if !strings.Contains(text, "{{input:") {
		return []span{{raw: text}}
	}
	from := 0
	for _, at := range namedSlot.FindAllStringSubmatchIndex(text, -1) {
		last, _ := utf8.DecodeLastRuneInString(text[:at[0]])
		name := InputName(text[at[4]:at[5]])
		if text[at[2]:at[3]] != "input" || name == "" {
			continue
		}
		before := text[from:at[0]]
		if joinsWord(last) { // a quote opens only at the start of a word
			before += " "
		}
		spans = append(spans, span{raw: before}, span{raw: text[at[0]:at[1]], quoted: true, input: name})
		from = at[1]
	}
	return append(spans, span{raw: text[from:]})
}

func opensQuote(runes []rune, i int) bool {
	if closers[runes[i]] == "" || i > 0 && joinsWord(runes[i-1]) {
		return false
	}
	return !isApostrophe(runes[i]) || i+1 < len(runes) && !unicode.IsSpace(runes[i+1])
}

func quoteEnd(runes []rune, open int) int {
	// The matching mark is tried first, so that a value may hold the other kind.
	for _, closer := range closers[runes[open]] {
		for i := open + 1; i < len(runes); i++ {
			// Korean sets a particle straight after a closing quote.
			insideWord := i+1 < len(runes) && joinsWord(runes[i+1]) && !unicode.Is(unicode.Hangul, runes[i+1])
			if runes[i] == closer && (!insideWord || !isApostrophe(closer)) {
				return i
			}
		}
	}
	return -1
}

func isApostrophe(r rune) bool { return r == '\'' || r == '’' || r == '‘' }

// joinsWord reports whether a character continues a word. Scripts written without spaces never do.
func joinsWord(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) || r == '_') && !unspaced(r)
}

// unspaced reports whether a character belongs to a script that is written without spaces.
func unspaced(r rune) bool {
	return r > unicode.MaxLatin1 &&
		(r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}
