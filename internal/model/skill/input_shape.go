package skill

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxShapedLength = 40
	// emailShape and decimalShape stand for more than their signs say: any address, and a number with or without decimals.
	emailShape   = "a@a"
	decimalShape = "9.9"
)

var (
	shapeRun = regexp.MustCompile(`\p{Nd}+|[\pL\pM]+`)
	// seriesPrefix names a series of codes, as in T-103 or INV2024. It is the only part of a value that its shape keeps.
	seriesPrefix = regexp.MustCompile(`^\p{Lu}{1,5}`)
)

// shapeOf returns the shape of a value that is one token with a digit in it, or an address. Any other value has none.
func shapeOf(value string) string {
	switch {
	case oneAddress.MatchString(value):
		return emailShape
	case len(value) > maxShapedLength, strings.ContainsFunc(value, unicode.IsSpace), strings.ContainsFunc(value, unspaced):
		return ""
	case !strings.ContainsFunc(value, unicode.IsDigit):
		return ""
	}
	prefix := seriesPrefix.FindString(value)
	if next, _ := utf8.DecodeRuneInString(value[len(prefix):]); unicode.IsLetter(next) {
		prefix = "" // it only begins a word
	}
	return prefix + generalised(value[len(prefix):])
}

func generalised(text string) string {
	return shapeRun.ReplaceAllStringFunc(text, func(run string) string {
		if first, _ := utf8.DecodeRuneInString(run); unicode.IsDigit(first) {
			return "9"
		}
		return "a"
	})
}

func hasShape(value, shape string) bool {
	switch shape {
	case "":
		return false
	case emailShape:
		return oneAddress.MatchString(value)
	case decimalShape:
		return plainNumber.MatchString(value)
	}
	pattern := strings.NewReplacer("9", `\p{Nd}+`, "a", `[\pL\pM]+`).Replace(regexp.QuoteMeta(shape))
	matched, _ := regexp.MatchString("^"+pattern+"$", value) // a shape that is not text matches nothing
	return matched
}
