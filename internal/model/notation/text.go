// Package notation reads a value as what it means, however a person or a site has spelled it.
package notation

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// longestValue is the most bytes that are read as one number, date or time.
const longestValue = 120

var (
	plainSequences = strings.NewReplacer("\r\n", "\n", "…", "...")
	// plainLetters has the Latin letters whose accent Unicode does not take apart.
	plainLetters = strings.NewReplacer("ß", "ss", "ø", "o", "ł", "l", "đ", "d", "ð", "d", "þ", "th", "æ", "ae", "œ", "oe", "ı", "i")
)

// Plain makes curled quotes, dashes, odd spaces, line ends and Unicode composition alike.
// It keeps letter case, and the number of spaces.
func Plain(text string) string {
	return norm.NFC.String(plainMarks(text))
}

func plainMarks(text string) string {
	visible := strings.Map(func(r rune) rune {
		if isInvisible(r) {
			return -1
		}
		return r
	}, text)
	return strings.Map(plainRune, plainSequences.Replace(visible))
}

// isInvisible is true of the marks that only guide line breaks and the direction of writing.
func isInvisible(r rune) bool {
	return strings.ContainsRune("\u00ad\u200b\u2060\ufeff", r) || unicode.Is(unicode.Bidi_Control, r)
}

func plainRune(r rune) rune {
	switch {
	case r == '\r', r == '\u0085', r == '\u2028', r == '\u2029':
		return '\n'
	case r <= unicode.MaxASCII:
		return r
	case strings.ContainsRune("‘’‚‛′ʼ‹›", r):
		return '\''
	case strings.ContainsRune("“”„‟″«»", r):
		return '"'
	case r == '−', unicode.Is(unicode.Pd, r):
		return '-'
	case unicode.Is(unicode.Zs, r):
		return ' '
	}
	return r
}

// Slug returns a text's letters and digits in lower case and without accents, with one dash between its words.
func Slug(text string) string {
	words := strings.FieldsFunc(unaccented(narrow(text)), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark)
	})
	return strings.Join(words, "-")
}

// unaccented returns a text in lower case and without accents. The marks that make another letter, as in kana, stay.
func unaccented(text string) string {
	bare := strings.Map(func(r rune) rune {
		if r >= '\u0300' && r <= '\u036f' {
			return -1
		}
		return r
	}, norm.NFD.String(strings.ToLower(text)))
	return plainLetters.Replace(norm.NFC.String(bare))
}

// narrow returns a plain text on one line, with the digits and marks of ASCII for those of other scripts and widths.
func narrow(text string) string {
	ascii := strings.Map(asciiNumeral, width.Fold.String(Plain(text)))
	return strings.Join(strings.Fields(ascii), " ")
}

func asciiNumeral(r rune) rune {
	switch {
	case r == '٫':
		return '.'
	case r == '٬':
		return ','
	case r <= unicode.MaxASCII || !unicode.IsDigit(r):
		return r
	}
	// Unicode keeps each script's digits together, from zero up.
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return '0' + (r-zero)%10
}
