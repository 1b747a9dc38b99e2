package skill

import (
	"slices"
	"strings"
	"unicode/utf8"

	"rote/internal/platform/clip"
)

// Pattern finds a learned phrase in what a page shows after a step, with this run's values.
// Case, accents and punctuation do not count, a value may be tidied, and a word may follow its count into the plural.
// A question gets no such allowance: see Says.
type Pattern struct {
	blanker *Blanker
	parts   []token
	// record has the texts that may stand for a record's own words.
	record Known
	// clue is a few letters that every matching text holds, which rules most texts out cheaply.
	clue string
}

// Pattern prepares a phrase. record has what the run's pages have shown, and may be nil.
func (b *Blanker) Pattern(phrase string, record Known) Pattern {
	p := Pattern{blanker: b, parts: tokensOf(phrase), record: record}
	for at, part := range p.parts {
		word := part.folded
		if part.kind == slotToken && !onlyFigures.MatchString(p.value(part)) {
			word = Folded(beforeSpelledOut(clip.Runes(p.value(part), MaxSlotLength)))
		} else if part.kind != wordToken || word == storedZero || p.tellsState(at) {
			continue
		}
		p.clue = word[:min(len(word), 3)]
		break
	}
	return p
}

// beforeSpelledOut returns a value up to and with the first letter that a site may spell as two.
func beforeSpelledOut(value string) string {
	if at := strings.IndexAny(value, lettersSpelledOut); at >= 0 {
		_, size := utf8.DecodeRuneInString(value[at:])
		return value[:at+size]
	}
	return value
}

func (p Pattern) value(part token) string {
	if slot, isSlot := Slot(part.folded); isSlot && slot < len(p.blanker.slots) {
		return p.blanker.slots[slot] // with no copy, since it may be long
	}
	return part.folded
}

// Empty reports whether there is nothing to look for, as with the slot of an input that was left out.
func (p Pattern) Empty() bool {
	return !slices.ContainsFunc(p.parts, func(part token) bool { return part.kind != slotToken || p.blanker.Folded(p.value(part)) != "" })
}

// mayBeIn reports cheaply whether a text may hold the phrase's first word.
func (p Pattern) mayBeIn(text string) bool { return strings.Contains(Folded(text), p.clue) }

// MayBegin reports cheaply whether a text may be the beginning of the phrase.
func (p Pattern) MayBegin(text string) bool {
	folded := Folded(text)
	return folded != "" && p.clue != "" && (strings.Contains(folded, p.clue) || strings.HasPrefix(p.clue, folded))
}

// Is reports whether a whole text is the phrase.
func (p Pattern) Is(text string) bool {
	if !p.mayBeIn(text) {
		return false
	}
	return slices.ContainsFunc(p.readings(text), func(m matching) bool { return m.from(0, 0, lastCount{}) })
}

// In reports whether a text holds the phrase, other than inside a longer word or number.
func (p Pattern) In(text string) bool {
	if !p.mayBeIn(text) {
		return false
	}
	for _, m := range p.readings(text) {
		m.mayGoOn = true
		for at := range m.tokens {
			if m.from(0, at, lastCount{}) {
				return true
			}
		}
	}
	return false
}

// readings returns a text with its secrets hidden, as teaching had them, and as it is, since an input may be one.
func (p Pattern) readings(text string) []matching {
	hidden, plain := p.blanker.hideSecrets(text), Inert(text)
	readings := []matching{{Pattern: p, passage: passageOf(hidden), failed: map[[2]int]bool{}}}
	if hidden != plain {
		readings = append(readings, matching{Pattern: p, passage: passageOf(plain), failed: map[[2]int]bool{}})
	}
	return readings
}

// matching is one pattern set against one text.
type matching struct {
	Pattern
	passage
	// mayGoOn is set if the text may have more after the phrase.
	mayGoOn bool
	// failed has the places from which the rest is known not to match, so that a phrase of many gaps stays quick.
	failed map[[2]int]bool
}

// lastCount is the latest number that a match has passed, and how many words ago.
type lastCount struct {
	number string
	words  int
}

