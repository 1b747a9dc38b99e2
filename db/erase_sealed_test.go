package db

import (
	"strings"
	"testing"
)

func TestErasureFindsAValueInAFileOfAnyUsualEncoding(t *testing.T) {
	for data, want := range map[string]bool{
		"Zoë": true, "Zo\xeb": true, "\xff\xfeZ\x00o\x00\xeb\x00": true, "Z\x00o\x00\xeb\x00": true,
		"\xa9 was cut, Zoë": true, "%PDF-1.7 Zoë": true, "Zoe": false,
	} {
		if got := fileHolds([]byte(data), func(text string) bool { return strings.Contains(text, "Zoë") }); got != want {
			t.Errorf("%q: %v", data, got)
		}
	}
}
