package door

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"rote/internal/model/chat"
)

// Phrase returns the words of a pattern as they are matched, with one space between them.
func Phrase(pattern string) string { return strings.Join(strings.Fields(asRead(pattern)), " ") }

// CompilePattern makes a phrase match as whole words, with any space between them.
func CompilePattern(pattern chat.GuardrailPattern) (*regexp.Regexp, error) {
	if pattern.IsRegexp {
		return regexp.Compile("(?i)" + pattern.Pattern)
	}
	phrase := Phrase(pattern.Pattern)
	expression := strings.ReplaceAll(regexp.QuoteMeta(phrase), " ", `[\s\pZ]+`)
	if first, _ := utf8.DecodeRuneInString(phrase); spaced(first) {
		expression = `(?:^|[^\p{Latin}\p{Cyrillic}\p{Greek}\pN])` + expression
	}
	if last, _ := utf8.DecodeLastRuneInString(phrase); spaced(last) {
		expression += `(?:$|[^\p{Latin}\p{Cyrillic}\p{Greek}\pN])`
	}
	return regexp.Compile("(?i)" + expression)
}

// spaced reports whether a character belongs to a script that sets its words apart.
func spaced(r rune) bool {
	return unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek, unicode.N)
}

// asRead undoes wide letters and invisible characters, which change a text for a pattern and not for a reader.
func asRead(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, norm.NFKC.String(text))
}