// from reports whether the phrase from one part on is the text from one token on.
func (m matching) from(part, at int, count lastCount) bool {
	if part == len(m.parts) && (at == len(m.tokens) || m.mayGoOn) {
		return true
	}
	if m.failed[[2]int{part, at}] {
		return false
	}
	if part < len(m.parts) && m.takes(part, at, count) || m.skipsDecoration(part, at, count) {
		return true
	}
	m.failed[[2]int{part, at}] = true
	return false
}

// skipsDecoration passes over a symbol at either end of a value, such as an emoji that was typed.
func (m matching) skipsDecoration(part, at int, count lastCount) bool {
	if at == len(m.tokens) || m.tokens[at].kind == wordToken || m.tokens[at].kind == figureToken {
		return false
	}
	holdsIt := func(i int) bool {
		if i < 0 || i >= len(m.parts) || m.parts[i].kind != slotToken {
			return false
		}
		return m.tokens[at].kind == ellipsisToken || strings.Contains(m.value(m.parts[i]), m.raw(at, at+1))
	}
	return (holdsIt(part-1) || holdsIt(part)) && m.from(part, at+1, count)
}

// longestDefault is the most tokens that a page may say in the place of an input that is left out.
const longestDefault = 4

func (m matching) takes(part, at int, count lastCount) bool {
	want := m.parts[part]
	if want.kind == slotToken {
		end := m.blanker.valueEnd(m.passage, at, m.value(want))
		return end >= 0 && m.from(part+1, end, lastCount{number: m.number(at)})
	}
	if want.kind == leftOutToken {
		return m.from(part+1, at, count) || m.takesRun(part, at, func(from, to int) bool { return to-from <= longestDefault })
	}
	if at == len(m.tokens) {
		return false
	}
	have, number := m.tokens[at], m.number(at)
	switch {
	case want.kind == anyToken:
		return number != "0" && m.takesRun(part, at, m.varies)
	case want.kind == recordToken:
		return m.takesRun(part, at, func(from, to int) bool { return m.record.Has(m.raw(from, to)) })
	case m.tellsState(part) && m.isStateOf(part, have.folded):
		return m.from(part+1, at+1, lastCount{})
	case want.kind == sameToken:
		return number != "" && number == count.number && m.from(part+1, at+1, lastCount{number: number})
	case number == "0" && (want.folded == "0" || want.folded == storedZero):
		return m.from(part+1, at+1, lastCount{number: number})
	}
	agrees := count.number != "" && count.words < 3 && isInflection(want.folded, have.folded)
	count.words++
	return want.kind == have.kind && (want.folded == have.folded || agrees) && m.from(part+1, at+1, count)
}

// takesRun tries each run of tokens that passes a test for one gap of the phrase.
func (m matching) takesRun(part, at int, test func(from, to int) bool) bool {
	for to := at + 1; to <= min(at+longestRun, len(m.tokens)); to++ {
		if test(at, to) && m.from(part+1, to, lastCount{number: m.number(to - 1)}) {
			return true
		}
	}
	return false
}

// varies reports whether some tokens are only what a phrase leaves out. A zero among them is no such thing.
func (m matching) varies(from, to int) bool {
	for at := from; at < to; at++ {
		if m.raw(at, at+1) == "0" {
			return false
		}
	}
	if to == from+1 && (m.tokens[from].kind == figureToken || m.tokens[from].kind == anyToken) {
		return true
	}
	loose := Loose(withoutDates(m.raw(from, to)))
	return strings.Contains(loose, "#") && alphanumeric(loose) == ""
}

// isInflection reports whether two words differ only in a short ending, as "entry" and "entries" do.
// A syllable that negates a word stands before its ending, and so is no such difference.
func isInflection(a, b string) bool {
	shorter, longer := []rune(a), b
	if len(a) > len(b) {
		shorter, longer = []rune(b), a
	}
	stem := string(shorter[:max(len(shorter)-1, 0)])
	return len(shorter) >= 3 && utf8.RuneCountInString(longer)-len(shorter) <= 2 && strings.HasPrefix(longer, stem)
}
