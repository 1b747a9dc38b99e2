package listing

import (
	"testing"

	"rote/internal/engine/observed"
)

var rowsOf30 = observed.Extent{Line: 30}

func TestASearchTellsARowSeenAgainFromItsTwin(t *testing.T) {
	for name, c := range map[string]struct {
		second Spot
		twin   bool
	}{
		"in the next view":      {Spot{Page: 1, Top: 600}, false},
		"moved a little":        {Spot{Page: 1, Top: 608}, false},
		"the row under it":      {Spot{Page: 1, Top: 630}, true},
		"as far down next page": {Spot{Page: 2, Top: 600}, true},
	} {
		var s Search
		s.Saw(1, 25, []float64{600}, rowsOf30)
		s.Saw(c.second.Page, 25, []float64{c.second.Top}, rowsOf30)
		if s.Twin != c.twin || s.WantsRows() == c.twin || *s.Found != (Spot{Page: 1, Top: 600}) {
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
		{500, 1, "2000 rows on 4 pages"},
	} {
		var s Search
		for page := 0; s.WantsPage(); page++ {
			var tops []float64
			if page == c.foundOn {
				tops = []float64{0}
			}
			s.Loaded()
			s.Saw(page, c.rowsOnPage, tops, rowsOf30)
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
