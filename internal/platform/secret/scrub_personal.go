package secret

import (
	"slices"
	"strings"
)

var contactDetectors = slices.DeleteFunc(slices.Clone(detectors), func(d detector) bool {
	return d.kind != "an e-mail address" && d.kind != "a phone number"
})

func countDigits(text string) (count int) {
	for i := range len(text) {
		if text[i] >= '0' && text[i] <= '9' {
			count++
		}
	}
	return count
}

// ScrubContacts masks e-mail addresses and phone numbers.
func ScrubContacts(text string) string {
	return inPlainFormsToo(text, func(text string) string {
		if countDigits(text) < 7 && !strings.ContainsAny(text, "@%") {
			return text
		}
		return replaceMatches(text, Hidden, contactDetectors)
	})
}

// NamesContact reports whether a field or a slot with this name holds an e-mail address or a phone number.
func NamesContact(name, value string) bool {
	return countDigits(value) >= 7 && len(value) <= 30 && phoneWord.MatchString(clueWords(name))
}
