package evidence

import (
	"slices"
	"time"

	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

const (
	// undoTime is how long a page gets to take back what it has shown, after an answer that was unlike the taught one.
	undoTime = 2500 * time.Millisecond
	// objectionTime is how long untaught words must stand on an idle page to be its verdict, and not a passing remark.
	objectionTime = time.Second
)

// CheckPage checks what the page shows after a learned step. Where the step needed a confirmation and has it, the result is
// its effect with this run's address in place of one that has changed harmlessly.
func (j Judge) CheckPage(step *observed.Step, seen *Observation) (*skill.Effect, error) {
	if err := j.awaitRefill(step, seen); err != nil {
		return nil, err
	}
	e := step.Learned
	decisive := !e.Popup && (step.MustWrite() || step.SubmitsLast())
	awaitsChange := e.Changes && (step.Has(skill.Submits) || step.NextHas(skill.Outputs)) && !step.Has(skill.TakesAddress)
	switch {
	case seen.Held != nil && seen.HeldIsSuspect && !e.Wrote():
		return nil, seen.Held
	case !decisive && !awaitsChange && e.Address == nil && e.Toggles == "":
		return nil, nil
	case seen.Page == nil:
		return nil, NeedsPage
	case !seen.Page.Ready:
		return nil, wait.ForLoad()
	case seen.Page.Password && !e.GuestAfter && !e.Guest:
		return nil, SignedOut(j.SignedIn)
	case e.Toggles != "" && seen.Element == nil:
		return nil, NeedsElement
	case e.Toggles != "" && !seen.Element.Gone && seen.Element.Toggle != e.Toggles:
		return nil, wait.For(say.Textf("%s to switch", step.Target()), run.EffectMissing, "%s did not end up in the state that it did when it was taught.", step.Subject())
	case !decisive:
		return nil, j.checkChange(step, seen, awaitsChange)
	}
	c := &confirmation{signFinder: signFinder{change: j.changeOf(step, *seen.Page, seen.Activity), watch: seen.Watch}, step: step, seen: seen}
	if err := c.check(); err != nil {
		return nil, err
	}
	refreshed := *e
	if e.Address != nil && !j.atAddress(step, seen.Page.URL) {
		refreshed.Address = new(j.Blanker.Path(seen.Page.URL, step.From))
	}
	return &refreshed, nil
}

func (j Judge) atAddress(step *observed.Step, address string) bool {
	taught := step.Learned.Address
	return taught == nil || taught.Matches(j.Blanker.Fold(address), j.Blanker.Fold(step.From))
}

// checkChange checks a step whose failure a later one would notice.
func (j Judge) checkChange(step *observed.Step, seen *Observation, awaitsChange bool) error {
	e, page := step.Learned, *seen.Page
	fresh := observed.FreshTexts(step.Before.Texts, page.Texts)
	if !j.atAddress(step, page.URL) {
		// A page that has moved is still the right one if it shows what it showed.
		left := step.Corrected || !skill.SamePlace(step.From, page.URL)
		if !left || !j.said(e.Shows, fresh) {
			return wrongAddress(step, page.URL)
		}
	}
	textChanged := seen.Activity.Navigated || e.Address != nil || !sameTexts(step.Before.Texts, page.Texts)
	switch {
	case !awaitsChange:
	case step.NextHas(skill.Outputs) && !j.overdue(step, seen) && (!textChanged || slices.ContainsFunc(fresh, isWorking) || j.said(e.Warnings, fresh)):
		return wait.Briefly("the page to show the new value") // it may also be the same as before
	case step.Has(skill.Submits) && !textChanged && page.Mutations == step.Before.Mutations && !seen.Activity.Requested():
		return wait.For(say.Textf("the page to change"), run.EffectMissing, "The step changed nothing on the page, as it did when it was taught.").Advise(run.TeachAgain)
	}
	return nil
}

func wrongAddress(step *observed.Step, address string) *wait.Pending {
	taught := observed.WithoutQuery(step.From)
	if step.Learned.Address != nil {
		taught = step.Learned.Address.Pattern
	}
	return wait.For(say.Textf("the address %s", taught), run.EffectMissing, "The step led to %s, and not to %s as it did when it was taught.",
		observed.WithoutQuery(address), taught).Advise(run.TeachAgain)
}

// confirmation decides, from one look, whether a step that matters has worked. A site that answers 200 may still have refused.
// The step has worked if the page shows every taught sign, and says nothing against it that teaching did not see.
type confirmation struct {
	signFinder
	step *observed.Step
	seen *Observation
	// signs are the taught ones, or those that stand in for them in an effect that has none.
	signs skill.Signs
	// absent is what the page lacks, if anything, in words that complete "The page did not show that …".
	absent say.Text
}

func (c *confirmation) check() error {
	all, err := c.findSigns()
	if err != nil {
		return err
	}
	objections := c.objections()
	switch {
	case c.stillAsksToSignIn():
		return wait.For(say.Textf("the sign-in to be accepted"), run.WriteRefused, "The site still asks to sign in, so it did not accept the credentials.")
	case all == missing || len(objections) > 0:
		return c.unconfirmed(objections, all == missing)
	case !c.isWhereTaught():
		return wrongAddress(c.step, c.after.URL)
	case c.queryObjects():
		return wait.For(say.Textf("the confirmation"), run.WriteRefused, "The site led to %s, which reports another outcome than when it was taught.", skill.CleanURL(c.after.URL))
	}
	c.watch.stood("", c.seen.Elapsed)
	return c.awaitLastWord(all)
}

func (c *confirmation) findSigns() (standing, error) {
	e := c.step.Learned
	if e.Signs == nil {
		return c.findAnyOne()
	}
	c.signs = *e.Signs
	all, absent := c.find(c.signs.All)
	switch {
	case all == missing:
		c.absent = absent.Words(c.step.Values)
	case c.talliesDiffer(c.signs.Tallies):
		all, c.absent = missing, say.Textf("its counts are zero only where they were")
	case c.signs.FormGoes && len(filled(c.before.Fields)) > 0 && c.formStands():
		all, c.absent = missing, say.Textf("the form has closed")
	case !slices.ContainsFunc(c.signs.All, isRequired):
		return c.findWordless()
	}
	return all, nil
}

// findAnyOne checks an effect that has no signs: one that sent no write, or was learned before there were any.
// It has texts of which any one will do, and which may be the taught record's own.
func (c *confirmation) findAnyOne() (standing, error) {
	e := c.step.Learned
	phrases := e.Notices
	if len(phrases) == 0 {
		phrases = e.Shows
	}
	if len(phrases) == 0 {
		return c.findWordless()
	}
	best := missing
	for _, phrase := range phrases {
		sign := skill.Sign{Kind: skill.Says, Text: phrase}
		one := c.findMessage(sign)
		if one != missing && len(c.claimed) > 0 {
			sign.Place = c.claimed[len(c.claimed)-1].Place
			c.signs.All = append(c.signs.All, sign)
		}
		if one == shown {
			c.watch.passed[phrase] = true
		}
		if c.watch.passed[phrase] {
			one, c.confirmed = shown, true
		}
		best = min(best, one)
	}
	c.absent = skill.Sign{Kind: skill.Says, Text: phrases[0]}.Words(c.step.Values)
	hasOtherProof := e.Redirects || len(e.Notices) == 0 && (e.Removes && (e.Address == nil || !c.step.Final()) || c.browserConfirms())
	if best != missing || !hasOtherProof {
		return best, nil
	}
	wordless, err := c.findWordless()
	return max(wordless, stale), err
}

// findWordless checks a step after which teaching found no words to look for.
func (c *confirmation) findWordless() (standing, error) {
	e, element := c.step.Learned, c.seen.Element
	c.absent = say.Textf("it has changed as it did when it was taught")
	switch {
	case e.Redirects || e.Navigates && e.Wrote() || c.browserConfirms():
		return shown, nil
	case e.Removes && element == nil:
		return missing, NeedsElement
	case e.Removes:
		return foundIf(element.Gone || element.Hidden), nil
	case !e.Changes || !sameTexts(c.before.Texts, c.after.Texts):
		return shown, nil
	case e.Wrote():
		return stale, nil
	}
	return missing, nil
}

// browserConfirms reports whether the step has an effect outside the page's text, which has been checked already.
func (c *confirmation) browserConfirms() bool {
	e := c.step.Learned
	alerts := len(e.Dialogs) > 0 && e.Dialogs[len(e.Dialogs)-1].Type == "alert"
	return e.Toggles != "" || e.Downloads || e.ClosesTab || alerts
}

func (c *confirmation) stillAsksToSignIn() bool {
	e := c.step.Learned
	return c.after.Password && e.Guest && !e.GuestAfter && !c.confirmed && (c.navigated || c.judge.overdue(c.step, c.seen))
}

// isWhereTaught reports whether the step led where it did in teaching, or to a page that has moved and still confirms it.
func (c *confirmation) isWhereTaught() bool {
	e := c.step.Learned
	if e.Address == nil {
		return c.samePage || c.confirmed || !e.Wrote() || c.step.Has(skill.TakesAddress) || c.step.Corrected || e.Signs == nil
	}
	movedOn := e.Redirects && !c.samePage && !c.formStands()
	// An application that is still starting may not yet keep its address up to date.
	onlyAddressLags := !e.Navigates && c.samePage && slices.ContainsFunc(c.seen.Activity.Requests, hasCreated)
	return c.judge.atAddress(c.step, c.after.URL) || c.confirmed || c.showsInput() && (movedOn || onlyAddressLags)
}

func hasCreated(r observed.Request) bool {
	return r.Permit == observed.Write && r.Created()
}

// queryObjects reports whether the address says otherwise than it did, on a site that confirms in no other words.
func (c *confirmation) queryObjects() bool {
	if c.step.Learned.Signs == nil || c.confirmed || c.step.Corrected {
		return false
	}
	return c.judge.queryOf(c.step, c.after.URL).against(c.signs.Query).verdict >= differs
}

// awaitLastWord gives a page that shows all its signs the time to take them back, where there is a reason to.
func (c *confirmation) awaitLastWord(all standing) error {
	working := slices.ContainsFunc(c.fresh, isWorking) || c.judge.said(c.signs.Meanwhile, c.fresh)
	switch {
	case working && !c.confirmed && !c.navigated && !c.seen.Last:
		return wait.Briefly("the page to finish")
	case c.watch.doubted && !c.navigated && c.seen.Elapsed < c.watch.doubtedAt+undoTime:
		return wait.ForSite(say.Textf("the page to take in an unusual answer"), run.SiteUnreachable, "The site answered too late for the page to take it in.")
	case all == stale && !c.confirmed && !c.judge.overdue(c.step, c.seen):
		return wait.Briefly("the page to take in the answer")
	}
	return nil
}
