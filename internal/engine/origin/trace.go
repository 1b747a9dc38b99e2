package origin

import (
	"regexp"
	"slices"
	"strings"

	"rote/internal/model/notation"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// Use is the way in which a step uses a text. The surer it is that the text is data, the more has to be known of it.
type Use int

// The uses of a text.
const (
	// Typed is a text that the agent wrote. It is never a constant unless the task has it.
	Typed Use = iota
	// Chosen is one of a field's options. It is a constant unless the page shows it elsewhere too.
	Chosen
	// Addressed is a part of an address that looks like data. It is a copy if the page shows it.
	Addressed
	// Pointed is any other part of an address. It is a constant unless it was read, or the task speaks of what shows it.
	Pointed
	// Picked is the name of an element that is clicked. It is a constant unless another text of the page may have led to it.
	Picked
)

// Source is a text that a page showed.
type Source struct {
	Text string
	// Label is what the page calls it.
	Label string
	// Read is set if the agent has read it.
	Read bool
	// Heading is set for a title, and Listed for a link, or a text in a row or a menu. Pages repeat names in those.
	Heading, Listed bool
}

// Text is what a step types, chooses or points at.
type Text struct {
	// Template has slots for the values that are known already.
	Template string
	// Filled is a typed text as it was typed.
	Filled string
	Use    Use
	// Field is the name of the field that takes it.
	Field string
	// Choice is what the element was picked from.
	Choice Choice
}

// Copy is a part of a text that came from a source.
type Copy struct {
	Value string
	// Page and Source are the source's place among those that Trace was given.
	Page, Source int
}

// mostCopies bounds the copies in one text. Any more are words that a page happens to have too.
const mostCopies = 4

// namesFile is a value with the ending of a file's name, which says what kind of file the task is about.
var namesFile = regexp.MustCompile(`^\{\{slot:\d+\}\}\.[a-z]{1,5}$`)

// Explains reports whether a task accounts for all of a text, so that there is nothing to trace.
func Explains(task string, text Text) bool {
	literal := strings.TrimSpace(skill.LiteralPart(text.Template))
	switch {
	case text.Use == Picked && len(text.Choice.Record) > 0:
		return false
	case len(wordsOf(literal)) == 0, says(task, literal):
		return true
	case text.Use == Typed:
		return namesFile.MatchString(text.Template)
	}
	return !slices.ContainsFunc(wordsOf(literal), func(w word) bool { return !w.joins() && !speaksOf(w.text, task) })
}

// respells reports whether a text is one of a task's dates or numbers, in any spelling.
func respells(task, text string) bool {
	number, isNumber := notation.Number(text)
	return Respelled(task, text) != "" || isNumber && slices.ContainsFunc(notation.Numbers(task), func(spelled string) bool {
		other, ok := notation.Number(spelled)
		return ok && other.Cmp(number) == 0
	})
}

// Trace finds the sources of what a task does not explain of a text. pages has the sources of each page, the likeliest first.
// If a replay could not follow the text, doubt completes "step 3 uses a text that …".
func Trace(task string, text Text, pages [][]Source) (copies []Copy, doubt say.Own) {
	if Explains(task, text) {
		return nil, ""
	}
	t := tracer{task: task, text: text, pages: pages}
	switch literal := strings.TrimSpace(skill.LiteralPart(text.Template)); {
	case text.Use == Picked:
		return t.picked(literal)
	case text.Use != Typed:
		return t.whole(literal)
	case respells(task, literal) && len(t.showing(literal)) > 0:
		return nil, inBoth
	case respells(task, literal):
		return nil, ""
	}
	if skill.HasSlot(text.Template) && t.isWholeSource(text.Filled) { // a copy may have one of the task's values in it
		if t.take(text.Filled); t.doubt == "" {
			return t.copies, ""
		}
		t.doubt = ""
	}
	skill.MapLiterals(text.Template, func(literal string) string {
		t.literal(literal)
		return literal
	})
	if t.doubt != "" {
		return nil, t.doubt
	}
	if slices.ContainsFunc(t.copies, t.isDirected) {
		return nil, directed
	}
	return t.copies, ""
}

const (
	unseen    say.Own = "is neither in the task nor on the page"
	ambiguous say.Own = "the page shows in several places, so that Rote cannot tell where it came from"
	inBoth    say.Own = "the task has in another spelling and the page in this one, so that Rote cannot tell where it came from"
	reworded  say.Own = "may follow from what the page shows in other words"
	judged    say.Own = "picks one of several things, and that neither the task nor the page names"
	directed  say.Own = "the page says where to find or to put, which may be another place next time"
	byChance  say.Own = "is not in the task, and that the page may show only by chance"
)

type tracer struct {
	task   string
	text   Text
	pages  [][]Source
	copies []Copy
	doubt  say.Own
}

// whole traces an option or a name, which is copied in full or not at all.
func (t *tracer) whole(value string) ([]Copy, say.Own) {
	found := t.showing(value)
	if t.text.Use == Pointed {
		found = slices.DeleteFunc(found, func(c Copy) bool { return !t.isMeant(c) || !skill.Telling(value) && t.source(c).Text != value })
	}
	switch {
	case len(found) == 0 && t.text.Use == Chosen && t.mayReword(value):
		return nil, reworded
	case len(found) == 0 && t.text.Use == Chosen && t.isAskedToRank():
		return nil, judged
	case len(found) == 0:
		return nil, ""
	case len(found) > 1:
		return nil, ambiguous
	case t.text.Use == Chosen && !t.isMeant(found[0]):
		return nil, byChance
	}
	return found, ""
}

// mayReword reports whether a source that the task or the field speaks of has an option in another case, or with fewer words.
func (t *tracer) mayReword(option string) bool {
	return slices.ContainsFunc(slices.Concat(t.pages...), func(s Source) bool {
		if before, _, found := around(strings.ToLower(s.Text), strings.ToLower(option)); found && ordersNext.MatchString(before) {
			return true
		}
		label, text := s.Label, s.Text
		if before, after, found := strings.Cut(text, ": "); found {
			label, text = before, after
		}
		return skill.Telling(text) && says(option, text) && (s.Read || speaksOf(label, t.task) || speaksOf(label, t.text.Field))
	})
}

// literal traces each word of a typed text that the task lacks.
func (t *tracer) literal(text string) {
	if value := strings.TrimSpace(text); t.isWholeSource(value) && !says(t.task, value) {
		t.take(value)
		return
	}
	words, done := wordsOf(text), 0
	for i, w := range words {
		if w.from < done || t.isKnown(w) && (len(words) > 1 || says(t.task, w.text) || text != t.text.Template) || t.doubt != "" {
			continue
		}
		from, to := t.longestShown(text, words, i, done)
		t.take(text[from:to])
		done = to
	}
}

func (t *tracer) isKnown(w word) bool { return w.joins() || says(t.task, w.text) }

func (t *tracer) isWholeSource(value string) bool {
	return len(wordsOf(value)) > 0 && slices.ContainsFunc(t.pages, func(sources []Source) bool {
		return slices.ContainsFunc(sources, func(s Source) bool { return s.Text == value })
	})
}

// longestShown returns the longest stretch of a text, around one of its words and not before a place, that a source has.
func (t *tracer) longestShown(text string, words []word, at, earliest int) (from, to int) {
	from, to = words[at].from, words[at].to
	for _, source := range slices.Concat(t.pages...) {
		if !skill.ContainsWhole(source.Text, words[at].text) {
			continue
		}
		first, last := at, at
		for first > 0 && words[first-1].from >= earliest && skill.ContainsWhole(source.Text, text[words[first-1].from:words[last].to]) {
			first--
		}
		for last+1 < len(words) && skill.ContainsWhole(source.Text, text[words[first].from:words[last+1].to]) {
			last++
		}
		start, end := words[first].from, words[last].to
		// All of a source's text is taken with its signs, such as a currency.
		if whole := strings.Index(text[earliest:], source.Text); whole >= 0 && earliest+whole <= start && earliest+whole+len(source.Text) >= end {
			start, end = earliest+whole, earliest+whole+len(source.Text)
		} else if skill.ExcerptFor(source.Text, text[start:end]) == "" {
			start, end = t.withoutKnownEnds(words[first : last+1])
		}
		if start <= words[at].from && end >= words[at].to && end-start > to-from {
			from, to = start, end
		}
	}
	return from, to
}

// withoutKnownEnds leaves the words of a sentence that only lead up to its value to be what finds that value.
func (t *tracer) withoutKnownEnds(words []word) (from, to int) {
	for len(words) > 1 && t.isKnown(words[0]) {
		words = words[1:]
	}
	for len(words) > 1 && t.isKnown(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	return words[0].from, words[len(words)-1].to
}

// take notes the one source of a typed value, or why there is none.
func (t *tracer) take(value string) {
	found := t.showing(value)
	switch {
	case slices.ContainsFunc(t.copies, func(c Copy) bool { return c.Value == value }):
	case len(found) == 0, len(t.copies) == mostCopies:
		t.doubt = unseen
	case len(found) > 1:
		t.doubt = ambiguous
	case !t.isMeant(found[0]) && (!skill.Telling(value) || !standsOut(value) && t.source(found[0]).Text != value):
		t.doubt = byChance
	default:
		t.copies = append(t.copies, found[0])
	}
}

func (t *tracer) source(c Copy) Source { return t.pages[c.Page][c.Source] }

// showing returns the sources of a value on the first page that has any.
func (t *tracer) showing(value string) (found []Copy) {
	for page, sources := range t.pages {
		for i, source := range sources {
			if skill.ContainsWhole(source.Text, value) {
				found = append(found, Copy{Value: value, Page: page, Source: i})
			}
		}
		switch exact := t.readExactly(found); {
		case len(exact) > 0:
			return exact
		case len(found) > 0:
			return found
		}
	}
	return nil
}

// readExactly keeps the reads of nothing but the value. They say where it came from, whichever longer texts were read too.
func (t *tracer) readExactly(found []Copy) []Copy {
	return slices.DeleteFunc(slices.Clone(found), func(c Copy) bool { return !t.source(c).Read || t.source(c).Text != c.Value })
}

// isMeant reports whether something other than its spelling says that a value came from a source.
func (t *tracer) isMeant(c Copy) bool {
	source := t.source(c)
	if source.Read {
		return true
	}
	before, _, _ := around(source.Text, c.Value)
	if t.text.Use == Chosen && ordersNext.MatchString(before) {
		return true
	}
	label := source.Label
	if lead := wordsOf(before); len(lead) > 0 && (t.text.Use == Typed || strings.HasSuffix(strings.TrimSpace(before), ":")) {
		label = before[lead[max(0, len(lead)-3)].from:]
	} else if source.Text != c.Value && t.text.Use != Typed {
		return false
	}
	return speaksOf(label, t.task) || speaksOf(label, t.text.Field)
}
