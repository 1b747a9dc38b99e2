package evidence

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// change is a page after a step, set against how it was before. Teaching and replay read a page through it alike.
type change struct {
	judge         Judge
	inputs        []input
	before, after observed.Snapshot
	// fresh are the texts that it did not show before, and arrived those that it did not show in their place.
	fresh, arrived []observed.Text
	// navigated is set if a new document loaded, and samePage if the address is still the same.
	navigated, samePage bool
	// sent has the values of the step's writes.
	sent skill.Known
	// shapes has each former text without its digits, in its place, and places counts the former texts in each.
	shapes map[placedText]bool
	places map[uint32]int
}

func (j Judge) changeOf(step *observed.Step, after observed.Snapshot, activity observed.Activity) change {
	c := change{
		judge: j, before: step.Before, after: after, navigated: activity.Navigated, samePage: skill.SamePlace(step.From, after.URL),
		fresh: observed.FreshTexts(step.Before.Texts, after.Texts), arrived: observed.Surplus(step.Before.Texts, after.Texts, placed),
		inputs: j.inputs(), sent: skill.Known{}, shapes: map[placedText]bool{}, places: map[uint32]int{},
	}
	for _, r := range activity.Requests {
		for _, pair := range r.Body {
			c.sent.Add(pair.Value)
		}
	}
	for _, text := range step.Before.Texts {
		c.shapes[placedText{withoutDigits(text.Text), text.Place}] = true
		c.places[text.Place]++
	}
	return c
}

// isRecount reports whether a text differs from the one that stood in its place only in its numbers.
func (c change) isRecount(t observed.Text) bool {
	return c.shapes[placedText{withoutDigits(t.Text), t.Place}]
}

// isData reports whether a text is a value that was sent, or one that an earlier page showed, or a time.
func (c change) isData(t observed.Text) bool {
	return t.Dated || c.isInput(t.Text) || c.judge.Blanker.IsPieceOfProse(t.Text) || c.sent.Has(t.Text) && skill.Folded(t.Text) != "" || c.judge.Memory.showed(t, !c.samePage)
}

func (c change) isInput(text string) bool {
	return slices.ContainsFunc(c.inputs, func(in input) bool { return in.Is(text) })
}

// isNews reports whether a fresh text says something of its own.
func (c change) isNews(t observed.Text) bool {
	return hasWords(t.Text) && !c.isRecount(t) && !c.isData(t)
}

// crowded reports whether so much prose is new that the page has other things to say than how the write went.
func (c change) crowded() bool {
	prose := 0
	for _, text := range c.fresh {
		if isProse(text) && c.isNews(text) {
			prose++
		}
		if prose > observed.FewTexts {
			return true
		}
	}
	return false
}

// isLargeNewPage reports whether the step has led to another page of an application, which is full of captions and badges.
func (c change) isLargeNewPage() bool {
	const smallPage = 30
	return !c.samePage && len(c.after.Texts) > smallPage
}

// mayBeMessage reports whether a text without a role may tell how a write went.
// Among much else, that takes a whole sentence, or a box that comes before the rest.
func (c change) mayBeMessage(t observed.Text) bool {
	if !c.isLargeNewPage() && !c.crowded() || endsSentence(t) {
		return true
	}
	if t.Kind != observed.BoxText {
		return false
	}
	const leading = 3
	prose := where(c.fresh, isProse)
	leads := slices.Contains(prose[:min(len(prose), leading)], t) && t.Text == withoutDigits(t.Text)
	return leads || slices.ContainsFunc(where(prose, inPlace(t.Place)), endsSentence)
}

// standsAboveTitle reports whether a text is a new sentence just above a new page's title, where a site puts its message.
func (c change) standsAboveTitle(t observed.Text) bool {
	if !c.navigated || !isProse(t) || !endsSentence(t) {
		return false
	}
	title := slices.IndexFunc(c.fresh, ofKind(observed.HeadingText))
	return title > 0 && c.fresh[title-1] == t && c.isNews(t)
}

