package secret

import (
	"encoding/base64"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// These lengths are in bytes.
const (
	// shortestTelling is the length from which a text is taken for a secret even inside a word.
	shortestTelling = 4
	// shortestCut is how much of a secret must stand before an ellipsis to be taken for it.
	shortestCut = 6
	// shortestEncoded is the length from which a secret is looked for in base64, where a shorter one would turn up by chance.
	shortestEncoded = 6
	// shortestWrapped is the length from which a secret is known with white space inside it, as where a page wraps a key.
	shortestWrapped = 16
	// longestPath is how far before a secret the slash of its address is looked for.
	longestPath = 200
)

var (
	// cutMark is an ellipsis, after whatever the cut left of an escape.
	cutMark = regexp.MustCompile(`^[^[:ascii:]…]{0,3}(?:[%\\&][#\w]{0,9}){0,2}(?:…|\.\.\.)`)
	// notInFileNames are the characters that a browser replaces in a download's name.
	notInFileNames = regexp.MustCompile(`["*/:<>?\\|~]`)
	endOfAddress   = regexp.MustCompile(`^[.,:]?(?:$|[\s?#"')]|”)`)
)

type formKind int

const (
	plainForm formKind = iota
	// base64Form is the part of a longer base64 text that the secret alone decides.
	base64Form
	// addressHead is what an address's path keeps of a secret that has a ? or a #.
	addressHead
)

// A form is a text that gives a secret away, other than by escaping it.
type form struct {
	kind  formKind
	label string
	// text is the form as it is written, and folded as it is searched for.
	text, folded string
	// fallback gives, for each number of bytes matched, how many of them still match when the next one does not.
	fallback []int32
}

func formsOf(value, label string) (forms []form) {
	add := func(kind formKind, text string) {
		// A text's layers undo those of the secret's own characters that look like escapes too.
		for _, layer := range layersOf(text) {
			f := form{kind: kind, label: label, text: strings.TrimSpace(layer.text), folded: layer.folded().text}
			isValue := kind == plainForm && layer.text == value
			isTelling := len(f.folded) >= shortestTelling || isValue && f.folded != ""
			if isTelling && !slices.ContainsFunc(forms, func(known form) bool { return known.folded == f.folded }) {
				f.fallback = fallbackOf(f.folded)
				forms = append(forms, f)
			}
		}
	}
	inPath, inFileName := strings.ReplaceAll(value, `\`, "/"), notInFileNames.ReplaceAllString(value, "_")
	for _, text := range []string{value, norm.NFC.String(value), norm.NFD.String(value), inPath, inFileName} {
		add(plainForm, text)
	}
	for _, text := range inBase64(value) {
		add(base64Form, text)
	}
	for _, mark := range []string{"?", "#"} {
		if head, _, found := strings.Cut(value, mark); found {
			add(addressHead, head)
		}
	}
	return forms
}

// inBase64 spells a value in both alphabets, and after each number of bytes that may come before it in a group of three.
func inBase64(value string) (texts []string) {
	if len(value) < shortestEncoded {
		return nil
	}
	for before := range 3 {
		bytes := append(make([]byte, before), value...)
		// A character holds 6 bits. Those at the two ends may share theirs with the neighbours.
		from, to := (before*8+5)/6, len(bytes)*8/6
		texts = append(texts, base64.StdEncoding.EncodeToString(bytes)[from:to], base64.URLEncoding.EncodeToString(bytes)[from:to])
	}
	return texts
}

// fallbackOf makes the table of Knuth, Morris and Pratt's search, which never reads a byte twice.
func fallbackOf(text string) []int32 {
	fallback := make([]int32, len(text)+1)
	matched := int32(0)
	for i := 1; i < len(text); i++ {
		for matched > 0 && text[i] != text[matched] {
			matched = fallback[matched]
		}
		if text[i] == text[matched] {
			matched++
		}
		fallback[i+1] = matched
	}
	return fallback
}

// spansIn finds the form in a folded layer, and returns its places in the original text.
func (f form) spansIn(folded *view) (spans []span) {
	layer, done := folded.source, 0
	for from, to := range f.matches(folded.text) {
		from, to = folded.inSource(from, to)
		if to <= done || !f.standsAt(layer.text, from, to) {
			continue
		}
		if f.kind == base64Form {
			from, to = wholeBase64(layer.text, from, to)
		}
		done = to
		from, to = layer.inOriginal(from, to)
		spans = append(spans, span{from: from, to: to, label: f.label})
	}
	for _, place := range f.endings(folded.text) {
		from, to := layer.inOriginal(folded.inSource(place[0], place[1]))
		spans = append(spans, span{from: from, to: to, label: f.label})
	}
	return spans
}

// matches yields each place where a folded text has the form, or its beginning and then an ellipsis.
func (f form) matches(text string) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		beginning := f.folded[:min(len(f.folded), shortestCut)]
		for at := 0; ; {
			skipped := strings.Index(text[at:], beginning)
			if skipped < 0 {
				return
			}
			from, to := f.follow(text, at+skipped)
			if to > from && !yield(from, to) {
				return
			}
			at = to
		}
	}
}

// follow reads on from where the form's beginning stands. It returns a match, or an empty range where nothing matches any more.
func (f form) follow(text string, at int) (from, to int) {
	for matched := 0; at < len(text); at++ {
		if text[at] != f.folded[matched] && matched >= shortestCut {
			if end := endOfCut(text, at); end > at {
				return at - matched, end
			}
		}
		for matched > 0 && text[at] != f.folded[matched] {
			matched = int(f.fallback[matched])
		}
		if text[at] != f.folded[matched] {
			break
		}
		matched++
		if matched == len(f.folded) {
			return at + 1 - matched, at + 1
		}
	}
	return at, at
}

// endOfCut returns the end of an ellipsis that follows where a match broke off, or 0.
func endOfCut(text string, at int) int {
	const longestMark, longestEscape = 32, 8
	next := text[at:min(len(text), at+longestMark)]
	if !strings.Contains(next, "…") && !strings.Contains(next, "...") {
		return 0
	}
	// The first bytes of a broken escape or character may have matched by chance.
	for from := at; from >= max(0, at-longestEscape); from-- {
		if end := from + len(cutMark.FindString(text[from:at+len(next)])); end > at {
			return end
		}
	}
	return 0
}

// standsAt tells the secret from ordinary words that fold to the same.
func (f form) standsAt(text string, from, to int) bool {
	found := text[from:to]
	switch {
	case f.kind == addressHead:
		before := text[max(0, from-longestPath):from]
		inAddress := strings.LastIndexByte(before, '/') > strings.LastIndexByte(before, ' ')
		return found == f.text && inAddress && endOfAddress.MatchString(text[to:min(len(text), to+4)])
	case len(found) < shortestWrapped && hasSpace(found) && !hasSpace(f.text):
		return false
	case len(f.folded) < shortestTelling:
		return !splitsWord(text, from) && !splitsWord(text, to)
	}
	return true
}

func hasSpace(text string) bool { return strings.ContainsFunc(text, unicode.IsSpace) }

func splitsWord(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return inWord(before) && inWord(after)
}

// inWord leaves out the scripts that are written without spaces.
func inWord(r rune) bool {
	return r == '_' || unicode.IsDigit(r) || unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek)
}

// wholeBase64 widens a match over the characters that it shares with its neighbours, and the rest of their run.
func wholeBase64(text string, from, to int) (wideFrom, wideTo int) {
	const lettersAndDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz" + digits
	after := strings.TrimLeft(strings.TrimLeft(text[to:], lettersAndDigits), "=")
	return len(strings.TrimRight(text[:from], lettersAndDigits)), len(text) - len(after)
}
