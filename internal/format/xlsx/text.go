package xlsx

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
)

// maxStrings is twice the cells of the largest batch.
const maxStrings = 2_000_000

// isShownText reports whether an element is a string's text, or a run of its rich text. A reading aid for Japanese is neither.
func isShownText(e *element) bool { return e.name == "t" && e.parent.name != "rPh" }

// readStrings reads the texts that cells refer to by number.
func (w *Workbook) readStrings(links []link) error {
	part, found := linked(links, "sharedStrings")
	if !found {
		return nil
	}
	var text []byte
	return eachElement(part, func(e *element) error {
		switch {
		case len(w.strings) > maxStrings, len(text) > maxTokenBytes:
			return errTooMuchText
		case isShownText(e):
			text = append(text, e.text...)
		case e.name == "si":
			w.strings = append(w.strings, unescape(string(text)))
			text = text[:0]
		}
		return nil
	})
}

var (
	errTooMuchText = tooLarge("it holds too much text")
	escapes        = regexp.MustCompile(`(?:_x[0-9A-Fa-f]{4}_)+`)
)

// unescape restores the characters that a workbook spells as units of UTF-16, such as _x000D_.
func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapes.ReplaceAllStringFunc(text, func(run string) string {
		var units []uint16
		for _, digits := range strings.Split(run, "_x")[1:] {
			unit, _ := strconv.ParseUint(digits[:4], 16, 16) // the pattern allows only these digits
			units = append(units, uint16(unit))
		}
		return strings.ReplaceAll(string(utf16.Decode(units)), "\x00", "\uFFFD")
	})
}
