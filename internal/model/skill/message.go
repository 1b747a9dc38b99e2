package skill

import (
	"slices"
	"strings"

	"rote/internal/platform/secret"
)

// Known is a set of texts, compared by their letters and digits.
type Known map[string]bool

// Add adds a text.
func (k Known) Add(text string) { k[Folded(text)] = true }

// Has reports whether a text is in the set.
func (k Known) Has(text string) bool { return k[Folded(text)] }

// longestRun is the most tokens that a date, or a part of a record, may have.
const longestRun = 12

// Message learns what a page said after a step, as a phrase that a Pattern finds again with other values.
// Inputs become slots however the site has tidied them, and the record's own words, ids, amounts and dates become gaps.
// A count of none stays, and so does the fact that two counts were equal, since either is an outcome of its own.
func (b *Blanker) Message(text string, record Known) string {
	phrase := b.hideSecrets(squeeze(text))
	for _, slot := range b.all() {
		if value := b.slots[slot]; value != "1" && b.Folded(value) != "" { // a 1 is more often a count
			phrase = replaceRuns(phrase, slotPlaceholder(slot, ""), func(p passage, at int) int { return b.valueEnd(p, at, value) })
		}
	}
	phrase = MapLiterals(phrase, func(literal string) string { return secret.Redact(literal, "#") })
	phrase = withoutDates(phrase)
	if len(record) > 0 {
		phrase = replaceRuns(phrase, recordPart, func(p passage, at int) int {
			return longestRunAt(p, at, func(from, to int) bool { return isRecordPart(p, from, to, record) })
		})
	}
	return keepingCounts(phrase)
}

func withoutDates(text string) string {
	if !year.MatchString(text) {
		return text
	}
	return replaceRuns(text, "#", func(p passage, at int) int { return longestRunAt(p, at, p.isDate) })
}

// TellsCount reports whether a phrase has a count that is an outcome: none, or as many as another.
func TellsCount(phrase string) bool {
	return ContainsWhole(LiteralPart(phrase), "0") || strings.Contains(phrase, sameNumber)
}

func isRecordPart(p passage, from, to int, record Known) bool {
	hasWord := slices.ContainsFunc(p.tokens[from:to], func(t token) bool { return t.kind == wordToken })
	return hasWord && to-from < len(p.tokens) && len(Folded(p.raw(from, to))) > 2 && record.Has(p.raw(from, to))
}

// longestRunAt returns where the longest run of tokens ends that begins at one and passes a test, or -1.
func longestRunAt(p passage, from int, test func(from, to int) bool) int {
	for to := min(from+longestRun, len(p.tokens)); to > from; to-- {
		holdsGap := slices.ContainsFunc(p.tokens[from:to], func(t token) bool { return t.kind >= anyToken })
		if !holdsGap && test(from, to) {
			return to
		}
	}
	return -1
}

// replaceRuns replaces runs of tokens. end says where the run ends that begins at a token, or returns -1.
func replaceRuns(text, with string, end func(p passage, at int) int) string {
	p, kept := passageOf(text), 0
	var out strings.Builder
	for at := 0; at < len(p.tokens); at++ {
		if to := end(p, at); to > at {
			out.WriteString(text[kept:p.tokens[at].from] + with)
			kept, at = p.tokens[to-1].to, to-1
		}
	}
	return out.String() + text[kept:]
}

// keepingCounts is Loose, except for the numbers that are zero or repeat the one just before them.
func keepingCounts(text string) string {
	p, kept := passageOf(text), 0
	var out strings.Builder
	// Loose squeezes its text, and the spaces around a count must stay.
	loose := func(part string) string { return strings.Trim(Loose("\x00"+part+"\x00"), "\x00") }
	for at, t := range p.tokens {
		count := ""
		switch {
		case p.number(at) == "0":
			count = "0"
		case repeatsCount(p, at):
			count = sameNumber
		default:
			continue
		}
		out.WriteString(loose(text[kept:t.from]) + count)
		kept = t.to
	}
	return out.String() + loose(text[kept:])
}

// repeatsCount reports whether a number equals one that stands just before it, as in "3 of 3", "3/3" or "3件中3件".
func repeatsCount(p passage, at int) bool {
	number := p.number(at)
	for before := at - 1; number != "" && before >= max(0, at-3); before-- {
		if p.tokens[before].kind == figureToken {
			between := p.text[p.tokens[before].to:p.tokens[at].from]
			return p.number(before) == number && strings.Count(between, " ") <= 3 && !strings.ContainsAny(between, "#:")
		}
	}
	return false
}

// NamesRecord reports whether a phrase has a gap for a record's own words.
func NamesRecord(phrase string) bool { return strings.Contains(phrase, recordPart) }
