package subject

import (
	"strings"
	"testing"

	"rote/internal/engine/observed"
	"rote/internal/model/say"
)

func TestATwinPastTheEdge(t *testing.T) {
	page := func(rows string, matches int) *observed.ListPage {
		return &observed.ListPage{Rows: strings.Fields(rows), Matches: matches}
	}
	for name, c := range map[string]struct {
		neighbour     *observed.ListPage
		sorted, stops bool
	}{
		"the next page has a twin":       {page("Cleo Dory", 1), false, true},
		"it has none":                    {page("Dory Echo", 0), true, false},
		"the list has only grown":        {page("Alba Bora Cleo Dory", 1), true, false},
		"it has grown by a twin":         {page("Alba Bora Cleo Cleo", 2), true, true},
		"it is only sorted otherwise":    {page("Cleo Bora Alba", 1), true, false},
		"a sorted list cannot be seen":   {nil, true, true},
		"an unsorted one cannot be seen": {nil, false, false},
	} {
		own := observed.ListEdges{Rows: []string{"Alba", "Bora", "Cleo"}, Sorted: c.sorted}
		if failure := CheckNeighbour(own, c.neighbour, say.Textf("the row")); (failure != nil) != c.stops {
			t.Errorf("%s: the failure is %v", name, failure)
		}
	}
}
