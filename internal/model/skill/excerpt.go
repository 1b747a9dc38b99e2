package skill

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// An excerpt says which part of a text a read keeps, by the words around it: "‹…› code is ‹code›.".
// ‹code› is one word with a digit in it, ‹words› is any words, ‹…› is what is left out, and ‹#› is any number.
const (
	excerptCode  = "‹code›"
	excerptWords = "‹words›"
	anyNumber    = "‹#›"
)

var (
	excerptSign   = regexp.MustCompile(`‹(?:code|words|…|#)›`)
	numberInWords = regexp.MustCompile(`\d+(?:[.,:/-]\d+)*`)
)

// validExcerpt reports whether an excerpt has exactly one part to keep.
func validExcerpt(excerpt string) bool {
	return len(excerpt) <= maxTextLength && strings.Count(excerpt, excerptCode)+strings.Count(excerpt, excerptWords) == 1
}

// Excerpt returns the part of a text that an excerpt stands for. It reports false unless the text fits it in exactly one way.
func Excerpt(excerpt, text string) (string, bool) {
	var parts []string
	for _, rest := range []string{`.*?`, `.*`} { // the first place that fits, and the last
		pattern, err := regexp.Compile(excerptPattern(squeeze(excerpt), rest))
		if err != nil {
			return "", false
		}
		match := pattern.FindStringSubmatch(squeeze(text))
		if len(match) != 2 {
			return "", false
		}
		parts = append(parts, match[1])
	}
	return parts[0], parts[0] == parts[1]
}

func excerptPattern(excerpt, rest string) string {
	patterns := map[string]string{excerptCode: `(\S*?\d\S*?)`, excerptWords: `(.+?)`, AnyName: rest, anyNumber: numberInWords.String()}
	pattern := excerptSign.ReplaceAllStringFunc(regexp.QuoteMeta(excerpt), func(sign string) string { return patterns[sign] })
	return "^" + pattern + "$"
}

// ExcerptFor returns an excerpt that finds a value in a text by the words around it, or "" if those say too little.
func ExcerptFor(text, value string) string {
	const fewestWords, mostWords = 2, 4
	text, value = squeeze(text), squeeze(value)
	at := indexWhole(text, value, 0)
	if at < 0 || strings.Contains(text, "‹") {
		return ""
	}
	isCode := strings.ContainsFunc(value, unicode.IsDigit) && !strings.Contains(value, " ")
	sign, wordsAfter := excerptWords, 1
	if isCode {
		sign, wordsAfter = excerptCode, 0
	}
	if at == 0 {
		wordsAfter = fewestWords
	}
	for words := fewestWords; words <= mostWords; words++ {
		before, after := lastWords(text[:at], words), firstWords(text[at+len(value):], wordsAfter+words-fewestWords)
		excerpt := before + sign + after
		if found, ok := Excerpt(excerpt, text); ok && found == value && (isCode || namesItsValue(before, after)) {
			return excerpt
		}
	}
	return ""
}

// ExcerptBetween returns an excerpt that finds whatever stands between all of two texts.
func ExcerptBetween(before, after string) string { return before + excerptWords + after }

// lastWords returns the end of what stands before a value: some words, and whatever is joined to the value.
func lastWords(text string, count int) string {
	words := strings.Split(text, " ")
	if cut := len(words) - 1 - count; cut > 0 {
		words = slices.Concat([]string{AnyName}, words[cut:])
	}
	return numberInWords.ReplaceAllString(strings.Join(words, " "), anyNumber)
}

// firstWords is lastWords for what stands after a value.
func firstWords(text string, count int) string {
	words := strings.Split(text, " ")
	if len(words) > count+1 {
		words = append(words[:count+1], AnyName)
	}
	return numberInWords.ReplaceAllString(strings.Join(words, " "), anyNumber)
}

// namesItsValue reports whether the words around a value are a label or a sentence, and not just the rest of a name.
func namesItsValue(before, after string) bool {
	words := slices.DeleteFunc(strings.Fields(before+" "+after), func(word string) bool { return !strings.ContainsFunc(word, unicode.IsLetter) })
	return len(words) > 1 || strings.HasSuffix(strings.TrimSpace(before), ":")
}
