package subject

import (
	"slices"
	"strings"
	"unicode/utf8"

	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// standing is what a taught place shows now.
type standing struct {
	// fit is that of the text which shows the value best.
	fit fit
	// text is that text, or else one that names something in the value's stead. It is empty if the place has neither.
	text string
}

func (c check) standingOf(place skill.Place) standing {
	var best standing
	for _, s := range sightingsAt(c.Survey, place.At) {
		if place.Mark != "" && !slices.Contains(marksOf(s), place.Mark) {
			continue
		}
		f := fitOf(place, s.Text, c.values.Fill(place.Value))
		if f > best.fit || best.text == "" && framedLike(place, s.Text) {
			best = standing{f, s.Text}
		}
	}
	return best
}

// place checks one taught place, and returns those that stand for it from now on.
func (c check) place(place skill.Place) ([]skill.Place, error) {
	value, now := c.values.Fill(place.Value), c.standingOf(place)
	same := []skill.Place{place}
	switch {
	case now.fit == exact, !namesSomething(value):
		return same, nil
	case now.fit == reworded, now.fit == annotated && c.mayBeAnnotated(place, now.text):
		return same, c.renewed(place, now)
	case now.fit != absent:
		if place.Minor && now.fit == annotated && c.Last {
			return same, nil
		}
		return nil, c.notShown(place, now)
	case now.text == "" && (place.Minor || c.foundNothing()):
		return same, nil
	case place.Minor && (c.Last || c.Quiet && place.Mark == "" && c.Former != nil && !hasText(c.Former, now.text)):
		return nil, nil // it held the value by chance
	case place.Minor:
		return nil, c.notShown(place, now)
	}
	return c.moved(place, now)
}

// namesSomething reports whether a value can be a record's name. A page shows prose in pieces, or not at all.
func namesSomething(value string) bool {
	const longestName = 200
	return len(parse(value).words) > 0 && utf8.RuneCountInString(value) <= longestName && !strings.Contains(strings.TrimSpace(value), "\n")
}

// mayBeAnnotated reports whether more words around a value leave no doubt that it is the one which a step pointed at.
func (c check) mayBeAnnotated(place skill.Place, text string) bool {
	return place.Picked && !hasText(c.Former, text)
}

// renewed refuses to read from a page on which nothing is new but the words that hold the value.
// In other words than the taught ones, those may as well say that nothing was found.
func (c check) renewed(place skill.Place, now standing) error {
	switch {
	case c.Reading == nil || c.Former == nil || place.Minor || place.Picked || c.foundNothing():
		return nil
	case c.Texts == nil:
		return ErrNeedsTexts
	}
	isRead := func(t observed.Text) bool { return isList(*c.Reading) || holds(c.Reading.Text, t.Text) }
	if fresh := c.newTexts(c.values.Fill(place.Value)); slices.ContainsFunc(fresh, isRead) || len(fresh) > fewWords || isList(*c.Reading) && c.rowsChanged() {
		return nil
	}
	return c.notShown(place, now)
}

// moved looks for the value elsewhere, once the taught place has had its time. A place that shows something else gets all of it,
// since it may be about to change.
func (c check) moved(place skill.Place, now standing) ([]skill.Place, error) {
	hadItsTime := c.Last || c.Quiet && now.text == "" && !c.Blind
	if !hadItsTime {
		return nil, c.notShown(place, now)
	}
	// A text that was there before the steps is the previous record's, whatever else the page says.
	if now.text != "" && hasText(c.Former, now.text) && !c.gainedMuch() {
		return nil, c.needTextsOr(c.notShown(place, now))
	}
	if moved, text, found := c.standIn(place); found {
		return []skill.Place{moved}, c.renewed(place, standing{reworded, text})
	}
	if c.Last && now.text == "" && c.shownInAnotherPlace(place) && !c.Blind {
		return []skill.Place{place}, c.renewed(place, now) // another record may have the place again
	}
	return nil, c.notShown(place, now)
}

// fewWords is the most texts that a message such as "Nothing found" adds to a page.
const fewWords = 2

func (c check) gainedMuch() bool { return len(c.newTexts("")) > fewWords }

func (c check) needTextsOr(err error) error {
	if c.Texts == nil {
		return ErrNeedsTexts
	}
	return err
}

// standIn finds a place, new since teaching, that plainly shows the value as the page's subject.
func (c check) standIn(place skill.Place) (moved skill.Place, text string, found bool) {
	value := c.values.Fill(place.Value)
	for _, s := range c.Survey.Sightings {
		wasTaught := slices.ContainsFunc(c.taught.Places, func(p skill.Place) bool { return p.At == s.At && p.Value == place.Value && p != place })
		if wasTaught || slices.Contains(c.taught.Echoes, s.At) || s.Field || !showsPlainly(place, s, value) {
			continue
		}
		m := mentionsOf(s.Text, value)[0]
		moved = skill.Place{Value: place.Value, At: s.At, Before: m.before.stored(), After: m.after.stored(), Picked: place.Picked}
		isSelected := len(s.States) > 0 || len(s.Classes) > 0 && s.At != place.At
		isLoneTitle := s.Title && s.Rows == 1
		switch {
		case place.Mark != "" && isSelected:
			moved.Mark = marksOf(s)[0]
		case s.Passing, s.At == place.At, s.Listed && s.Rows > 1, hasText(c.First, s.Text) && !isLoneTitle:
			continue
		}
		return moved, s.Text, true
	}
	return moved, "", false
}

// showsPlainly reports whether a text shows a value as a place did, or with only a label or a title's other parts set apart from it.
func showsPlainly(place skill.Place, s observed.Sighting, value string) bool {
	return slices.ContainsFunc(mentionsOf(s.Text, value), func(m mention) bool {
		labelled := len(m.after.words) == 0 && endsLabel(m.before.joint)
		f := fitOf(place, s.Text, value)
		return f >= reworded || f == annotated && (labelled || s.Title && place.Picked)
	})
}

// shownInAnotherPlace reports whether a redesign has only dropped one of the places that showed the subject.
func (c check) shownInAnotherPlace(place skill.Place) bool {
	return (place.Picked || c.Reading != nil) && slices.ContainsFunc(c.taught.Places, func(other skill.Place) bool {
		return other != place && other.Value == place.Value && other.Mark == "" && c.standingOf(other).fit >= reworded
	})
}

func (c check) notShown(place skill.Place, now standing) error {
	value := c.values.Fill(place.Value)
	what := say.Textf("the page to show “%s”", value)
	reason, advice := blame(place.Picked)
	if now.text == "" {
		return wait.For(what, reason, "The page does not show “%s” where it showed the value when it was taught, so this step was not done.", value).Advise(advice)
	}
	return wait.For(what, reason, "The page shows “%s” where it should be about “%s”, so this step was not done.", now.text, value).Advise(advice)
}
