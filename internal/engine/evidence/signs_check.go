package evidence

import (
	"maps"
	"slices"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// standing is how a sign stands on a page. Of several signs, the greatest value holds for all.
type standing int

const (
	// shown means that the step has brought the sign up.
	shown standing = iota
	// stale means that it was there before the step, so that it says nothing either way.
	stale
	missing
)

// signFinder looks for taught signs on a page.
type signFinder struct {
	change
	watch *Watch
	// claimed are the texts that have been found to be a message, and so are no other sign.
	claimed []observed.Text
	// confirmed is set if the step has brought up a taught message.
	confirmed bool
}

func (f *signFinder) pattern(phrase string) skill.Pattern {
	return f.judge.pattern(phrase, f.sent)
}

// find returns how the signs stand, and the first that is missing. Messages come first in signs.
func (f *signFinder) find(signs []skill.Sign) (all standing, absent skill.Sign) {
	// An optional text may be the very row that a required sign looks for, so it must not claim that first.
	required := slices.DeleteFunc(slices.Clone(signs), func(s skill.Sign) bool { return s.Optional })
	for _, sign := range append(required, slices.DeleteFunc(slices.Clone(signs), isRequired)...) {
		one := f.findOne(sign)
		if one == missing && all != missing {
			absent = sign
		}
		all = max(all, one)
	}
	return all, absent
}

func (f *signFinder) findOne(sign skill.Sign) standing {
	switch sign.Kind {
	case skill.Says:
		return f.findMessage(sign)
	case skill.Recounts:
		return foundIf(slices.ContainsFunc(f.arrived, inPlace(sign.Place)))
	case skill.RowSays:
		return f.findInRow(sign)
	case skill.RowGone:
		return f.findRowGone(sign)
	default:
		return f.findValue(sign)
	}
}

func foundIf(found bool) standing {
	if found {
		return shown
	}
	return missing
}

func (f *signFinder) findMessage(sign skill.Sign) standing {
	pattern := f.pattern(sign.Text)
	run := findRun(pattern, f.arrived)
	isOld := run == nil
	if isOld {
		run = findRun(pattern, where(f.after.Texts, func(t observed.Text) bool { return t.Row == 0 || t.Place == sign.Place }))
	}
	f.claimed = append(f.claimed, run...)
	switch {
	case sign.Optional:
		return foundIf(run != nil || !f.contradicts(sign))
	case sign.Passing && f.watch.passed[sign.Text]:
		f.confirmed = true
		return shown
	case run != nil && (!isOld || f.navigated):
		// On another page, plain words may be only that page's own, which it shows after a refusal too.
		f.confirmed = f.confirmed || f.samePage || run[0].IsNotice() || run[0].Kind == observed.BoxText || skill.HasSlot(sign.Text) && run[0].Kind == ""
		return shown
	case run != nil:
		return stale
	}
	return missing
}

// contradicts reports whether a text in a sign's place begins or ends as the sign does, and says something else:
// "Payment: declined" for "Payment: approved". Wholly other words are other content.
func (f *signFinder) contradicts(sign skill.Sign) bool {
	taught := []rune(skill.Folded(f.judge.Values.Fill(sign.Text)))
	return slices.ContainsFunc(where(f.fresh, inPlace(sign.Place)), func(t observed.Text) bool {
		now := []rune(skill.Folded(skill.Loose(t.Text)))
		shorter, start, end := min(len(taught), len(now)), 0, 0
		for start < shorter && taught[start] == now[start] {
			start++
		}
		for end < shorter-start && taught[len(taught)-1-end] == now[len(now)-1-end] {
			end++
		}
		return start+end >= 2 && 5*(start+end) >= 2*shorter && !f.isData(t)
	})
}

func (f *signFinder) findValue(sign skill.Sign) standing {
	pattern := f.pattern(sign.Text)
	// A site that has been redesigned may show the row in another way.
	moved := !slices.ContainsFunc(f.after.Texts, inPlace(sign.Place)) && f.places[sign.Place] == 0
	candidates := where(f.arrived, func(t observed.Text) bool {
		fits := sign.Kind == skill.ShowsValue || t.Row > 0 || t.Place == sign.Place || moved
		return fits && !t.IsNotice() && !slices.Contains(f.claimed, t)
	})
	find := finder(pattern, sign.Within)
	holds := func(t observed.Text) bool { return find(t.Text) }
	if at := slices.IndexFunc(candidates, holds); at >= 0 {
		if candidates[at].Place == sign.Place {
			f.claimed = append(f.claimed, candidates[at])
		}
		return shown
	}
	if run := findRun(pattern, candidates); run != nil || pattern.Empty() {
		f.claimed = append(f.claimed, run...)
		return shown
	}
	there := where(f.after.Texts, inPlace(sign.Place))
	switch {
	case sign.Kind == skill.ShowsValue && slices.ContainsFunc(there, holds):
		return stale
	case sign.Kind == skill.RowAdded && f.confirmed && isFullPage(len(there)):
		return stale // the row may be on another page of the list
	}
	return missing
}

// isFullPage reports whether a list has as many rows as one page of a longer list would.
func isFullPage(rows int) bool { return rows >= 10 && rows%5 == 0 }

func (f *signFinder) findRowGone(sign skill.Sign) standing {
	find := finder(f.pattern(sign.Text), sign.Within)
	_, before := rowsOf(f.before.Texts, find)
	_, after := rowsOf(f.after.Texts, find)
	switch {
	case after < before, sign.Optional:
		return shown
	case before == 0:
		return stale
	}
	return missing
}

func (f *signFinder) findInRow(sign skill.Sign) standing {
	find, pattern := finder(f.pattern(sign.Row), sign.Within), f.pattern(sign.Text)
	was, _ := rowsOf(f.before.Texts, find)
	is, rows := rowsOf(f.after.Texts, find)
	run := findRun(pattern, is)
	f.claimed = append(f.claimed, run...)
	switch {
	case run != nil && findRun(pattern, was) == nil, pattern.Empty():
		return shown
	case run != nil:
		return stale
	case rows == 0 && f.samePage:
		return stale // with its new state, the row has left the list
	}
	return missing
}

// pattern prepares a phrase. A record's words in it must be some that the run has seen or sent.
func (j Judge) pattern(phrase string, sent skill.Known) skill.Pattern {
	if !skill.NamesRecord(phrase) {
		return j.Blanker.Pattern(phrase, nil)
	}
	known := skill.Known{}
	maps.Copy(known, j.Memory.shown())
	maps.Copy(known, sent)
	return j.Blanker.Pattern(phrase, known)
}
