package secret

import (
	"regexp"
	"strings"
)

// longestEnding is how far after an ellipsis a secret's end is looked for, in bytes.
const longestEnding = 1000

// restOfEscape is what a cut may have left of an escape or a character.
var restOfEscape = regexp.MustCompile(`^(?:(?i:[ux]?[0-9a-f]{0,4})|[#\w]{0,8};|[^[:ascii:]]{1,3})$`)

// endings returns each place where a folded text has an ellipsis and then the form's end, as one that has lost its middle does.
func (f form) endings(text string) (places [][2]int) {
	if len(f.folded) <= shortestCut || f.kind == addressHead {
		return nil
	}
	for at := 0; ; {
		skipped := strings.Index(text[at:], "…")
		if skipped < 0 {
			return places
		}
		at += skipped + len("…")
		if length := f.endingAtStartOf(text[at:min(len(text), at+longestEnding)]); length > 0 {
			places = append(places, [2]int{at, at + length})
		}
	}
}

// endingAtStartOf returns how much of a text's start is the form's end, or 0.
func (f form) endingAtStartOf(text string) int {
	last := f.folded[len(f.folded)-shortestCut:]
	for {
		at := strings.LastIndex(text, last)
		if at < 0 {
			return 0
		}
		text = text[:at+len(last)]
		from := at
		for from > 0 && len(text)-from < len(f.folded) && text[from-1] == f.folded[len(f.folded)-1-(len(text)-from)] {
			from--
		}
		if restOfEscape.MatchString(text[:from]) {
			return len(text)
		}
		text = text[:len(text)-1]
	}
}
