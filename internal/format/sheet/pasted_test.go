package sheet

import (
	"fmt"
	"strings"
	"testing"
)

func TestOnlyDataBecomesARowThatCanRun(t *testing.T) {
	for file, want := range map[string]string{
		"| Order | Reason |\n|:--|---|\n| 1 | a |\n| 2 | b |\n":               "3:|1|a 4:|2|b",
		" order | reason\n-------+--------\n 1 | a\n 2 | b\n(2 rows)\n":       "3:1|a 4:2|b",
		"Order,Reason\n1,a\nSubtotal,1\n2,b\nTotal,2\n\nExported on Friday\n": "2:1|a 4:2|b",
		"Order,Reason\nTotal,a\n2,b\n":                                        "2:Total|a 3:2|b",
		"\"Order,Reason\"\n\"1,\"\"a, b\"\"\"\n\n\"2,c\"\n":                   "2:1|a, b 4:2|c",
		"\"Order\"\n\"1,5\"\n\"2,5\"\n":                                       "2:1,5 3:2,5",
		"Order,Reason\n1041,a\n1042,b\n10":                                    "2:1041|a 3:1042|b",
		`[{"order": "1"}, {"order": "2"}]`:                                    "file: is JSON",
		"<html><table><tr><td>1,2</td></tr></table>":                          "file: is a web page",
	} {
		table, err := Read([]byte(file), Options{Expected: []string{"order", "reason"}})
		var rows []string
		for _, row := range table.Rows {
			if row.Flaw == "" {
				rows = append(rows, fmt.Sprintf("%d:%s", row.Number, strings.Join(row.Cells, "|")))
			}
		}
		if got := strings.Join(rows, " "); got != want && (err == nil || !strings.HasPrefix(err.Error(), want)) {
			t.Errorf("%q: got %q, %v; want %q", file, got, err, want)
		}
	}
}
