package sheet

import "testing"

func TestAValueIsNotTakenForAHeader(t *testing.T) {
	// These are the names of slots that have no better one.
	unnamed := Options{Expected: []string{"Value 1", "Value 2"}}
	for file, want := range map[string]string{
		"Bestellung\n2\n1\n":                 "Bestellung / 2 / 1",
		"order\n#1\n#7\n":                    "order / #1 / #7",
		"order\nNo. 1\nNo. 7\n":              "order / No. 1 / No. 7",
		"1\n2\n3\n":                          "Column A / 1 / 2 / 3",
		"Ada,1\nBo,5\n":                      "Column A|Column B / Ada|1 / Bo|5",
		"A9\nA100\n":                         "Column A / A9 / A100",
		"Room 9,Ada\nRoom 10,Bo\n":           "Column A|Column B / Room 9|Ada / Room 10|Bo",
		"Name,\nAda,\nBo,\nCy,ask first\n":   "Name|Column B / Ada| / Bo| / Cy|ask first",
		"Value 1,Value 2\nAda,1\nBo,2\n":     "Value 1|Value 2 / Ada|1 / Bo|2",
		"value_1\n1\n2\n":                    "value_1 / 1 / 2",
		"col1,col2\nAda,Leeds\nBo,Bath\n":    "col1|col2 / Ada|Leeds / Bo|Bath",
		"Order,Line 1\n7,Line 4\n8,Line 5\n": "Order|Line 1 / 7|Line 4 / 8|Line 5",
	} {
		if table, err := Read([]byte(file), unnamed); err != nil || outline(table) != want {
			t.Errorf("%q: %s, %v", file, outline(table), err)
		}
	}
}

func TestAListThatBeginsWithTheNumberOfItsSlotKeepsItsFirstRow(t *testing.T) {
	table, err := Read([]byte("order\n1\n2\n3\n"), Options{Expected: []string{"Value 1"}})
	if err != nil || outline(table) != "order / 1 / 2 / 3" {
		t.Errorf("%s, %v", outline(table), err)
	}
}
