package evidence

import (
	"slices"
	"strings"

	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
)

// MayBeStale reports cheaply whether a page showed, before a search, what has been read after it.
func MayBeStale(before []observed.Text, reading observed.Reading) bool {
	if !reading.HasRows() {
		return reading.Text != "" && Showed(before, reading.Text)
	}
	first := slices.Concat(slices.Concat(reading.Rows[:min(len(reading.Rows), 1)]...), reading.Items[:min(len(reading.Items), 1)])
	return slices.ContainsFunc(first, func(cell string) bool { return cell != "" && Showed(before, cell) })
}

// Renewed reports whether a search has changed what was read.
func (s Search) Renewed(reading observed.Reading) bool {
	switch {
	case len(s.Before) == 0:
		return false
	case !MayBeStale(s.Before, reading):
		return true
	case reading.HasRows():
		own := strings.Join(slices.Concat(reading.Items, slices.Concat(reading.Rows...)), "\n")
		inList := func(t observed.Text) bool { return t.Row > 0 || strings.Contains(own, t.Text) }
		return !sameTexts(where(s.Before, inList), where(s.After.Texts, inList))
	}
	return Showed(observed.Surplus(s.Before, s.After.Texts, placed), reading.Text)
}

// CheckRenewed refuses a value that a search has left as it was, on a page that does not say whose value it is. Two searches may
// have the same result, so it takes more than that: words that teaching did not see, or an answer that the page did nothing with.
func (j Judge) CheckRenewed(read, searching *observed.Step, search Search, reading observed.Reading) error {
	if search.Renewed(reading) {
		return nil
	}
	c, e := j.changeOf(searching, search.After, search.Activity), searching.Learned
	taught := slices.Concat(e.Notices, e.Shows, e.Warnings)
	said := where(c.fresh, func(t observed.Text) bool {
		return t.Kind != observed.ControlText && c.isNews(t) && !j.said(taught, []observed.Text{t})
	})
	ignoredAnswer := len(e.Loads) > 0 && search.Activity.Requested() && !c.navigated && search.After.Mutations == searching.Before.Mutations
	if len(said) == 0 && !ignoredAnswer {
		return nil
	}
	waiting := wait.For(say.Textf("%s to show the new value", read.Target()), run.ValueNotOnPage, "%s still shows what it did before the search.", read.Subject())
	if len(said) > 0 {
		waiting.Otherwise.Addf("The page says: “%s”", quotation(said))
	}
	return waiting.Advise("Check the value.")
}
