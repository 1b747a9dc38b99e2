package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/evidence"
	"rote/internal/engine/listing"
	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// reader performs the steps that only look at the page.
type reader struct {
	page       *browser.Page
	values     *skill.Values
	judge      *evidence.Judge
	log        eventLog
	history    *history
	waiter     *waiter
	locator    *locator
	signIn     *signIn
	ledger     *ledger
	gatekeeper *gatekeeper
	pageGuard  *pageGuard
	subjects   *subjects
	twins      *twins
}

// readPart is what one read step found.
type readPart struct {
	list listing.List
	// goesOn is set if the list has, or may have, rows past those.
	goesOn bool
}

// readStep is one read step under way.
type readStep struct {
	*reader
	a       *attempt
	options browser.ReadOptions
	paging  paging
	// find finds the list again if no step's target names it.
	find func(context.Context) (*browser.Element, error)
	// taught is what the step learned of its list before, and seen is what this run learns.
	taught, seen skill.Listing
}

func (r *reader) read(ctx context.Context, a *attempt) error {
	learned := cmp.Or(a.Learned, &skill.Effect{})
	step := &readStep{reader: r, a: a, taught: learned.Listing, seen: learned.Listing}
	step.options = browser.ReadOptions{Shape: learned.Reads, Item: learned.Listing.Item, All: a.Template.All, Links: a.Template.Links}
	reading, err := step.awaitValue(ctx)
	if err != nil {
		return err
	}
	if a.learning() && !reading.Gone {
		if err := step.learn(ctx, reading); err != nil {
			return err
		}
	}
	part, err := step.complete(ctx, reading)
	if err != nil {
		return err
	}
	return step.keep(part)
}

// awaitValue reads the target once it shows its value. A search that has found nothing gives an empty list that is Gone.
func (s *readStep) awaitValue(ctx context.Context) (reading observed.Reading, err error) {
	search, fetching := &search{began: time.Now()}, false
	err = s.waiter.until(ctx, s.a, func(ctx context.Context, last bool) (err error) {
		fetching = fetching || s.waiter.loading()
		reading, err = s.look(ctx, search, last)
		if _, waiting := errors.AsType[*wait.Pending](err); err != nil && !waiting {
			return err
		}
		if fetching && !last && !s.waiter.loading() {
			// An answer has only just come, and what was read may be from before the page drew it.
			fetching = false
			return cmp.Or(s.page.Screen.NextFrame(ctx), error(wait.Briefly("the page to show what it fetched")))
		}
		seen := s.observe(search.began, last)
		if s.history.searched(s.a) && s.lacksList(ctx, reading, err) && s.foundNothing(ctx, s.lastInput(), seen) {
			reading = observed.Reading{Gone: true, Table: true}
			return s.checkNothing(ctx, seen, reading)
		}
		if err != nil {
			return err
		}
		return s.check(ctx, seen, reading)
	})
	return reading, err
}

func (s *readStep) look(ctx context.Context, search *search, last bool) (observed.Reading, error) {
	if err := s.locator.locate(ctx, s.a, search, last); err != nil {
		return observed.Reading{}, err
	}
	if err := s.twins.check(ctx, s.a, last); err != nil {
		return observed.Reading{}, err
	}
	if err := s.subjects.survey(ctx, s.a); err != nil {
		return observed.Reading{}, err
	}
	s.paging = s.history.pagingBefore(s.a.Template, *s.values) // a new step's target has only now been described
	if s.taught.Exhausted || s.paging.wentOn() {
		s.options.Pager = s.paging.label
	}
	return s.readElement(ctx)
}

func (s *readStep) readElement(ctx context.Context) (observed.Reading, error) {
	reading, err := s.a.el.Read(ctx, s.options)
	if reading.TooLarge {
		return reading, s.tooLarge()
	}
	if err != nil || s.a.Template.Part == "" {
		return reading, err
	}
	return s.partOf(reading)
}

