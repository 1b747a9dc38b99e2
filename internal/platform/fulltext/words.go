// Package fulltext prepares texts for the text search of Postgres.
package fulltext

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxWord leaves out hashes and encoded data, which nobody types.
const maxWord = 100

// Words rewrites a text as Postgres should see it: lower-case words with spaces between them. Left to itself, Postgres
// takes config.yml for one host name, drops what looks like a tag, and takes a Chinese sentence for one word.
func Words(text string) string {
	var out strings.Builder
	for word := range strings.FieldsFuncSeq(folded(text), func(r rune) bool { return !inWord(r) }) {
		for word != "" {
			first, _ := utf8.DecodeRuneInString(word)
			end := strings.IndexFunc(word, func(r rune) bool { return unspaced(r) != unspaced(first) })
			if end < 0 {
				end = len(word)
			}
			if unspaced(first) {
				writePairs(&out, []rune(word[:end]))
			} else if end <= maxWord {
				writeWord(&out, word[:end])
			}
			word = word[end:]
		}
	}
	return out.String()
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// unspaced reports whether a character is of a script that does not part its words, or that joins particles to them.
func unspaced(r rune) bool {
	return r >= 0xe00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

var plainLetters = strings.NewReplacer("ß", "ss", "ø", "o", "ł", "l", "ı", "i", "ς", "σ", "ё", "е", "Ё", "Е")

// folded drops the accents and vowel points that people leave out when they type, and makes wide letters plain.
func folded(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return text
	}
	var base rune
	return plainLetters.Replace(norm.NFC.String(strings.Map(func(r rune) rune {
		if r != '\u200b' && unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
			return -1
		}
		if !unicode.IsMark(r) {
			base = r
		} else if unicode.In(base, unicode.Latin, unicode.Greek, unicode.Arabic, unicode.Hebrew) {
			return -1
		}
		return r
	}, norm.NFKD.String(text))))
}

// writePairs writes each two neighbours as a word, and each Chinese character too, since one may be a word.
func writePairs(out *strings.Builder, run []rune) {
	for i, r := range run {
		if len(run) == 1 || unicode.Is(unicode.Han, r) {
			out.WriteString(string(r) + " ")
		}
		if i > 0 {
			out.WriteString(string(run[i-1:i+1]) + " ")
		}
	}
}

var humps = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+|\d+`)

// writeWord writes a name such as SQLTrackerStore whole, and then its parts.
func writeWord(out *strings.Builder, word string) {
	lower := strings.ToLower(word)
	out.WriteString(lower)
	out.WriteByte(' ')
	_, size := utf8.DecodeRuneInString(word)
	if strings.HasSuffix(lower, word[size:]) || word == strings.ToUpper(word) {
		return
	}
	for _, part := range humps.FindAllString(endOfAcronym.ReplaceAllString(word, "$1 $2"), -1) {
		if len(part) > 1 {
			out.WriteString(strings.ToLower(part) + " ")
		}
	}
}

var endOfAcronym = regexp.MustCompile(`(\p{Lu})(\p{Lu}\p{Ll}{2})`)
