package evidence

import (
	"slices"
	"strings"
	"time"

	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/clip"
)

// longestQuotation is how many characters of the site's words a failure holds.
const longestQuotation = 400

// objections returns what the page newly says that teaching did not see, in places where that means something.
// Rote cannot read it, so it takes it for a refusal. Beside a confirmation, only an alert or a second message in the same place is one.
func (c *confirmation) objections() []observed.Text {
	e := c.step.Learned
	crowded, said := c.crowded(), c.fresh
	if c.drewAnotherPart() || c.answerSaysCreated() {
		said = where(said, isStatement)
	}
	return where(said, func(t observed.Text) bool {
		if !c.mayObject(t, crowded) || slices.Contains(c.claimed, t) || slices.Contains(c.signs.Varying, t.Place) {
			return false
		}
		if drawnLate := c.places[t.Place] == 0 && slices.Contains(c.signs.Furniture, t.Place); drawnLate && !t.IsNotice() {
			return false
		}
		taught := slices.Concat(e.Notices, e.Warnings, e.Shows, c.signs.Meanwhile)
		return c.isNews(t) && !isWorking(t) && !c.judge.said(taught, []observed.Text{t}) && !c.isPartOfAny(taught, t) && !c.mayTellOfNone(t)
	})
}

// drewAnotherPart reports whether a whole panel of controls has come up where the page had nothing. An application that is
// still starting does that at any moment, and the panel's captions say nothing of the write.
func (c *confirmation) drewAnotherPart() bool {
	const mostInADialog = 3
	controls := where(c.fresh, func(t observed.Text) bool { return t.Kind == observed.ControlText && c.places[t.Place] == 0 })
	return !c.navigated && !c.watch.doubted && len(controls) > mostInADialog
}

// answerSaysCreated reports whether the site has said with a 201, as it did in teaching, that the record now exists.
func (c *confirmation) answerSaysCreated() bool {
	return !c.watch.doubted && !c.signs.Late && slices.ContainsFunc(c.seen.Activity.Requests, hasCreated)
}

// isStatement reports whether a text is more than a caption or a cell.
func isStatement(t observed.Text) bool {
	return t.IsNotice() || t.Kind == observed.BoxText || endsSentence(t)
}

// isPartOfAny reports whether a text is a piece of a phrase that was learned from several.
func (c *confirmation) isPartOfAny(phrases []string, t observed.Text) bool {
	piece := skill.Folded(skill.Loose(t.Text))
	return c.step.Learned.Signs == nil && slices.ContainsFunc(phrases, func(phrase string) bool {
		return strings.Contains(skill.Folded(c.step.Values.Fill(phrase)), piece) && c.judge.said([]string{phrase}, c.fresh)
	})
}

func (c *confirmation) mayObject(t observed.Text, crowded bool) bool {
	e := c.step.Learned
	switch {
	case t.Kind == observed.AlertText:
		return true
	case !e.Wrote() || t.Kind == observed.ControlText:
		return false
	case c.confirmed && c.inConfirmationsPlace(t) && (t.IsNotice() || !c.navigated && e.Signs != nil):
		return true
	case c.confirmed && (!c.watch.doubted || c.navigated || e.Signs == nil):
		return false
	case t.IsNotice():
		return true
	case e.Signs == nil && len(e.Notices)+len(e.Shows) == 0 && (e.Changes || e.Navigates):
		return false // what else such a page showed in teaching is not known
	case e.Signs != nil && c.standsAboveTitle(t):
		return true
	case c.isLargeNewPage() && c.showsInput():
		return false // the record's own page, which has remarks of its own
	case t.Kind == observed.BoxText:
		return (e.Signs != nil || !crowded) && c.mayBeMessage(t)
	case crowded:
		return false
	case isProse(t):
		return c.mayBeMessage(t)
	case !c.step.Has(skill.Submits) && t.Kind == observed.LabelText:
		return false // a choice may bring up more fields
	}
	return c.samePage && c.places[t.Place] == 0 && (t.Kind != observed.ValueText || !c.navigated) // such as a list of errors
}

// showsInput reports whether the page has shown an input anew, as it did in teaching.
func (c *confirmation) showsInput() bool {
	isInput := func(s skill.Sign) bool { return s.Kind == skill.ShowsValue || s.Kind == skill.RowAdded }
	return c.absent.IsEmpty() && slices.ContainsFunc(c.signs.All, isInput)
}

func (c *confirmation) inConfirmationsPlace(t observed.Text) bool {
	return slices.ContainsFunc(c.signs.All, func(s skill.Sign) bool { return s.Kind == skill.Says && !s.Optional && s.Place == t.Place })
}

