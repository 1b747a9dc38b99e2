package listing

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"rote/internal/engine/observed"
)

// pageOf reads "a|1 b|2" as two rows of two cells.
func pageOf(rows string) List {
	reading := observed.Reading{Table: true}
	for row := range strings.FieldsSeq(rows) {
		reading.Rows = append(reading.Rows, strings.Split(strings.ReplaceAll(row, "_", " "), "|"))
	}
	return Of(reading, false)
}

func TestPagesJoinWithNoRowTwiceOrLost(t *testing.T) {
	for name, c := range map[string]struct {
		pages []string
		want  string
	}{
		"turned":                          {[]string{"a b", "c"}, "a b c"},
		"grown":                           {[]string{"a b", "a b c d", "a b c d e"}, "a b c d e"},
		"grown while time passed":         {[]string{"a|5_s b|9_s", "a|6_s b|10_s c|12_s"}, "a|6_s b|10_s c|12_s"},
		"read twice":                      {[]string{"a b", "a b"}, "a b"},
		"only sorted":                     {[]string{"a b", "b a"}, "b a"},
		"started over":                    {[]string{"a b", "c", "a b"}, "a b c"},
		"numbered anew on each page":      {[]string{"1|a 2|b", "1|c 2|d"}, "1|a 2|b 1|c 2|d"},
		"two records that read the same":  {[]string{"tea|3 bun|2", "bun|2 jam|4"}, "tea|3 bun|2 bun|2 jam|4"},
		"a reference pushed over an edge": {[]string{"K-1 K-2", "K-2 K-3"}, "K-1 K-2 K-3"},
		"a reference that loads again":    {[]string{"K-1 K-2", "K-1 K-2 K-2 K-3"}, "K-1 K-2 K-3"},
		"several pushed over an edge":     {[]string{"a b c", "b c d"}, "a b c d"},
	} {
		var pages Pages
		for _, page := range c.pages {
			pages.Add(pageOf(page))
		}
		if got, want := pages.Whole().Output().Rows, pageOf(c.want).Output().Rows; fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestAddedRowsKeepTheirColumnsAndLeaveTotalsOut(t *testing.T) {
	first := observed.Reading{Table: true, Columns: []string{"Van", "Load"}, Rows: [][]string{{"Ox", "3"}, {"Sum", "3"}}, Lines: []observed.Line{{}, {Foot: true}}}
	second := observed.Reading{Table: true, Columns: []string{"Load", "Van"}, Rows: [][]string{{"5", "Elk"}}, Lines: []observed.Line{{Links: []observed.Link{{Column: 1, Address: "/elk"}}}}}
	got, _ := Of(first, true).Plus(Of(second, true)).Output().MarshalJSON()
	if want := `[{"Van":"Ox","Load":"3","Van link":""},{"Van":"Elk","Load":"5","Van link":"/elk"}]`; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAWindowGivesEveryRowOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 8))
	for range 300 {
		const height = 20
		all := make([]string, 10+random.IntN(80))
		for i := range all {
			all[i] = string(rune('a' + random.IntN(2))) // many read the same
		}
		inView, spare, recycled := 3+random.IntN(6), random.IntN(4), random.IntN(2) == 0
		viewAt := func(top float64) observed.Reading {
			view := observed.Reading{List: true, Extent: observed.Extent{Bottom: float64(len(all) * height), View: float64(inView * height), Line: height}}
			from := max(0, min(int(top)/height, len(all)-inView)-spare)
			for i := from; i < min(len(all), from+inView+2*spare); i++ {
				line := observed.Line{Top: float64(i * height), Bottom: float64((i + 1) * height), Handle: i + 1}
				if recycled {
					line.Handle -= from
				}
				view.Items, view.Lines = append(view.Items, all[i]), append(view.Lines, line)
			}
			return view
		}
		window := NewWindow(viewAt(0))
		for window.Take(viewAt(window.Next())) > 0 {
			window.Take(viewAt(0)) // a view that has yet to be redrawn
		}
		if got := window.Whole().Items; !window.Done() || !slices.Equal(got, all) {
			t.Fatalf("%d in view, %d spare, recycled %t: got %q, want %q", inView, spare, recycled, got, all)
		}
	}
}
