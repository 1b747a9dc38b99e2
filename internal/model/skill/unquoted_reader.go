package skill

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// maxReadings ends a search that has long shown that a task is not certain.
	maxReadings = 16
	// readingBudget is how many bytes a reader may look at, counting each look.
	readingBudget = 1 << 19
	// longestFiller is more tokens than any politeness has, which counts until its last word has been read.
	longestFiller = 8
)

// A recogniser says whether unquoted words are a value for one of a wording's blanks, and gives that value.
type recogniser func(blank int, words string) (value string, ok bool)

// A placing is the stretch of a task's wording that fills a blank. It is a blank itself if the value was quoted.
type placing struct {
	from, to int
	quoted   bool
	// value is set only for unquoted words.
	value string
}

// A reader finds the ways in which a task would have a wording's signature, if more of its words were quoted.
type reader struct {
	asked   string
	quotes  []placing
	wording wordingParts
	accept  recogniser

	found [][]placing
	// doubt is set if found may not be the whole truth: the search was cut short, or a value may have been taken for filler.
	doubt    bool
	spent    int
	deadEnds map[[2]int]bool
}

// wordingParts is a wording cut at its blanks.
type wordingParts struct {
	// between has the text before each blank, and then that after the last.
	between []string
	// upTo has the signature as far as each blank, and then the whole. The filler rules look only one token ahead.
	upTo []string
}

func partsOf(wording string) wordingParts {
	spans := splitQuotes(wording)
	parts := wordingParts{between: []string{""}}
	for i, span := range spans {
		if span.isSlot() {
			parts.between, parts.upTo = append(parts.between, ""), append(parts.upTo, signature(spans[:i+1]))
		} else {
			parts.between[len(parts.between)-1] += span.raw
		}
	}
	parts.upTo = append(parts.upTo, signature(spans))
	return parts
}

// quotesIn returns where a text has quotes. Only those that are slots are marked as quoted.
func quotesIn(text string) (quotes []placing) {
	at := 0
	for _, span := range splitQuotes(text) {
		if span.quoted {
			quotes = append(quotes, placing{from: at, to: at + len(span.raw), quoted: span.isSlot()})
		}
		at += len(span.raw)
	}
	return quotes
}

// readAs returns every way to fill a wording's blanks from the wording of a task, each with other values.
func readAs(asked, wording string, accept recogniser) (found [][]placing, doubt bool) {
	r := reader{asked: asked, quotes: quotesIn(asked), wording: partsOf(wording), accept: accept, deadEnds: map[[2]int]bool{}}
	r.read("", 0, nil)
	return r.found, r.doubt
}

// read goes on at an offset. done is the text before it, with a blank for each of placed. It reports whether it came to the end.
func (r *reader) read(done string, at int, placed []placing) (ended bool) {
	blank := len(placed)
	if blank == len(r.wording.upTo)-1 {
		return r.signature(done+r.asked[at:]) == r.wording.upTo[blank] && r.keep(placed)
	}
	if r.deadEnds[[2]int{blank, at}] {
		return false
	}
	want := r.wording.upTo[blank]
	for _, from := range valueStarts(r.asked, r.quotes, at) {
		if r.cutShort() {
			break
		}
		next := done + r.asked[at:from] + Blank
		got := r.signature(next)
		if strings.Count(got, " ") > strings.Count(want, " ")+longestFiller {
			break
		}
		if got != want {
			continue
		}
		for _, p := range r.valuesAt(blank, from) {
			ended = r.read(next, p.to, append(slices.Clip(placed), p)) || ended
		}
	}
	r.deadEnds[[2]int{blank, at}] = !ended
	return ended
}

func (r *reader) cutShort() bool {
	cut := r.spent > readingBudget || len(r.found) >= maxReadings
	r.doubt = r.doubt || cut
	return cut
}

func (r *reader) signature(text string) string {
	r.spent += len(text)
	return signature(splitQuotes(text))
}

