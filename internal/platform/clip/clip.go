// Package clip cuts a long text short, and marks the cut with an ellipsis, which is not counted in the limit.
package clip

import "strings"

// Runes keeps a text's first characters.
func Runes(text string, most int) string {
	for at := range text {
		if most <= 0 {
			return strings.TrimRight(text[:at], " ") + "…"
		}
		most--
	}
	return text
}

// Bytes keeps the whole characters among a text's first bytes, for a limit on what is stored.
func Bytes(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return Unmarked(text, most) + "…"
}

// Unmarked is Bytes with no ellipsis, for a text that only a program reads or that goes on elsewhere.
func Unmarked(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:max(most, 0)], "")
}
