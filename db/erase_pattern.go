package db

import (
	"regexp"
	"unicode"
	"unicode/utf8"
)

// wholePattern is a Postgres pattern for a text that is not part of a longer word or number. An escape, as in \n or %20, ends a word.
func wholePattern(text string) string {
	spaced := func(r rune) bool {
		return unicode.In(r, unicode.Letter, unicode.Number) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
	}
	pattern := regexp.QuoteMeta(text)
	if first, _ := utf8.DecodeRuneInString(text); spaced(first) {
		pattern = `(?:(?<![[:alnum:]])(?<![0-9][.])|(?<=\\[nrt])|(?<=%[0-9a-f][0-9a-f]))` + pattern
	}
	if last, _ := utf8.DecodeLastRuneInString(text); spaced(last) {
		pattern += `(?![[:alnum:]])`
	}
	return pattern
}
