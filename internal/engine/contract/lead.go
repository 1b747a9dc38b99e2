package contract

import (
	"net/url"
	"slices"
	"strings"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// lead is how a run came to the record that it works on. What has appeared since then is the record's, and may differ with the next one.
type lead struct {
	// steps are the notes of those that led there, the first one first. There are none if the start address did.
	steps []int
	// byStart is set if the start address names the record, and byRow if a step pointed at it.
	byStart, byRow bool
	// onlyMade is set if nothing but the run's own write led there, as to a page that asks to confirm an order.
	onlyMade bool
	// byInput is set if an input picked among things that were there already: a row, an option, or what a search found.
	byInput bool
}

func (l lead) found() bool { return l.byStart || len(l.steps) > 0 }

// lead follows the steps before the current one.
func (s Scene) lead() lead {
	l := lead{byStart: s.namesRecord(s.Start)}
	for i := range len(s.Notes) - 1 {
		note, next := s.Notes[i], s.Notes[i+1]
		moved := !skill.SamePlace(note.From, next.From)
		l.byInput = l.byInput || note.pointsAtRecord() || skill.HasSlot(note.choice()) || s.looksUp(i) && !s.postsForm(i)
		switch pointed := note.pointsAtRecord() && note.choice() == "" && !note.types(); {
		case pointed, s.looksUp(i):
			l.steps, l.byRow, l.onlyMade = append(l.steps, i), l.byRow || pointed, false
		case note.Wrote:
			opensNew := moved && s.namesRecord(next.From)
			l.onlyMade = (l.onlyMade || !l.found()) && !opensNew
			l.steps = append(l.steps, i)
		case moved && !s.namesRecord(next.From) && !s.showsInput(next):
			l = lead{}
		}
	}
	return l
}

// looksUp reports whether a step asked the site for something by an input. Suggestions while typing open no record.
func (s Scene) looksUp(i int) bool {
	note := s.Notes[i]
	if note.Step.Action.Has(skill.TakesAddress) {
		return s.namesRecord(s.Values.FillURL(note.Step.URL))
	}
	if note.Wrote || note.choice() != "" && note.Page.Document == s.Notes[i+1].Page.Document {
		return false
	}
	return !note.types() && slices.ContainsFunc(s.RequestsOf(i), func(r observed.Request) bool {
		return r.Kind != observed.Script && r.Kind != observed.Beacon && s.hasSlotValue(r)
	})
}

// postsForm reports whether a step posted a form. That may be a search, and may as well be one page of several.
func (s Scene) postsForm(i int) bool {
	return slices.ContainsFunc(s.RequestsOf(i), func(r observed.Request) bool { return r.Kind == observed.Document && !r.OnlyReads() })
}

// namesRecord reports whether an address holds an id or an input.
func (s Scene) namesRecord(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil {
		return false
	}
	if s.traced().AppearIn(unescaped(parsed.RequestURI() + "#" + parsed.Fragment)) {
		return true
	}
	for _, values := range parsed.Query() {
		if isID(values[0]) {
			return true
		}
	}
	return strings.Contains(s.Blanker.Path(address, "").Pattern, "*")
}

func (s Scene) showsInput(note Note) bool {
	return slices.ContainsFunc(note.Page.Values, func(pair skill.Pair) bool {
		return pair.Name != observed.PageScript && len(pair.Value) <= longestLiteral && s.traced().AppearIn(pair.Value)
	})
}

// before returns the page as it was before the record was led to.
func (s Scene) before(l lead) observed.Holdings {
	if l.byStart || len(l.steps) == 0 {
		return observed.Holdings{}
	}
	return s.Notes[l.steps[0]].Page
}