// partOf returns the part of a text that the step reads.
func (s *readStep) partOf(reading observed.Reading) (observed.Reading, error) {
	excerpt := s.values.Fill(s.a.Template.Part)
	part, found := skill.Excerpt(excerpt, reading.Text)
	if !found {
		return reading, wait.For(say.Textf("%s to say “%s”", s.a.Target(), excerpt), run.EffectMissing, "%s does not say “%s” in exactly one way.", s.a.Subject(), excerpt).Advise(run.TeachAgain)
	}
	return observed.Reading{Text: part, Busy: reading.Busy, CutShort: reading.CutShort}, nil
}

func (s *readStep) check(ctx context.Context, seen *evidence.Observation, reading observed.Reading) error {
	if err := s.judge.CheckReading(&s.a.Step, seen, reading); err != nil {
		return err
	}
	if s.taught.Exhausted && reading.GoesOnSurely() && !s.a.Template.All {
		return wait.For(say.Textf("the list's last page"), run.EffectMissing, "%s goes on past the page where it ended when the task was taught.", s.a.Subject()).
			Advise("Have the step read all pages.")
	}
	if err := s.checkRenewed(ctx, reading); err != nil {
		return err
	}
	return s.subjects.check(ctx, s.a, &reading, seen.Last)
}

// checkRenewed makes sure that a value is not the former one, where the page names no subject by which to tell.
func (s *readStep) checkRenewed(ctx context.Context, reading observed.Reading) error {
	_, previous := s.gatekeeper.stateAndStep()
	if !s.history.searched(s.a) || !s.a.Learned.Renewed || previous == nil || previous.Learned == nil {
		return nil
	}
	about := s.a.Learned.Subject
	if about != nil && len(about.Places)+len(about.Narrowed) > 0 || !evidence.MayBeStale(previous.Before.Texts, reading) {
		return nil
	}
	return s.judge.CheckRenewed(&s.a.Step, &previous.Step, s.searchAfter(ctx, s.lastInput()), reading)
}

// checkNothing holds a search that found nothing to the filters of the taught one.
func (s *readStep) checkNothing(ctx context.Context, seen *evidence.Observation, nothing observed.Reading) error {
	s.a.el = nil
	if err := cmp.Or(evidence.CheckBlank(&s.a.Step, seen, nothing), s.subjects.survey(ctx, s.a)); err != nil {
		return err
	}
	return s.subjects.check(ctx, s.a, &nothing, seen.Last)
}

func (s *readStep) observe(began time.Time, last bool) *evidence.Observation {
	return &evidence.Observation{Activity: s.page.Monitor.SinceLoad(), URL: s.page.URL(), Elapsed: time.Since(began), Last: last, Loading: s.waiter.loading()}
}

// lacksList reports whether a look found no list where teaching did, and not several either.
func (s *readStep) lacksList(ctx context.Context, reading observed.Reading, err error) bool {
	if s.options.Shape != skill.ShapeRows || reading.HasRows() {
		return false
	}
	if err == nil {
		return true
	}
	_, err = s.page.Finder.Find(ctx, s.values.FillTarget(s.a.Template.Target))
	miss, missed := errors.AsType[*browser.Miss](err)
	return missed && miss.Count == 0 && !miss.Loading
}

// cause is what was done to the page last, and how the page stood before.
type cause struct {
	before []observed.Text
	since  observed.Moment
	at     time.Time
}

func (s *readStep) causeNow() cause { return cause{since: s.page.Monitor.Now(), at: time.Now()} }

func (s *readStep) lastInput() cause {
	if _, previous := s.gatekeeper.stateAndStep(); previous != nil {
		return cause{before: previous.Before.Texts, since: previous.input.since}
	}
	return cause{}
}

func (s *readStep) searchAfter(ctx context.Context, c cause) evidence.Search {
	return evidence.Search{Before: c.before, After: s.waiter.glance(ctx, s.a.el), Activity: s.page.Monitor.Since(c.since, nil)}
}

