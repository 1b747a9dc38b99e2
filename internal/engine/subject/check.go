package subject

import (
	"errors"
	"slices"

	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// ErrNeedsTexts means that a check cannot decide without Look.Texts. The caller adds them, and asks again.
var ErrNeedsTexts = errors.New("the check needs the page's texts")

// Look is one look at the page before a learned step.
type Look struct {
	Survey observed.Survey
	// Reading is what a read step has found. It is nil for any other step.
	Reading *observed.Reading
	// Blind is set for a key that goes to whatever has the focus.
	Blind bool
	// Quiet is set once the step has waited a little and the page waits for no request. Last is set if there will be no further look.
	Quiet, Last bool
	// First has the page's texts before the run's first step that could change them, and Former before the latest one that did.
	First, Former []observed.Text
	// Texts are the page's texts now. They cost a call to the browser, so they are nil until a check has returned ErrNeedsTexts.
	Texts []observed.Text
}

// Check returns nil if the page is about what it was about in teaching, with this run's values, and a *wait.Pending if it is not yet.
// Where the page shows that in another way than it did, the subject that is returned says how. Otherwise it is the taught one.
func (n *Notes) Check(taught *skill.Subject, look Look) (*skill.Subject, error) {
	taught = n.withoutSetFilters(taught)
	c := check{Look: look, values: skill.Values{Slots: n.values}, taught: taught}
	if err := c.parts(); err != nil {
		return nil, err
	}
	if err := n.checkFilters(taught, look.Survey.Controls); err != nil {
		return nil, err
	}
	for _, list := range taught.Narrowed {
		if err := c.narrowed(list); err != nil {
			return nil, err
		}
	}
	var places []skill.Place
	for _, place := range taught.Places {
		now, err := c.place(place)
		if err != nil {
			return nil, err
		}
		places = append(places, now...)
	}
	if slices.Equal(places, taught.Places) {
		return taught, nil
	}
	moved := *taught
	moved.Places = places
	return &moved, nil
}

type check struct {
	Look
	values skill.Values
	taught *skill.Subject
}

// parts waits for what the previous step brought up for a key. After a redesign, it is enough that the page has much that is new.
func (c check) parts() error {
	missing := slices.DeleteFunc(slices.Clone(c.taught.Parts), func(part string) bool { return slices.Contains(c.Survey.Parts, part) })
	switch {
	case len(missing) == 0:
		return nil
	case c.Last && c.Texts == nil:
		return ErrNeedsTexts
	case c.Last && len(c.newTexts("")) > 1:
		return nil
	}
	return wait.For(say.Textf("the page that the key is meant for"), run.EffectMissing, "The page that the key is meant for did not come, so the key was not pressed.").Advise(run.TeachAgain)
}

// newTexts returns the texts that have come with the latest change, but for those that hold a value.
func (c check) newTexts(value string) []observed.Text {
	former := map[string]bool{}
	for _, t := range c.Former {
		former[t.Text] = true
	}
	return slices.DeleteFunc(slices.Clone(c.Texts), func(t observed.Text) bool { return former[t.Text] || holds(t.Text, value) })
}

func hasText(texts []observed.Text, text string) bool {
	return slices.ContainsFunc(texts, func(t observed.Text) bool { return t.Text == text })
}

// foundNothing reports whether the step reads the answer to a search that has no hits.
func (c check) foundNothing() bool {
	if c.Reading == nil {
		return false
	}
	isGone := func(list skill.Narrowed) bool { return list.At != "" && len(sightingsAt(c.Survey, list.At)) == 0 }
	return isList(*c.Reading) && len(rowsOf(*c.Reading)) == 0 || slices.ContainsFunc(c.taught.Narrowed, isGone)
}

// blame returns the reason for a page that does not show a value. One that a step has pointed at is on the site, so the caller is not at fault.
func blame(picked bool) (run.Reason, say.Own) {
	if picked {
		return run.EffectMissing, run.TeachAgain
	}
	return run.ValueNotOnPage, "Check the value."
}
