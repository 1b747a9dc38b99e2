package widget

import (
	"strconv"
	"strings"
	"testing"

	"rote/internal/engine/observed"
)

func TestWhichOptionsAreKept(t *testing.T) {
	var many []string
	for n := range MostOptions + 1 {
		many = append(many, "Bin "+strconv.Itoa(n))
	}
	// An entry that ends in = has no value, and one that ends in ! is disabled.
	for list, want := range map[string]string{
		"Late|Lost|Damaged":                   "Late|Lost|Damaged",
		"Reason=|Late|Lost":                   "Late|Lost",
		"Choose…|Late|Lost":                   "Late|Lost",
		"-- none --|Late|Lost":                "Late|Lost",
		"Please select a reason|Late|Lost":    "Late|Lost",
		"Select Comfort|Late":                 "Select Comfort|Late",
		"Late|──────|Lost|Stolen!|Lost":       "Late|Lost",
		"Late|Other…":                         "Late|Other…",
		"Late":                                "",
		"Lost|Damaged":                        "",
		"Late|secret":                         "",
		"Late|" + strings.Join(many[1:], "|"): "",
	} {
		var listed []observed.ListedOption
		for entry := range strings.SplitSeq(list, "|") {
			listed = append(listed, observed.ListedOption{Label: strings.TrimRight(entry, "=!"), NoValue: strings.HasSuffix(entry, "="), Disabled: strings.HasSuffix(entry, "!")})
		}
		if got := strings.Join(Options(listed, "Late", func(label string) bool { return label != "secret" }), "|"); got != want {
			t.Errorf("%.60s: got %.60q, want %q", list, got, want)
		}
	}
}
