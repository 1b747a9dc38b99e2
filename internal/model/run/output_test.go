package run_test

import (
	"encoding/json"
	"strings"
	"testing"

	"rote/internal/model/run"
)

func TestOutputInJSON(t *testing.T) {
	for want, output := range map[string]run.Output{
		`""`:                                   {},
		`"12"`:                                 {Text: "12"},
		`[]`:                                   {Columns: []string{"a"}},
		`["a","b"]`:                            {Items: []string{"a", "b"}},
		`[{"z":"1","a\"":""}]`:                 {Columns: []string{"z", `a"`}, Rows: [][]string{{"1", "", "spare"}}},
		`[{"z":"group"},{},{"z":"1","a":"2"}]`: {Columns: []string{"z", "a"}, Rows: [][]string{{"group"}, {}, {"1", "2"}}},
	} {
		first, _ := json.Marshal(output.Masked(strings.Clone))
		var stored run.Output
		err := json.Unmarshal(first, &stored)
		if second, _ := json.Marshal(stored); err != nil || string(first) != want || string(second) != want {
			t.Errorf("got %s, then %s, %v; want %s", first, second, err, want)
		}
	}
}

func TestMaskedOutputIsACopy(t *testing.T) {
	table := run.Output{Columns: []string{"a"}, Rows: [][]string{{"b"}}}
	if got, _ := json.Marshal(table.Masked(strings.ToUpper)); string(got) != `[{"A":"B"}]` || table.Rows[0][0] != "b" {
		t.Errorf("got %s from %v", got, table)
	}
}