// unconfirmed says why a step is not done, and whether to wait for it to be.
func (c *confirmation) unconfirmed(objections []observed.Text, lacksSign bool) error {
	if said := c.newlySaid(); len(said) > 0 {
		c.watch.said = said
	}
	failure := c.blame(objections, lacksSign)
	working := c.after.Busy || c.seen.Loading || slices.ContainsFunc(c.fresh, isWorking) || c.judge.said(c.signs.Meanwhile, c.fresh)
	polled := len(c.seen.Activity.Requests) > c.watch.requests
	c.watch.requests = len(c.seen.Activity.Requests)
	early := c.seen.Elapsed < time.Duration(c.step.Learned.SettlesMS)*time.Millisecond
	if c.signs.Late && (working || polled || early || c.after.Reloads) {
		if working && len(objections) == 0 {
			failure = c.failure(run.WriteUnanswered, say.Textf("The site took the write, and had not shown its result in time."))
		}
		return &wait.Pending{What: say.Textf("the result"), Otherwise: failure, OnSite: true}
	}
	objection := ""
	if len(objections) > 0 && !working {
		objection = objections[0].Text
	}
	stood := c.watch.stood(objection, c.seen.Elapsed)
	refused := failure.Reason == run.WriteRefused
	// A sign that is missing may yet come. But if none is, the objection must not be outwaited, since a toast goes away.
	if stood >= objectionTime && (!lacksSign || refused) || refused && c.navigated && c.formStands() && !working {
		return failure
	}
	return &wait.Pending{What: say.Textf("the confirmation"), Otherwise: failure}
}

// blame tells a refusal, which is the site's doing, from a confirmation that may only have been reworded, which a person can mend.
func (c *confirmation) blame(objections []observed.Text, lacksSign bool) *run.Failure {
	e := c.step.Learned
	if !e.Wrote() && len(c.after.Invalid) > len(c.before.Invalid) {
		return invalidField(c.after)
	}
	if !e.Wrote() && len(objections) > 0 && len(e.Notices) == 0 {
		return run.Fail(run.ValueRejected, "The page says: “%s”", quotation(objections))
	}
	if e.Wrote() && c.isRefusal(objections) {
		return c.failure(run.WriteRefused, say.Textf("The site did not accept it."))
	}
	if !c.judge.atAddress(c.step, c.after.URL) && len(objections) == 0 {
		return c.failure(run.EffectMissing, wrongAddress(c.step, c.after.URL).Otherwise.Fact()).Advise(run.TeachAgain)
	}
	fact := say.Textf("The page says something that it did not when it was taught.")
	if lacksSign {
		fact = say.Textf("Rote waited in vain for the sign that it worked: %s.", c.absent)
	}
	return c.failure(run.EffectMissing, fact).Advise(run.TeachAgain)
}

func (c *confirmation) isRefusal(objections []observed.Text) bool {
	elsewhere := where(objections, func(t observed.Text) bool { return !c.inConfirmationsPlace(t) })
	switch {
	case c.marksInvalid(), slices.ContainsFunc(elsewhere, ofKind(observed.AlertText)):
		return true
	case !c.formStands():
		return false
	case c.navigated && c.signs.FormGoes, c.navigated && !c.judge.atAddress(c.step, c.after.URL):
		return len(c.newlySaid()) > 0
	}
	return len(elsewhere) > 0 && (c.navigated || c.watch.doubted && hasMessage(c.signs.All))
}

// failure adds to a fact all that the page newly says.
func (c *confirmation) failure(reason run.Reason, fact say.Text) *run.Failure {
	failure := run.Fail(reason, "%s", fact)
	if len(c.watch.said) > 0 {
		failure.Addf("It says: “%s”", quotation(c.watch.said))
	}
	return failure
}

// newlySaid returns the page's new words, without the furniture of a page that has much else to show.
func (c change) newlySaid() []observed.Text {
	const mostRead = 200
	first := c.fresh[:min(len(c.fresh), mostRead)]
	said := where(slices.Concat(first, where(c.fresh[len(first):], observed.Text.IsNotice)), func(t observed.Text) bool {
		return hasWords(t.Text) && !isWorking(t) && (t.IsNotice() || t.Kind != observed.ControlText && !c.isRecount(t) && !c.isInput(t.Text))
	})
	prominent := where(said, ofKind(observed.AlertText, observed.NoticeText, observed.BoxText))
	if len(prominent) > 0 && len(said) > 2*observed.FewTexts {
		return prominent
	}
	return said
}

func quotation(texts []observed.Text) string {
	var words []string
	for _, text := range texts {
		if !slices.Contains(words, text.Text) && len(words) < longestQuotation {
			words = append(words, text.Text)
		}
	}
	return clip.Runes(strings.Join(words, " "), longestQuotation)
}

// Unexplained is the failure of a write that the site's answer turned down. The page may say why in a moment: see Judge.NewlySaid.
type Unexplained struct{ *run.Failure }

// NewlySaid returns all that a page says which it did not before a step, cut to a few hundred characters.
func (j Judge) NewlySaid(step *observed.Step, page observed.Snapshot) string {
	return quotation(j.changeOf(step, page, observed.Activity{}).newlySaid())
}

func invalidField(page observed.Snapshot) *run.Failure {
	field := page.Invalid[0]
	if field.Empty {
		return run.Fail(run.WriteNotSent, "The form was not sent, because it needs “%s”, which no step fills.", field.Name).Advise("Teach the task again with that field.")
	}
	return run.Fail(run.ValueRejected, "The form was not sent, because it rejects the value in “%s”. %s", field.Name, field.Message)
}
