package subject

import (
	"slices"
	"strings"

	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

const maxNarrowedOfValue = 2

func isList(reading observed.Reading) bool { return reading.Table || reading.List }

func rowsOf(reading observed.Reading) []string {
	rows := slices.Clone(reading.Items)
	for _, cells := range reading.Rows {
		rows = append(rows, strings.Join(cells, " "))
	}
	return rows
}

func countHolding(rows []string, value string) int {
	return len(slices.DeleteFunc(slices.Clone(rows), func(row string) bool { return !holds(row, value) }))
}

// isNarrowed reports whether a place is a list, of which the steps have left only rows that hold a value.
func isNarrowed(o origin, s observed.Sighting) bool {
	return o.narrowed > 0 && !s.Field && (o.wasList || s.Listed)
}

// narrowed returns the lists that the steps have narrowed to a slot's value.
func (n *Notes) narrowed(slot int, lesson Lesson) []skill.Narrowed {
	list := skill.Narrowed{Value: skill.SlotTemplate(slot), Picked: n.picked[slot]}
	if n.mayBeChance(slot, lesson) {
		return nil
	}
	if isList(lesson.Reading) {
		if rows := rowsOf(lesson.Reading); len(rows) > 0 && countHolding(rows, n.values[slot]) == len(rows) {
			return []skill.Narrowed{list}
		}
		return nil
	}
	usesRows := lesson.pressesKey() || lesson.Step.Action.Has(skill.Clicks|skill.Ticks)
	var lists []skill.Narrowed
	for _, at := range placesIn(n.latest) {
		o, first := n.showing[slotAt{slot, at}], sightingsAt(n.latest, at)[0]
		matters := lesson.decides() || usesRows && o.narrowed == n.surveys
		// A list of one that came with a record that was picked, such as its breadcrumb or its tab, is no search.
		isSearch := !list.Picked || o.wasList
		if isNarrowed(o, first) && matters && isSearch && (!first.Passing || lesson.pressesKey()) && len(lists) < maxNarrowedOfValue {
			list.At = at
			lists = append(lists, list)
		}
	}
	return lists
}

// narrowed waits for a list to have only rows that hold the value. It may have none.
func (c check) narrowed(list skill.Narrowed) error {
	value := c.values.Fill(list.Value)
	var rows []string
	if list.At == "" && c.Reading != nil {
		rows = rowsOf(*c.Reading)
	}
	for _, s := range sightingsAt(c.Survey, list.At) {
		rows = append(rows, s.Row)
	}
	holding := countHolding(rows, value)
	switch {
	case len(parse(value).words) == 0:
		return nil // an empty search narrows nothing
	case len(rows) == 0 && list.At != "" && !c.Last && (c.Blind || !c.Quiet):
		return wait.Briefly("the list to show “%s”", value)
	case holding == len(rows):
		return nil
	case c.Last && c.Texts == nil:
		return ErrNeedsTexts
	case c.Last && c.rowsChanged() && c.mayBeAnswer(list, holding, len(rows)):
		return nil
	}
	reason, advice := blame(holding > 0 || list.Picked)
	return wait.For(say.Textf("the list to be narrowed to “%s”", value), reason,
		"The list was not narrowed to “%s”: %d of its %d rows do not hold it, so this step was not done.", value, len(rows)-holding, len(rows)).Advise(advice)
}

// mayBeAnswer reports whether a list that has changed can be the answer for a value that some of its rows lack.
// A search may also look at what the rows do not show, and a list's only item may say that nothing was found.
func (c check) mayBeAnswer(list skill.Narrowed, holding, rows int) bool {
	isMessage := rows == 1 && list.At == "" && c.Reading.List
	return 2*holding > rows || list.Picked && list.At == "" || isMessage
}

func (c check) rowsChanged() bool {
	rowTexts := func(texts []observed.Text) []observed.Text {
		return slices.DeleteFunc(slices.Clone(texts), func(t observed.Text) bool { return t.Kind != observed.RowText })
	}
	return !slices.Equal(rowTexts(c.Former), rowTexts(c.Texts))
}
