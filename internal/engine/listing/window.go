package listing

import (
	"math"
	"slices"
	"strings"

	"rote/internal/engine/observed"
)

// mostSpareRows is how much empty room, in rows, may be mere layout.
const mostSpareRows = 3

// Window joins the views of a list or a text that draws only what is in view. It goes by where each row lies, since many may read the same.
type Window struct {
	whole observed.Reading
	// end is where the rows that have been taken end, and last is the last of them.
	end  float64
	last drawnRow
	// extent is that of the latest view.
	extent observed.Extent
}

type drawnRow struct {
	observed.Line
	words []string
}

// NewWindow begins at the top of a reading's list. It has taken no row yet.
func NewWindow(first observed.Reading) *Window {
	w := &Window{whole: first, end: first.Extent.Top, extent: first.Extent}
	w.whole.Rows, w.whole.Items, w.whole.TextLines, w.whole.Lines = nil, nil, nil, nil
	return w
}

func drawnRows(view observed.Reading) []drawnRow {
	rows := make([]drawnRow, len(view.Lines))
	for i, line := range view.Lines {
		rows[i].Line = line
		switch {
		case view.Table:
			rows[i].words = view.Rows[i]
		case view.List:
			rows[i].words = view.Items[i : i+1]
		default:
			rows[i].words = view.TextLines[i : i+1]
		}
	}
	return rows
}

// Take adds the rows of a view that follow those already taken, up to the first gap, and returns how many those were.
func (w *Window) Take(view observed.Reading) (taken int) {
	rows := slices.DeleteFunc(drawnRows(view), func(r drawnRow) bool { return r.Foot })
	w.extent, w.whole.Sequel = view.Extent, view.Sequel
	w.followLast(rows)
	widest := w.extent.Line*0.6 + usualGap(rows)
	for _, r := range rows {
		if (r.Top+r.Bottom)/2 < w.end && r.Top != w.last.Top || w.isTaken(r, taken) {
			continue
		}
		if r.Top-w.end > widest || view.Table && isPlaceholder(r.words) {
			break
		}
		w.add(r)
		taken++
	}
	return taken
}

// isTaken reports whether a row lies beside the last one, as cards in a gallery do, and came with it in an earlier view.
func (w *Window) isTaken(r drawnRow, takenNow int) bool {
	return takenNow == 0 && len(w.whole.Lines) > 0 && r.Top == w.last.Top
}

// followLast allows for rows having moved, as they do when a page replaces the heights that it guessed by those that it measured.
// An element that has moved far has been given to another row.
func (w *Window) followLast(rows []drawnRow) {
	for _, r := range rows {
		if r.Handle == w.last.Handle && slices.Equal(r.words, w.last.words) && math.Abs(r.Bottom-w.end) < w.extent.View/2 && !w.hasRowAtEnd(rows) {
			w.end, w.last = r.Bottom, r
		}
	}
}

func (w *Window) hasRowAtEnd(rows []drawnRow) bool {
	return slices.ContainsFunc(rows, func(r drawnRow) bool { return math.Abs(r.Bottom-w.end) < 1 && slices.Equal(r.words, w.last.words) })
}

// usualGap is the room between most rows.
func usualGap(rows []drawnRow) float64 {
	var gaps []float64
	for i := 1; i < len(rows); i++ {
		if gap := rows[i].Top - rows[i-1].Bottom; gap >= 0 {
			gaps = append(gaps, gap)
		}
	}
	if len(gaps) < 2 {
		return 0
	}
	slices.Sort(gaps)
	return gaps[(len(gaps)-1)/2]
}

// isPlaceholder reports whether a row only stands for one that is being fetched.
func isPlaceholder(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" && cell != "false" && !observed.TrailsOff(cell) })
}

func (w *Window) add(r drawnRow) {
	switch {
	case w.whole.Table:
		w.whole.Rows = append(w.whole.Rows, r.words)
	case w.whole.List:
		w.whole.Items = append(w.whole.Items, r.words[0])
	default:
		w.whole.TextLines = append(w.whole.TextLines, r.words[0])
	}
	w.whole.Lines, w.end, w.last = append(w.whole.Lines, r.Line), max(w.end, r.Bottom), r
}

// Next is where to scroll so that the last row taken is at the top of the view.
func (w *Window) Next() float64 { return max(0, w.end-w.extent.Line) }

// Done reports whether no room is left for another row.
func (w *Window) Done() bool { return w.extent.Bottom-w.end < w.extent.Line*0.9 }

// SkipLayout passes over empty room that a page has had its time to fill, if it is small enough to be layout.
// It reports whether a row follows that room, and whether the list ends with it.
func (w *Window) SkipLayout(view observed.Reading) (goesOn, ends bool) {
	spare := mostSpareRows * w.extent.Line
	for _, r := range drawnRows(view) {
		if r.Top > w.end && r.Top-w.end <= spare && !r.Foot {
			w.end = r.Top
			return true, false
		}
	}
	return false, w.extent.Bottom-w.extent.Slack-w.end <= spare
}

// Len counts the rows that have been taken.
func (w *Window) Len() int { return len(w.whole.Lines) }

// Whole returns all that has been taken as one reading, with the sequel of the latest view.
func (w *Window) Whole() observed.Reading {
	whole := w.whole
	if !whole.Table && !whole.List {
		whole.Text = strings.TrimSpace(strings.Join(whole.TextLines, "\n"))
	}
	// The room that stood for the other rows is no sign of more.
	if s := whole.Sequel; s != nil && s.Handle == 0 && !s.Counted {
		whole.Sequel = nil
	}
	whole.PartlyDrawn, whole.Extent = false, w.extent
	return whole
}