func (s *readStep) foundNothing(ctx context.Context, c cause, seen *evidence.Observation) bool {
	if seen.Elapsed < wait.Idle || seen.Loading {
		return false
	}
	s.page.Monitor.ReadAnswers(ctx, c.since)
	search := s.searchAfter(ctx, c)
	signedOut := search.After.Password && s.a.Learned != nil && !s.a.Learned.Guest
	return !signedOut && s.judge.FoundNothing(s.seen.Beside, search, seen)
}

// learn notes what a replay must find here.
func (s *readStep) learn(ctx context.Context, reading observed.Reading) error {
	search, e := s.searchAfter(ctx, s.lastInput()), &s.a.Seen
	if s.a.Learned != nil { // its columns and its shape have just been checked, and stay
		e = new(*s.a.Learned)
		s.a.outcome.refreshed = e
	} else {
		e.Reads, e.Guest = evidence.ShapeOf(reading), search.After.Guest
		for _, column := range reading.Columns {
			e.Columns = append(e.Columns, s.judge.Blanker.Phrase(column))
		}
	}
	e.Renewed = e.Renewed || search.Renewed(reading)
	e.Loads = s.judge.LoadsBeforeReading(s.observe(time.Now(), false))
	if !reading.HasRows() && !reading.Repeats {
		return nil
	}
	s.options.Shape, s.options.Item, s.seen.Item, s.seen.GoesOn = e.Reads, reading.Item, reading.Item, reading.Sequel != nil
	s.seen.Beside = s.judge.CountBeside(search, reading)
	if s.a.Template.All || !s.paging.paged(s.a.Template, listing.Of(reading, false), search.Before) {
		return nil
	}
	options := s.options
	options.Pager = s.paging.label
	again, err := s.a.el.Read(ctx, options)
	s.seen.Exhausted = s.taught.Exhausted || err == nil && !again.GoesOnSurely()
	return ctx.Err()
}

// complete reads what the page has not drawn, as far as the step asks for it.
func (s *readStep) complete(ctx context.Context, reading observed.Reading) (part readPart, err error) {
	switch {
	case reading.Gone:
	case reading.HasRows() && s.a.Template.All:
		return s.readAll(ctx, reading)
	case reading.HasRows():
		part.goesOn, err = s.goesOn(ctx, reading)
	case reading.PartlyDrawn:
		reading, err = s.scrollThrough(ctx, reading)
	default:
		part.goesOn = reading.Sequel != nil
	}
	part.list = listing.Of(reading, s.a.Template.Links)
	return part, err
}

// keep gives a part to the step, which takes it into the history.
func (s *readStep) keep(part readPart) error {
	a := s.a
	whole := outputsOf(append(s.history.reads(), &taken{step: a.Template, read: &part}))[a.Template.As]
	if whole.list.TooLarge() {
		return s.tooLarge()
	}
	if a.Learned == nil || a.outcome.refreshed != nil {
		cmp.Or(a.outcome.refreshed, &a.Seen).Listing = s.seen
	}
	words := summary(whole.list.Output())
	if part.goesOn {
		words = words.Addf(", and the list goes on")
	}
	a.outcome.read, a.outcome.report = &part, []string{fmt.Sprintf("%s is now %s", a.Template.As, words)}
	s.log.Add(a.event(run.EventSlot, a.Template.As, "%s", words))
	return nil
}

func (s *readStep) tooLarge() *run.Failure {
	return run.Fail(run.TooLarge, "%s holds more than a run can read (10,000 rows, %d pages or %d MB).", s.a.Subject(), maxPages, listing.MaxBytes>>20)
}

func summary(output run.Output) say.Text {
	switch {
	case output.Items != nil:
		return say.Textf("a list of %d", len(output.Items))
	case output.Columns != nil:
		return say.Textf("a table of %d rows (%s)", len(output.Rows), strings.Join(output.Columns, ", "))
	}
	const longest = 2000
	if len(output.Text) > longest {
		return say.Textf("a text of %d characters", len([]rune(output.Text)))
	}
	return say.Textf("“%s”", output.Text)
}
