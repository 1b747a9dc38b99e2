package listing

import (
	"testing"

	"rote/internal/engine/observed"
)

var rowsOf30 = observed.Extent{Line: 30, View: 300}

func TestASearchTellsARowSeenAgainFromItsTwin(t *testing.T) {
	first := observed.MeantRow{Top: 600, Words: "Elm", Above: "Dill"}
	for name, c := range map[string]struct {
		page  int
		later []observed.MeantRow
		twin  bool
	}{
		"in the next view":          {1, []observed.MeantRow{{Top: 604, Words: "Elm, 2 seconds ago"}}, false},
		"moved with its neighbours": {1, []observed.MeantRow{{Top: 680, Words: "Elm", Above: "Dill", Below: "Fern"}}, false},
		"under another row":         {1, []observed.MeantRow{{Top: 680, Words: "Elm", Above: "Gorse"}}, true},
		"with other words":          {1, []observed.MeantRow{{Top: 680, Words: "Elm 2"}}, true},
		"far below":                 {1, []observed.MeantRow{{Top: 3000, Words: "Elm", Above: "Dill"}}, true},
		"two in one view":           {1, []observed.MeantRow{first, {Top: 630, Words: "Elm"}}, true},
		"as far down the next page": {2, []observed.MeantRow{first}, true},
	} {
		var s Search
		s.Saw(1, 25, []observed.MeantRow{first}, rowsOf30)
		s.Saw(c.page, 25, c.later, rowsOf30)
		if s.Twin != c.twin || s.WantsRows() == c.twin || *s.Found != (Spot{Page: 1, MeantRow: first}) {
			t.Errorf("%s: %+v", name, s)
		}
	}
}

func TestASearchEndsAtItsLimits(t *testing.T) {
	for _, c := range []struct {
		rowsOnPage, foundOn int
		want                string
	}{
		{10, -1, "500 rows on 50 pages"},
		{500, -1, "5000 rows on 10 pages"},
		{10, 2, "130 rows on 13 pages"},
		{10, 49, "600 rows on 60 pages"},
		{100, 1, "500 rows on 5 pages"},
	} {
		var s Search
		for page := 0; s.WantsPage(); page++ {
			var meant []observed.MeantRow
			if page == c.foundOn {
				meant = []observed.MeantRow{{}}
			}
			s.Loaded()
			s.Saw(page, c.rowsOnPage, meant, rowsOf30)
		}
		if got := s.Words().String(); got != c.want {
			t.Errorf("%+v: it looked through %s", c, got)
		}
	}
}

func TestAValueCountsOnlyInItsColumn(t *testing.T) {
	table := observed.Reading{Table: true, Columns: []string{"Boat", "Owner"}, Rows: [][]string{{"Albatross", "Cleo"}}}
	for _, c := range []struct {
		column, value string
		lacks         bool
	}{{"Boat", "Albatross", false}, {"Boat", "Alba", true}, {"Boat", "Cleo", true}, {"Vessel", "Cleo", false}, {"", "Dory", true}} {
		if got := Lacks(table, c.column, c.value); got != c.lacks {
			t.Errorf("Lacks(%q, %q) = %v", c.column, c.value, got)
		}
	}
}
