package subject

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

const (
	maxPlacesOfValue = 6
	// fewRows is the most that a list of chosen things has. A longer one lists records, whatever the input.
	fewRows = 8
)

// Lesson is a step that has just been learned.
type Lesson struct {
	// Step is its template, with its effect.
	Step skill.Step
	// Reading is what a read step found.
	Reading observed.Reading
	// Sent has the values of the fields that its writes sent.
	Sent []string
	// Address is that of the page on which it began.
	Address string
}

func (l Lesson) reads() bool { return l.Step.Action.Has(skill.Outputs) }

func (l Lesson) readsFigures() bool {
	return l.Step.Effect.Reads == skill.ShapeNumber || l.Step.Effect.Reads == skill.ShapeRows
}

func (l Lesson) pressesKey() bool { return l.Step.Action.Has(skill.UsesFocus) }

// decides reports whether the step does the task's work, so that all which the page has come to show matters to it.
// Any other step only waits for what the step before it brought up.
func (l Lesson) decides() bool { return l.reads() || l.Step.Effect.Wrote() || l.Step.Effect.Downloads }

// Learn returns what a replay must find before a step, going by the latest survey. It is nil if there is nothing.
// It comes before Did.
func (n *Notes) Learn(lesson Lesson) *skill.Subject {
	var s skill.Subject
	for slot := range n.values {
		// A target that is found by the value says for itself whose it is.
		findsByValue := slices.Contains(FoundByValue(lesson.Step.Target), slot)
		if n.used[slot] && !findsByValue {
			s.Places = append(s.Places, n.places(slot, lesson)...)
			s.Narrowed = append(s.Narrowed, n.narrowed(slot, lesson)...)
		}
	}
	s.Echoes = n.echoes(s.Places)
	if lesson.reads() {
		if s.Filters = n.filters(lesson); len(s.Filters) > 0 {
			s.Start = n.startDigest()
		}
	}
	if lesson.pressesKey() && lesson.Step.Target == nil && !lesson.Step.Effect.InField {
		s.Parts = n.newParts
	}
	if len(s.Places)+len(s.Narrowed)+len(s.Filters)+len(s.Parts) == 0 {
		return nil
	}
	return &s
}

// echoes returns the places that show a required input and are not among those learned for it.
func (n *Notes) echoes(learned []skill.Place) (echoes []string) {
	for _, at := range placesIn(n.latest) {
		repeats := func(place skill.Place) bool {
			slot, _ := skill.Slot(place.Value)
			_, shows := n.showing[slotAt{slot, at}]
			return shows && !place.Minor
		}
		if slices.ContainsFunc(learned, repeats) && !slices.ContainsFunc(learned, func(place skill.Place) bool { return place.At == at }) {
			echoes = append(echoes, at)
		}
	}
	return echoes
}

// candidate is a place that may be learned, with what it showed.
type candidate struct {
	skill.Place
	sighting observed.Sighting
	// weak is set if it says less about the subject than a text that stands alone does.
	weak bool
}

func (n *Notes) places(slot int, lesson Lesson) []skill.Place {
	if n.justTyped && !lesson.decides() && !lesson.pressesKey() {
		return nil // what typing brings up is a preview or a suggestion, until a step takes it
	}
	carried := slices.ContainsFunc(lesson.Sent, func(sent string) bool { return len(mentionsOf(sent, n.values[slot])) > 0 })
	var candidates []candidate
	for _, at := range placesIn(n.latest) {
		key := slotAt{slot, at}
		if c, ok := n.candidateAt(key, lesson); ok {
			// The gate checks a typed text that the write carries, and a preview may show it in any way.
			isPreview := carried && n.showing[key].byTyping && !c.Picked
			// What a suggestion leads to is checked later, and another value may have none.
			c.Minor = c.Minor || isPreview || c.sighting.Passing && !c.Picked && !lesson.decides()
			candidates = append(candidates, c)
		}
	}
	var major, minor []skill.Place
	for _, c := range candidates {
		switch {
		case isLongerName(c, candidates, n.values[slot]):
		case !c.Minor && leads(c, candidates):
			major = append(major, c.Place)
		case c.Mark != "" || c.sighting.Rows == 1:
			c.Minor = true
			minor = append(minor, c.Place)
		}
	}
	places := slices.Concat(major, minor)
	return places[:min(len(places), maxPlacesOfValue)]
}

