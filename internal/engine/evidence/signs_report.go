package evidence

import (
	"slices"
	"strings"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// Rows are mostly records, whose words are no signs. These are the exceptions, in which a row tells how a write went.

// learnReport learns a short list or table with which the site has answered the write itself, where there was none before.
func (l *signLearner) learnReport() {
	rows := where(l.arrived, func(t observed.Text) bool { return t.Kind == observed.RowText && l.places[t.Place] == 0 })
	if len(rows) > 2*observed.FewTexts || l.step.Seen.Redirects || l.isLargeNewPage() || l.navigated && l.samePage {
		return
	}
	for _, text := range l.reportedIn(rows) {
		isOutcome := !l.aboutRecord || skill.TellsCount(l.judge.Blanker.Message(text.Text, nil))
		if isOutcome && l.isNews(text) {
			l.addMessage(text, skill.Sign{})
		}
	}
}

// reportedIn returns the texts of some rows that are not other records.
func (c change) reportedIn(rows []observed.Text) []observed.Text {
	cells := map[int][]observed.Text{}
	for _, text := range rows {
		cells[text.Row] = append(cells[text.Row], text)
	}
	holding := where(rows, func(t observed.Text) bool { return c.holdsInput(t.Text) })
	hasOtherWidth := func(width int) bool {
		return slices.ContainsFunc(rows, func(t observed.Text) bool { return len(cells[t.Row]) != width })
	}
	switch {
	case !hasOtherWidth(1) && len(holding) > 0:
		return holding
	case !hasOtherWidth(1):
		return rows
	case hasOtherWidth(2) || len(holding) == 0 || cells[holding[0].Row][0] == holding[0]:
		return nil
	}
	// An input in the second of two columns has a label beside it, and so have the other values.
	return where(rows, func(t observed.Text) bool { return cells[t.Row][1] == t })
}

// learnAddedRow learns the state in which a new row stands, if that came late or nothing else says how the write went.
// A word that neither changed nor stands in another row of the list is the record's own.
func (l *signLearner) learnAddedRow(late bool) {
	const mostStates = 2
	at := slices.IndexFunc(l.signs, func(s skill.Sign) bool { return s.Kind == skill.RowAdded })
	spoke := slices.ContainsFunc(l.taken, func(t observed.Text) bool { return t.Kind != observed.HeadingText })
	if at < 0 || !late && (spoke || l.aboutRecord || l.isLargeNewPage()) {
		return
	}
	added := l.signs[at]
	row, count := rowsOf(l.after.Texts, finder(l.judge.pattern(added.Text, nil), added.Within))
	states := where(row, func(t observed.Text) bool { return l.mayBeState(t) && (late || l.isUsualIn(t)) })
	if count != 1 || len(states) > mostStates {
		return
	}
	for _, state := range states {
		if phrase, learnable := l.judge.phrase(state.Text, nil); learnable {
			l.signs = append(l.signs, skill.Sign{Kind: skill.RowSays, Row: added.Text, Within: added.Within, Text: phrase, Place: state.Place})
		}
	}
}

func (c change) mayBeState(t observed.Text) bool {
	const mostWords = 3
	isWords := hasWords(t.Text) && t.Text == withoutDigits(t.Text) && len(strings.Fields(t.Text)) <= mostWords
	return isWords && t.Kind != observed.ControlText && !t.Dated && !c.holdsInput(t.Text) && !c.sent.Has(t.Text)
}

// isUsualIn reports whether most of a cell's column says the same.
func (c change) isUsualIn(cell observed.Text) bool {
	column := where(c.after.Texts, inPlace(cell.Place))
	same := where(column, func(t observed.Text) bool { return t.Text == cell.Text })
	return 2*len(same) > len(column)
}
