package coach

import (
	"testing"

	"rote/internal/engine/browser"
	"rote/internal/platform/secret"
)

func TestSearchingTheListOfElements(t *testing.T) {
	masker := &secret.Masker{}
	masker.Add("open-sesame", secret.Hidden)
	lines := []browser.Line{
		{Role: "textbox", Name: "A", Notes: []string{`value="open-sesame"`}},
		{Role: "row", Name: "B"}, {Role: "cell", Name: "C", Notes: []string{"Oslo"}, Depth: 1}, {Role: "button", Name: "D", Depth: 1},
		{Role: "button", Name: "E"},
	}
	for find, want := range map[string]string{"": "ABCDE", "\tOSLO": "BCD", "button": "BCDE", "textbox": "A", "sesame": ""} {
		got := ""
		for _, l := range matchingLines(lines, find, masker.Mask) {
			got += l.Name
		}
		if got != want {
			t.Errorf("%q finds %q, want %q", find, got, want)
		}
	}
}
