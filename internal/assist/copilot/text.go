package copilot

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// tokensIn estimates on the high side, as JSON and code are denser than prose: 3.5 bytes of ASCII, or one other character.
func tokensIn(text string) int {
	sevenths := 0
	for _, r := range text {
		if sevenths += 2; r >= utf8.RuneSelf {
			sevenths += 5
		}
	}
	return (sevenths + 6) / 7
}

// asJSON writes a value on one line.
func asJSON(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return "null"
	}
	return strings.TrimSuffix(out.String(), "\n")
}

var markup = regexp.MustCompile("[\\\\`*\\[\\]<~|]|&#?\\w+;|\\b_|_\\b|^[#>+=-]")

// literal makes a text one line of Markdown that reads as it was written.
func literal(text string) string { return markup.ReplaceAllString(oneLine(text), `\$0`) }
