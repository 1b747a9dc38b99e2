package search

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"rote/internal/platform/fulltext"
)

const excerptWords = 40

// Span is a run of an excerpt. Match is true for a word of the query.
type Span struct {
	Text  string
	Match bool
}

var (
	markup = regexp.MustCompile("(?m)^\\s*(?:```|~~~).*$|^[\\s|:-]+$|\\]\\([^()\\s]*\\)|!?\\[|\\*\\*|[`\\\\]")
	// A long word is cut, so that an excerpt of a script with no spaces has an end too.
	excerptWord = regexp.MustCompile(`[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{1,4}\s*|\S{1,40}\s*`)
)

// Excerpt returns the few lines of a result's best section that have most of a query's words.
func (r Result) Excerpt(query string) (spans []Span) {
	text := strings.ReplaceAll(markup.ReplaceAllString(r.section, ""), "|", " ")
	pieces, wanted := excerptWord.FindAllString(strings.Join(strings.Fields(text), " "), -1), beginnings(query)
	matches := make([]bool, len(pieces))
	start, count, most := 0, 0, 0
	for n, piece := range pieces {
		for beginning := range beginnings(piece) {
			matches[n] = matches[n] || wanted[beginning]
		}
		if matches[n] {
			count++
		}
		if n >= excerptWords && matches[n-excerptWords] {
			count--
		}
		if count > most {
			most, start = count, max(n+1-excerptWords, 0)
		}
	}
	// The window ends on a match, so it moves on until only a few words lead up to its first.
	for lead := 5; start > 0 && start+lead < len(pieces) && !slices.Contains(matches[start:start+lead], true); {
		start++
	}
	if start > 0 {
		spans = append(spans, Span{Text: "… "})
	}
	for n := start; n < min(start+excerptWords, len(pieces)); n++ {
		word := strings.TrimSuffix(pieces[n], " ")
		spans = append(spans, Span{word, matches[n]}, Span{Text: pieces[n][len(word):]})
	}
	if start+excerptWords < len(pieces) {
		spans = append(spans, Span{Text: "…"})
	}
	return spans
}

var (
	ending    = regexp.MustCompile(`(?:ing|ed|es|e|s)$`)
	smallWord = regexp.MustCompile(`^(?:[a-z]{1,2}|the|and|for|are|was|how|why|who|can|not|you|but|its|has|does|what|when|with|that|this|from|have)$`)
)

// beginnings stands in for Postgres's stems, which is near enough for marking words.
func beginnings(text string) map[string]bool {
	found := map[string]bool{}
	for word := range strings.FieldsSeq(fulltext.Words(text)) {
		if smallWord.MatchString(word) {
			continue
		}
		if utf8.RuneCountInString(word) > 3 {
			word = ending.ReplaceAllString(word, "")
		}
		letters := []rune(word)
		found[string(letters[:min(len(letters), 6)])] = true
	}
	return found
}
