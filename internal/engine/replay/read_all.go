package replay

import (
	"cmp"
	"context"
	"errors"
	"hash/crc32"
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

// maxPages is how often one step turns a page or loads more.
const maxPages = 1000

// turn is what came of asking a list for more.
type turn struct {
	// reading is the list as it now stands. It is nil if no rows came.
	reading *observed.Reading
	// ended is set if the page has shown that there are none.
	ended bool
	// atWork is set if the page still seemed about to draw some when the step's time was over.
	atWork bool
}

// readAll follows a list to its end. No write leaves meanwhile.
func (s *readStep) readAll(ctx context.Context, reading observed.Reading) (readPart, error) {
	s.holdWrites(reading)
	defer s.ledger.passOver()
	var pages listing.Pages
	for range maxPages {
		view := reading
		if reading.PartlyDrawn {
			var err error
			if reading, err = s.scrollThrough(ctx, reading); err != nil {
				return readPart{}, err
			}
			if view, err = s.readElement(ctx); err != nil {
				return readPart{}, s.unsteady(err)
			}
			view.Sequel = reading.Sequel // the room that stands for the rows above is no sign of more
		}
		// A control that leads to a page that has been read may have led back before the end.
		if change := pages.Add(listing.Of(reading, s.a.Template.Links)); change == listing.Repeated || change == listing.Same {
			return readPart{list: pages.Whole(), goesOn: change == listing.Repeated || reading.Sequel != nil}, nil
		}
		if pages.Whole().TooLarge() {
			break
		}
		next, err := s.askForMore(ctx, reading, view)
		if err != nil || next.reading == nil {
			return readPart{list: pages.Whole(), goesOn: !next.ended}, err
		}
		reading = *next.reading
	}
	return readPart{}, s.tooLarge()
}

// holdWrites prepares to move through a list. Until the next step's input, only the queries that filled it may be sent.
func (s *readStep) holdWrites(reading observed.Reading) {
	s.page.Tabs.Learn() // only its timers tell that a page is about to draw more
	s.ledger.accountLate()
	s.pageGuard.raise(s.queriesBehind(reading))
}

// askForMore presses the control that leads on, or scrolls. view is the part of the reading that is drawn.
// A control that may be something else is pressed only once scrolling has brought nothing.
func (s *readStep) askForMore(ctx context.Context, reading, view observed.Reading) (turn, error) {
	sequel := cmp.Or(reading.Sequel, &observed.Sequel{})
	if sequel.Sure && sequel.Handle != 0 {
		return s.press(ctx, view, sequel)
	}
	next, err := s.scrollToEnd(ctx, view)
	switch {
	case err != nil || next.reading != nil:
		return next, err
	case sequel.Handle != 0 && checksum(sequel.Label) != s.taught.NoPager:
		return s.press(ctx, view, sequel)
	case sequel.Sure:
		return next, s.stuck()
	}
	next.ended = next.ended && (reading.Sequel == nil || sequel.Handle != 0)
	return next, nil
}

func checksum(label string) uint32 { return crc32.ChecksumIEEE([]byte(label)) | 1 }

// press presses a sequel's control, and waits for the rows that it brings.
func (s *readStep) press(ctx context.Context, view observed.Reading, sequel *observed.Sequel) (turn, error) {
	from, c := s.page.URL(), s.causeNow()
	c.before = s.waiter.glance(ctx, s.a.el).Texts
	s.pageGuard.expect(sequel.Sure)
	s.pageGuard.expectPost(sequel.Posts)
	if err := s.click(ctx, sequel); err != nil {
		return turn{}, err
	}
	known := s.options.Pager
	s.options.Pager = sequel.Label
	next, err := s.awaitRows(ctx, view, c, sequel.Sure)
	held := s.pageGuard.heldWrite()
	switch {
	case next.reading != nil || ctx.Err() != nil:
		return next, err
	case sequel.Sure && held != nil:
		return turn{}, run.Fail(run.WriteHeld, "To show more of %s, the page would send %s, which may be a write. Rote held it back.", s.a.Target(), held.Words()).
			Advise("Teach the task with a click and a read for each page.")
	case sequel.Sure && sequel.Counted && err == nil:
		return turn{}, s.stuck()
	case sequel.Sure:
		// Many a pager stays enabled on its last page. One that has never turned a page may also be broken.
		return turn{ended: next.ended || known != "" && !next.atWork}, err
	}
	s.options.Pager = known
	unanswered := run.AsFailure(err) != nil && run.AsFailure(err).Reason == run.SiteUnreachable
	if held != nil || next.atWork || unanswered { // it may have been a pager all the same
		return turn{}, ctx.Err()
	}
	s.seen.NoPager = checksum(sequel.Label)
	if !skill.SamePlace(from, s.page.URL()) {
		return turn{ended: true}, s.page.Back(ctx)
	}
	return turn{ended: true}, nil
}

// click gives a sequel's control a real click. It finds the control afresh if the page has redrawn it.
func (s *readStep) click(ctx context.Context, sequel *observed.Sequel) error {
	control := s.a.el.ControlOf(sequel)
	return s.waiter.until(ctx, s.a, func(ctx context.Context, last bool) error {
		if !last && s.waiter.scriptsComing() {
			return wait.Briefly("the page's scripts to load")
		}
		aim, err := control.Aim(ctx, skill.Click)
		if err == nil && aim.State == browser.Ready {
			return s.page.Pointer.Click(ctx, control, aim)
		}
		if again, err := s.lookAgain(ctx); err == nil && again.Sequel != nil && again.Sequel.Label == sequel.Label {
			control = s.a.el.ControlOf(again.Sequel)
		}
		return cmp.Or(err, error(wait.For(say.Textf("the control that shows more"), run.TargetCovered, "The control that shows more of %s could not be pressed.", s.a.Target())))
	})
}

// lookAgain reads the target afresh. It neither heals nor explains a miss.
func (s *readStep) lookAgain(ctx context.Context) (observed.Reading, error) {
	el, err := s.findAgain(ctx)
	if err != nil {
		return observed.Reading{}, err
	}
	s.a.el = el
	return s.readElement(ctx)
}

func (s *readStep) findAgain(ctx context.Context) (*browser.Element, error) {
	switch {
	case s.find != nil:
		return s.find(ctx)
	case s.a.located.pointed != nil:
		return s.a.el, nil
	}
	return s.page.Finder.Find(ctx, s.values.FillTarget(s.a.Template.Target))
}

// rowsWait is one wait for a list to differ from a view of it.
type rowsWait struct {
	*readStep
	cause cause
	view  observed.Reading
	// due is set if the page has said that there are more rows.
	due bool
	// shown has the view, and latest the reading before this one.
	shown, latest listing.Pages
	idle          idleClock
	next          turn
}

// awaitRows waits until a list differs from a view of it and stands still. Where rows are due, it waits for a step's whole time,
// and otherwise until the page has been idle for a moment.
func (s *readStep) awaitRows(ctx context.Context, view observed.Reading, c cause, due bool) (turn, error) {
	w := &rowsWait{readStep: s, cause: c, view: view, due: due, idle: idleClock{since: time.Now()}}
	w.shown.Add(listing.Of(view, false))
	err := s.waiter.until(ctx, s.a, w.look)
	return w.next, err
}

func (w *rowsWait) look(ctx context.Context, last bool) error {
	if err := w.awaitAnswers(w.cause, last); err != nil {
		w.idle.reset()
		return err
	}
	reading, err := w.lookAgain(ctx)
	if ignoreMiss(err) != nil {
		return err
	}
	seen := w.observe(w.cause.at, last)
	if !reading.HasRows() || reading.IsEmptyList() {
		w.next.ended, err = w.awaitNoRows(ctx, reading, w.cause, seen, w.due)
		return err
	}
	list := listing.Of(reading, false)
	steady := w.latest.Add(list) == listing.Same
	timers, uncounted := w.page.Tabs.PendingTimers(ctx, w.cause.at)
	if !steady || uncounted != nil || timers.Short > 0 {
		w.idle.reset()
	}
	if w.shown.Compare(list) == listing.Same {
		return w.awaitChange(reading, last)
	}
	// A pager may be drawn after its rows, so a page that seems to be the last gets a moment more.
	if !last && (!steady || !reading.GoesOnSurely() && w.idle.lasted() < wait.Idle) {
		return cmp.Or(w.page.Screen.NextFrame(ctx), error(wait.Briefly("the rows to stand still")))
	}
	if err := w.checkNextPage(seen, reading); err != nil {
		return err
	}
	w.next = turn{reading: &reading}
	return nil
}

// awaitChange is for a list that is as it was. It returns nil once no rows will come.
func (w *rowsWait) awaitChange(reading observed.Reading, last bool) error {
	// A page that asks its site for nothing may only switch its control off while it works.
	switchedOff := w.view.Sequel != nil && reading.Sequel == nil && len(w.requestsAfter(w.cause)) == 0
	w.next.atWork = reading.AwaitsMore || switchedOff
	mayCome := w.due || w.next.atWork || w.idle.lasted() < 2*wait.Idle
	// A page may report the press by a request that is held, and still bring its rows.
	blocked := w.pageGuard.heldWrite() != nil && w.idle.lasted() >= 2*wait.Idle
	if mayCome && !blocked && !last {
		return wait.Briefly("more rows of %s", w.a.Target())
	}
	if failure := w.failedLoad(w.cause); failure != nil {
		return failure
	}
	return nil
}

// idleClock measures how long a page has done nothing.
type idleClock struct{ since time.Time }

func (c *idleClock) reset()                { c.since = time.Now() }
func (c *idleClock) lasted() time.Duration { return time.Since(c.since) }

// awaitNoRows is for a list that is gone or empty. That is its end only if the page is otherwise as it should be.
func (s *readStep) awaitNoRows(ctx context.Context, reading observed.Reading, c cause, seen *evidence.Observation, due bool) (ended bool, err error) {
	if failure := s.failedLoad(c); failure != nil {
		return false, failure
	}
	if !due && seen.Elapsed > s.waiter.stepTimeout/2 && s.page.Monitor.Since(c.since, nil).Navigated {
		return false, nil // the control led to another page
	}
	if reading.IsEmptyList() && s.checkNextPage(seen, reading) == nil || !reading.HasRows() && s.foundNothing(ctx, c, seen) {
		return true, nil
	}
	return false, wait.For(say.Textf("more rows of %s", s.a.Target()), run.EffectMissing, "The next page of %s does not show the list.", s.a.Target())
}

// checkNextPage holds a later page to the first one's shape and columns, also while the step is being taught.
func (s *readStep) checkNextPage(seen *evidence.Observation, reading observed.Reading) error {
	step := s.a.Step
	step.Learned = cmp.Or(step.Learned, &s.a.Seen)
	return s.judge.CheckReading(&step, seen, reading)
}

func (s *readStep) stuck() *run.Failure {
	return run.Fail(run.EffectMissing, "%s has more than the page has drawn, and Rote could not bring the rest into view.", s.a.Subject())
}

// unsteady turns the loss of a page that was being read into a failure.
func (s *readStep) unsteady(err error) error {
	if errors.Is(err, browser.ErrStale) {
		return run.Fail(run.TargetUnstable, "%s was replaced while it was being read.", s.a.Subject())
	}
	return err
}
