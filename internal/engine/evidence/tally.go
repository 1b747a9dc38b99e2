package evidence

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

var (
	bareCount = regexp.MustCompile(`^\p{Nd}{1,6}$`)
	zeroCount = regexp.MustCompile(`^[0０]+$`)
)

// countsRows reports whether a text has as many numbers as "Rows 1 to 20 of 45" has.
func countsRows(t observed.Text) bool {
	const firstLastAndAll = 3
	return !t.Dated && len(strings.FieldsFunc(t.Text, func(r rune) bool { return !unicode.IsDigit(r) })) >= firstLastAndAll
}

// withoutListsStatus leaves out the notices that only tell how much of a list is shown, if another notice remains.
func (c change) withoutListsStatus(all []observed.Text) []observed.Text {
	messages := where(all, func(t observed.Text) bool {
		return !c.judge.Memory.countedRowsAs(t) || !countsRows(t) && !c.emptiedList()
	})
	if len(messages) == 0 {
		return all
	}
	return messages
}

// tallies returns the counts that stand on their own in a short report which a write has brought up.
// A large page has counts of other things, and so does a list that holds an input.
func (c change) tallies() []skill.Tally {
	const longestReport = 20
	if len(c.arrived) > longestReport || c.isLargeNewPage() {
		return nil
	}
	_, listed := rowsOf(c.after.Texts, c.holdsInput)
	var tallies []skill.Tally
	for _, t := range c.arrived {
		isReported := c.places[t.Place] == 0 && t.Kind != observed.ControlText && (t.Row == 0 || listed == 0)
		if !isReported || !bareCount.MatchString(t.Text) {
			continue
		}
		at := slices.IndexFunc(tallies, func(tally skill.Tally) bool { return tally.Place == t.Place })
		if at < 0 {
			at, tallies = len(tallies), append(tallies, skill.Tally{Place: t.Place})
		}
		tallies[at].Zero = append(tallies[at].Zero, zeroCount.MatchString(t.Text))
	}
	return tallies
}

// learnTallies leaves out the page of a record that was there already, since its counts are its own.
func (l *signLearner) learnTallies() []skill.Tally {
	if l.aboutRecord && l.step.Seen.Redirects && slices.ContainsFunc(l.after.Texts, func(t observed.Text) bool { return l.isInput(t.Text) }) {
		return nil
	}
	return l.tallies()
}

// talliesDiffer reports whether the taught report has a zero where it had none, or the other way round.
func (c change) talliesDiffer(taught []skill.Tally) bool {
	if len(taught) == 0 || slices.ContainsFunc(c.judge.Values.Slots, zeroCount.MatchString) {
		return false
	}
	return slices.ContainsFunc(c.tallies(), func(now skill.Tally) bool {
		return slices.ContainsFunc(taught, func(then skill.Tally) bool {
			return then.Place == now.Place && len(then.Zero) == len(now.Zero) && !slices.Equal(then.Zero, now.Zero)
		})
	})
}
