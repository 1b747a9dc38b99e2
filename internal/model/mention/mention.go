// Package mention finds where a text mentions a value, such as a person's name, however the text spells it.
package mention

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

const (
	// maxNameWords is the most words that are taken for a name, which may be turned round or split.
	maxNameWords = 5
	// A value of so many letters is still itself when its words run together. "1.5" is not "15".
	shortestRunTogether = 7
	// A number of so many digits is still itself when a text groups them, as it does a phone number's.
	shortestRegrouped = 9
	// shortestCode is the length from which a word with a digit is taken for somebody's code, and not for the likes of h1 or 404.
	shortestCode = 5
	// A long text is read a window at a time, since its letters take many times its own size in memory.
	window, margin = 128 << 10, 8 << 10
)

// Value is something to look for. It is found as whole words, in any letter case, with or without accents, and whatever
// stands between its words. A name is also found with its last word first. An e-mail address must keep its punctuation.
type Value struct {
	// orders has the value as it was given, and then turned round. Each is read without digraphs and with them.
	orders  [][2]letters
	words   int
	name    bool
	address bool
}

// Span is a stretch of a text, in bytes.
type Span struct{ Start, End int }

// New returns a value. It reports false for a text that has no letter or digit.
func New(text string) (Value, bool) {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == ',' })
	v := Value{address: len(words) == 1 && strings.Contains(strings.Trim(text, "@"), "@")}
	v.name = !v.address && len(words) <= maxNameWords && !strings.ContainsFunc(text, unicode.IsDigit)
	v.addOrder(text)
	for i := 1; v.name && i < len(words); i++ {
		v.addOrder(strings.Join(slices.Concat(words[i:], words[:i]), " "))
	}
	given := v.orders[0][0]
	for _, l := range given.at[:len(given.folded)] {
		if l.cut == hardCut {
			v.words++
		}
	}
	return v, given.folded != ""
}

func (v *Value) addOrder(text string) {
	v.orders = append(v.orders, [2]letters{read(text, spelling{}), read(text, spelling{digraphs: true})})
}

// Distinctive reports whether the value cannot be mistaken for a word of English prose or of markup, as "May" and "200" can.
func (v Value) Distinctive() bool {
	folded := v.orders[0][0].folded
	isCode := len(folded) >= shortestCode && strings.ContainsFunc(folded, unicode.IsDigit)
	return v.words > 1 || isCode || !isASCII(folded)
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}

// Find returns the places at which a text mentions the value, in order and apart.
func (v Value) Find(text string) []Span {
	var spans []Span
	for from := 0; from < len(text); from += window {
		// A mention belongs to the window in which it begins. The margins have the rest of it, and what stands beside it.
		start := max(from-margin, 0)
		for _, span := range v.findInWindow(text[start:min(from+window+margin, len(text))]) {
			span = Span{start + span.Start, start + span.End}
			if span.Start >= from && span.Start < from+window {
				spans = append(spans, span)
			}
		}
	}
	return merged(spans)
}

func (v Value) findInWindow(text string) (spans []Span) {
	for _, how := range spellingsOf(text) {
		reading := read(text, how)
		for _, order := range v.orders {
			spans = append(spans, v.findIn(reading, order[0])...)
			if order[1].folded != order[0].folded {
				spans = append(spans, v.findIn(reading, order[1])...)
			}
		}
	}
	return spans
}

// spellingsOf leaves out the spellings that would read a text as another does.
func spellingsOf(text string) []spelling {
	spellings := []spelling{{}}
	escaped := strings.Contains(text, `\`)
	if escaped {
		spellings = append(spellings, spelling{lineEscapes: true})
	}
	if !isASCII(text) || strings.ContainsAny(text, `%&\`) {
		spellings = append(spellings, spelling{digraphs: true, lineEscapes: escaped})
	}
	return spellings
}

func (v Value) findIn(text, wanted letters) (spans []Span) {
	for from := 0; wanted.folded != ""; from++ {
		ahead := strings.Index(text.folded[from:], wanted.folded)
		if ahead < 0 {
			break
		}
		from += ahead
		to := from + len(wanted.folded)
		if v.standsAlone(text, from, to) && v.sameWords(text, from, wanted) {
			spans = append(spans, Span{int(text.at[from].start), int(text.at[to-1].end)})
		}
	}
	return spans
}

// standsAlone reports whether a stretch is not part of a longer word, number or address.
func (v Value) standsAlone(text letters, from, to int) bool {
	if v.address && continuesAddress(text, from, to) {
		return false
	}
	return v.mayEndAt(text, from) && v.mayEndAt(text, to)
}

func (v Value) mayEndAt(text letters, i int) bool {
	if text.at[i].cut == softCut {
		// CreditAnnLee holds Ann Lee, but McDonald does not hold Donald.
		return v.maySplit()
	}
	return text.at[i].cut == hardCut && !text.insideNumber(i)
}

// continuesAddress tells ann@x.co from jo.ann@x.co and ann@x.co.uk. A longer ending is taken for a file's.
func continuesAddress(text letters, from, to int) bool {
	const country = 2
	if strings.IndexByte("._-", text.at[from].gap) >= 0 {
		return true
	}
	return text.at[to].gap == '.' && to+country < len(text.at) && text.at[to+country].cut == hardCut
}

// sameWords reports whether a text, which has the wanted letters at a place, also parts them into the same words.
func (v Value) sameWords(text letters, from int, wanted letters) bool {
	length := len(wanted.folded)
	regroups := length >= shortestRegrouped && strings.Trim(wanted.folded, "0123456789") == ""
	for i := 1; i < length; i++ {
		has, wants := text.at[from+i], wanted.at[i]
		switch {
		case v.address && has.gap != wants.gap:
			return false
		case has.cut == hardCut && wants.cut == noCut && !regroups:
			return false
		case has.cut == noCut && wants.cut == hardCut && length < shortestRunTogether:
			return false
		}
	}
	return true
}

func merged(spans []Span) (apart []Span) {
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	for _, span := range spans {
		if last := len(apart) - 1; last >= 0 && span.Start < apart[last].End {
			apart[last].End = max(apart[last].End, span.End)
		} else {
			apart = append(apart, span)
		}
	}
	return apart
}

// Replace puts a mask in place of each mention in a text, and of each part of one that is split.
func (v Value) Replace(text, mask string) string {
	var out strings.Builder
	from := 0
	for _, span := range merged(append(v.Find(text), v.SplitInText(text)...)) {
		out.WriteString(text[from:span.Start] + mask)
		from = span.End
	}
	return out.String() + text[from:]
}
