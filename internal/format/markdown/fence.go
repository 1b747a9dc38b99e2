package markdown

import "strings"

// Fence puts a text in a code block that nothing in the text can close.
func Fence(language, text string) string {
	length := 3
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		length = max(length, len(run)+1)
	}
	mark := strings.Repeat("`", length)
	return mark + language + "\n" + strings.TrimRight(text, "\n") + "\n" + mark
}
