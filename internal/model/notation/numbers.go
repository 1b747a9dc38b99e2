package notation

import (
	"regexp"
	"strings"
)

var (
	// figureRun matches digits with all that joins them to more digits, so that a date or a code is one match.
	figureRun = regexp.MustCompile(`\p{Nd}+(?:[ \x{a0}\x{202f}\x{2009}]\p{Nd}{3}\b)*(?:(?:[-.,:/'’，．٫٬]|[A-Za-z]+)\p{Nd}+)*`)
	// endsInSign matches a minus that begins a word, and so is no hyphen.
	endsInSign = regexp.MustCompile(`(?:^|[\s(:=])([-−]\p{Sc}?)$`)
)

// Numbers returns the numbers in a sentence, as they are spelled, with their minus and without their unit.
// Digits that are joined into something else, such as "2027-03-14", "9:30" or "007x9", are left out.
func Numbers(text string) []string {
	var numbers []string
	for _, at := range figureRun.FindAllStringIndex(text, -1) {
		const longestSign = 8
		before, run := text[max(0, at[0]-longestSign):at[0]], text[at[0]:at[1]]
		if sign := endsInSign.FindStringSubmatch(before); sign != nil {
			run = sign[1] + run
		}
		if isNumber(run) {
			numbers = append(numbers, run)
			continue
		}
		for _, word := range strings.Fields(run) { // spaces that do not group it, as in "2027 100"
			if isNumber(word) {
				numbers = append(numbers, word)
			}
		}
	}
	return numbers
}

func isNumber(text string) bool {
	_, ok := readQuantity(text)
	return ok
}
