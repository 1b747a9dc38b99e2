package secret

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// A run takes in the letters and decimals that it touches, so that part of an id or of a fraction is not read as a card.
	digitRun = regexp.MustCompile(`(?:\w+\.|\w*[A-Za-z_])?\d(?:[ .-]?\d){12,}\w*`)
	group    = regexp.MustCompile(`\w+`)
	// Logs are full of long numbers, one in ten of which passes the checksum. So a card also needs an issuer's prefix and length.
	issued = regexp.MustCompile(`^(?:4\d{12}|3[47]\d{13}|3[0689]\d{12}|(?:2[2-7]|5\d)\d{14}|(?:4\d|6\d|35)\d{14}(?:\d{3})?)$`)

	contactDetectors = slices.DeleteFunc(slices.Clone(detectors), func(d detector) bool {
		return d.kind != "an e-mail address" && d.kind != "a phone number"
	})
)

func countDigits(text string) (count int) {
	for i := range len(text) {
		if text[i] >= '0' && text[i] <= '9' {
			count++
		}
	}
	return count
}

// IsCardNumber reports whether a string of digits is a payment card's number.
func IsCardNumber(number string) bool {
	return len(number) >= 13 && len(number) <= 19 && countDigits(number) == len(number) && issued.MatchString(number) && passesLuhn(number)
}

func scrubCards(line string) string {
	if countDigits(line) < 13 {
		return line
	}
	return digitRun.ReplaceAllStringFunc(line, func(run string) string {
		groups := group.FindAllStringIndex(run, -1)
		var out strings.Builder
		done := 0
		for first := 0; first < len(groups); first++ {
			if last := cardEnd(run, groups, first); last >= 0 {
				out.WriteString(run[done:groups[first][0]] + Hidden)
				done, first = groups[last][1], last
			}
		}
		return out.String() + run[done:]
	})
}

// cardEnd returns the last group of a card number that starts with the first, or -1.
func cardEnd(run string, groups [][]int, first int) int {
	from := groups[first][0]
	if isFraction := from >= 2 && run[from-1] == '.' && countDigits(run[from-2:from]) == 1; isFraction || groups[first][1]-from < 4 {
		return -1
	}
	number := ""
	for last := first; last < len(groups) && len(number) < 19; last++ {
		number += run[groups[last][0]:groups[last][1]]
		if isDecimal := strings.Count(run[from:groups[last][1]], ".") == 1; !isDecimal && IsCardNumber(number) {
			return last
		}
	}
	return -1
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