// isLongerName reports whether a place is another of several options, whose name only goes on from the value, as "red wine" does from "red".
func isLongerName(c candidate, all []candidate, value string) bool {
	isExact := func(other candidate) bool { return fitOf(skill.Place{}, other.sighting.Text, value) == exact }
	return c.sighting.Rows > 1 && mentionsOf(c.sighting.Text, value)[0].after.spaced() && slices.ContainsFunc(all, isExact)
}

// leads reports whether a place is the subject's own: a title, or the one nearest to the step's target.
func leads(c candidate, all []candidate) bool {
	return c.sighting.Title && !c.weak || !slices.ContainsFunc(all, func(other candidate) bool {
		if other.Minor || other.weak != c.weak {
			return !other.Minor && c.weak
		}
		return other.sighting.Nearness > c.sighting.Nearness
	})
}

func (n *Notes) candidateAt(key slotAt, lesson Lesson) (c candidate, ok bool) {
	value, o := n.values[key.slot], n.showing[key]
	sighting, shown := showingValue(sightingsAt(n.latest, key.at), value)
	if !shown || n.typedInto[key.at] || n.mayBeChance(key.slot, lesson) {
		return c, false
	}
	m := mentionsOf(sighting.Text, value)[0]
	c.Place = skill.Place{Value: skill.SlotTemplate(key.slot), At: key.at, Before: m.before.stored(), After: m.after.stored(), Picked: n.picked[key.slot]}
	c.sighting, c.weak = sighting, sighting.Field
	since := o.survey
	switch {
	case insideNumber(m, value), isDerived(sighting, value):
		return c, false
	case sighting.InTarget && isList(lesson.Reading):
		return c, false
	case o.mark != "":
		c.Mark, c.weak, since = o.mark, true, o.marked
	case sighting.Passing:
		return c, false
	case !o.brought:
		// The record that the steps picked may have been open from the start.
		c.Minor = true
		return c, lesson.decides() && c.Picked && sighting.Title && sighting.Rows == 1 && fitOf(skill.Place{}, sighting.Text, value) == exact
	case onlyLists(sighting, o, m, lesson):
		return c, false
	}
	return c, lesson.decides() || since == n.surveys
}

// onlyLists reports whether a place has the value among many records or as a search's hit, where another value need not be.
// Labels with their values may be built like such a list. Then the step reads one of the rows, which no value has picked.
func onlyLists(s observed.Sighting, o origin, m mention, lesson Lesson) bool {
	narrowed := isNarrowed(o, s)
	switch {
	case (s.Listed || narrowed) && (m.before.spaced() || m.after.spaced()):
		return true
	case narrowed && lesson.reads():
		return !s.BesideTarget
	}
	isLabelledValue := lesson.reads() && s.AmongTarget && !s.Listed
	return s.Rows > fewRows && !isLabelledValue
}

// mayBeChance reports whether a value is so short that a page may have it as a count or a step's number, and no step or address vouches for it.
func (n *Notes) mayBeChance(slot int, lesson Lesson) bool {
	letters := parse(n.values[slot]).letters()
	short := len(letters) < 2 || len(letters) < 3 && isDigits(letters)
	_, path, _ := strings.Cut(lesson.Address, skill.HostOf(lesson.Address))
	return short && !n.picked[slot] && !skill.ContainsWhole(path, n.values[slot])
}

func isDigits(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) })
}

// isDerived reports whether a text is only made from a value, as a slug is. Another value may be changed beyond recognition.
func isDerived(s observed.Sighting, value string) bool {
	if s.Field {
		return !strings.Contains(s.Text, strings.TrimSpace(value))
	}
	unquoted := strings.NewReplacer(`"`, "", "'", "")
	return !strings.Contains(unquoted.Replace(tidy(s.Text)), unquoted.Replace(tidy(value))) && !strings.Contains(tidy(s.Text), ellipsis)
}

// insideNumber reports whether a mention is only part of a date, a time or an amount.
func insideNumber(m mention, value string) bool {
	goesOn := func(s side) bool {
		return len(s.words) > 0 && isDigits(s.words[0].text) && utf8.RuneCountInString(s.joint) == 1 && strings.ContainsAny(s.joint, ".,:/-")
	}
	return isDigits(parse(value).letters()) && (goesOn(m.before) || goesOn(m.after))
}

func placesIn(survey observed.Survey) []string {
	var places []string
	for _, s := range survey.Sightings {
		if !slices.Contains(places, s.At) {
			places = append(places, s.At)
		}
	}
	return places
}