func endsSentence(t observed.Text) bool {
	last, _ := utf8.DecodeLastRuneInString(t.Text)
	return unicode.Is(unicode.Sentence_Terminal, last)
}

// mayTellOfNone reports whether a text may only say that a list, which the step has emptied, has no rows.
func (c change) mayTellOfNone(t observed.Text) bool {
	return !t.IsNotice() && t.Text == withoutDigits(t.Text) && !c.holdsInput(t.Text) && c.emptiedList()
}

// emptiedList reports whether the last row of a list has gone.
func (c change) emptiedList() bool {
	if !c.samePage {
		return false
	}
	gone := observed.Surplus(c.after.Texts, c.before.Texts, placed)
	return slices.ContainsFunc(gone, func(t observed.Text) bool {
		return t.Row > 0 && c.holdsInput(t.Text) && !slices.ContainsFunc(c.after.Texts, inPlace(t.Place))
	})
}

func (c change) holdsInput(text string) bool {
	return slices.ContainsFunc(c.inputs, func(in input) bool { return in.In(text) })
}

// formStands reports whether the fields that held text before the step are all still there. With none, it asks that of every field.
func (c change) formStands() bool {
	fields := filled(c.before.Fields)
	if len(fields) == 0 {
		fields = c.before.Fields
	}
	return len(fields) > 0 && !slices.ContainsFunc(fields, func(f observed.ShownField) bool { return !hasField(c.after, f) })
}

func filled(fields []observed.ShownField) []observed.ShownField {
	return slices.DeleteFunc(slices.Clone(fields), func(f observed.ShownField) bool { return !f.Filled })
}

func hasField(page observed.Snapshot, field observed.ShownField) bool {
	return slices.ContainsFunc(page.Fields, func(f observed.ShownField) bool { return f.Key == field.Key })
}

// marksInvalid reports whether the page newly marks a field as wrong. One that a script has emptied for the next entry does not count.
func (c change) marksInvalid() bool {
	return slices.ContainsFunc(c.after.Invalid, func(field observed.InvalidField) bool {
		return c.navigated || !field.Empty && !slices.Contains(c.before.Invalid, field)
	})
}

// input is one of the task's values, as a phrase and its pattern.
type input struct {
	skill.Pattern
	phrase string
	// telling is set if the value is long enough not to stand on a page by chance.
	telling bool
}

func (j Judge) inputs() []input {
	var inputs []input
	for slot, value := range j.Values.Slots {
		if folded := j.Blanker.Folded(value); folded != "" && j.Blanker.Traces(slot) {
			phrase := skill.SlotTemplate(slot)
			inputs = append(inputs, input{j.Blanker.Pattern(phrase, nil), phrase, skill.IsProse(value) || skill.Telling(value)})
		}
	}
	return inputs
}

// aboutRecord reports whether a step works on a record that exists: its page shows an input, or has an id in its address.
func (j Judge) aboutRecord(step *observed.Step) bool {
	if strings.ContainsFunc(withoutOrigin(step.From), unicode.IsDigit) {
		return true
	}
	return slices.ContainsFunc(j.inputs(), func(in input) bool {
		return slices.ContainsFunc(step.Before.Texts, func(t observed.Text) bool { return in.In(t.Text) })
	})
}

func withoutOrigin(address string) string {
	_, rest, _ := strings.Cut(address, "://")
	_, path, _ := strings.Cut(rest, "/")
	return path
}

// rowsOf returns the texts of the rows in which a test is true of some text, and how many such rows there are.
func rowsOf(texts []observed.Text, test func(string) bool) (cells []observed.Text, count int) {
	rows := map[int]bool{}
	for _, text := range texts {
		if text.Row > 0 && !rows[text.Row] && test(text.Text) {
			rows[text.Row] = true
		}
	}
	return where(texts, func(t observed.Text) bool { return rows[t.Row] }), len(rows)
}

// finder returns the test for a phrase as a whole text or, with within, as part of one.
func finder(pattern skill.Pattern, within bool) func(string) bool {
	if within {
		return pattern.In
	}
	return pattern.Is
}