func (r *reader) valuesAt(blank, from int) (values []placing) {
	if i := slices.IndexFunc(r.quotes, func(q placing) bool { return q.from == from }); i >= 0 {
		return r.quotes[i : i+1]
	}
	for _, to := range valueEnds(r.asked, r.quotes, from) {
		r.spent += to - from
		if value, ok := r.accept(blank, r.asked[from:to]); ok && !IsReference(value) {
			values = append(values, placing{from: from, to: to, value: value})
		}
	}
	return values
}

func (r *reader) keep(placed []placing) bool {
	same := func(a, b placing) bool { return a.quoted == b.quoted && a.value == b.value }
	if !slices.ContainsFunc(r.found, func(other []placing) bool { return slices.EqualFunc(placed, other, same) }) {
		r.found = append(r.found, placed)
	}
	for blank := range placed {
		r.doubt = r.doubt || r.dropsValue(placed, blank)
	}
	return true
}

// dropsValue reports whether a word that was taken for filler beside a value could be a value itself, as in "Give A B".
func (r *reader) dropsValue(placed []placing, blank int) bool {
	from, to := 0, len(r.asked)
	if blank > 0 {
		from = placed[blank-1].to
	}
	if blank+1 < len(placed) {
		to = placed[blank+1].from
	}
	before := spelledWords(r.asked[from:placed[blank].from])
	slices.Reverse(before)
	return r.beginsWithValue(before, r.wording.between[blank], blank) ||
		r.beginsWithValue(spelledWords(r.asked[placed[blank].to:to]), r.wording.between[blank+1], blank)
}

// beginsWithValue looks at the words that come before the first that the wording has there too.
func (r *reader) beginsWithValue(spelled []string, wording string, blank int) bool {
	own := tokenise(wording)
	for _, word := range spelled {
		if slices.ContainsFunc(tokenise(word), func(token string) bool { return slices.Contains(own, token) }) {
			break
		}
		if _, ok := r.accept(blank, word); ok {
			return true
		}
	}
	return false
}

func spelledWords(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(sentenceMarks, r) })
}

// valueStarts lists the offsets, from at on, where a value may begin. The last is that of the next quoted value.
func valueStarts(text string, quotes []placing, at int) (starts []int) {
	for _, quote := range quotes {
		if quote.from < at {
			continue
		}
		if starts = append(starts, wordStarts(text, at, quote.from)...); quote.quoted {
			return append(starts, quote.from)
		}
		at = quote.to
	}
	return append(starts, wordStarts(text, at, len(text))...)
}

func wordStarts(text string, from, to int) (starts []int) {
	for i, r := range text[from:to] {
		previous, size := utf8.DecodeLastRuneInString(text[:from+i])
		if !unicode.IsSpace(r) && (size == 0 || unspaced(r) && !unicode.IsMark(r) || partsWords(text, from+i-size, previous)) {
			starts = append(starts, from+i)
		}
	}
	return starts
}

// valueEnds lists the offsets where an unquoted value may end that begins at from.
func valueEnds(text string, quotes []placing, from int) (ends []int) {
	limit := len(text)
	if i := slices.IndexFunc(quotes, func(q placing) bool { return q.from >= from }); i >= 0 {
		limit = quotes[i].from
	}
	for to, length := from, 0; to < limit && length < MaxSlotLength; length++ {
		r, size := utf8.DecodeRuneInString(text[to:])
		to += size
		next, _ := utf8.DecodeRuneInString(text[to:])
		if !unicode.IsSpace(r) && (to == len(text) || unspaced(r) || partsWords(text, to, next)) {
			ends = append(ends, to)
		}
	}
	return ends
}

// partsWords reports whether the character at an offset may stand right beside a value. The marks in 1,500 and .5 may not,
// nor may a character that the signature does not see, since either would be lost without a trace.
func partsWords(text string, at int, r rune) bool {
	if !strings.ContainsRune(sentenceMarks, r) {
		return !joinsWord(r) && dropInvisible(r) == r
	}
	previous, _ := utf8.DecodeLastRuneInString(text[:at])
	around := []rune{previous}
	for _, r := range text[at:] {
		if around = append(around, r); len(around) == 5 {
			break
		}
	}
	betweenDigits := len(around) > 2 && unicode.IsDigit(previous) && unicode.IsDigit(around[2])
	return !betweenDigits && !carriesMeaning(around, 1)
}
