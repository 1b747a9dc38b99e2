package replay

import (
	"context"
	"errors"
	"math"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/listing"
	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// goesOn reports whether a list has rows past those that were read. An endless list gives no sign of it until it is scrolled.
func (s *readStep) goesOn(ctx context.Context, reading observed.Reading) (bool, error) {
	if reading.Sequel != nil {
		return true, nil
	}
	extent := reading.Extent
	endInView := extent.Bottom <= extent.Scrolled+extent.View
	knownToEnd := s.taught.Scrolling == skill.ScrollingEnds || s.paging.wentOn() || s.taught.GoesOn
	if endInView || knownToEnd && !reading.PartlyDrawn {
		return reading.AwaitsMore, nil
	}
	s.page.Tabs.Learn()
	next, err := s.scrollToEnd(ctx, reading)
	if ctx.Err() != nil {
		return false, ctx.Err()
	}
	if next.reading == nil {
		_ = s.a.el.ScrollList(ctx, s.options, extent.Scrolled) // the next step scrolls to its own target anyway
	}
	// A page that failed to load more has still tried to.
	return err != nil || next.reading != nil || next.atWork, ctx.Err()
}

// scrollToEnd brings a list's end into view, and waits for the rows that this loads.
func (s *readStep) scrollToEnd(ctx context.Context, view observed.Reading) (turn, error) {
	if s.options.Pager != "" && !view.GoesOnSurely() { // it has pages, and this is the last
		return turn{ended: true}, nil
	}
	c, extent := s.causeNow(), view.Extent
	s.pageGuard.expect(true)
	// Some pages watch for the list's end, some for the page's own, and none hears of a scroll that moves nothing.
	stops := []float64{extent.Bottom - extent.View - extent.Line, extent.Bottom - extent.View/2, math.MaxInt32}
	for _, top := range stops {
		if err := s.a.el.ScrollList(ctx, s.options, top); err != nil && !errors.Is(err, browser.ErrStale) {
			return turn{}, err
		}
	}
	next, err := s.awaitRows(ctx, view, c, view.GoesOnSurely())
	switch {
	case next.reading != nil:
		s.seen.Scrolling = skill.ScrollingLoads
	case s.seen.Scrolling == "" && err == nil && extent.Bottom > extent.View:
		s.seen.Scrolling = skill.ScrollingEnds
	}
	next.ended = next.reading == nil && !next.atWork && s.pageGuard.heldWrite() == nil
	return next, err
}

// scrollThrough reads a list or a text that draws only what is in view, from its top to its end.
func (s *readStep) scrollThrough(ctx context.Context, first observed.Reading) (observed.Reading, error) {
	window := listing.NewWindow(first)
	if first.Extent.Scrolled <= first.Extent.Top {
		window.Take(first)
	}
	err := s.scrollWindow(ctx, window, func() (bool, error) {
		if window.Len() > listing.MaxRows {
			return false, s.tooLarge()
		}
		return true, nil
	})
	if err != nil {
		return first, err
	}
	if !first.HasRows() {
		_ = s.a.el.ScrollList(ctx, s.options, first.Extent.Scrolled) // the text has been read, wherever the pane now stands
	}
	return window.Whole(), nil
}

// scrollWindow brings view after view into a window, until the list ends or goOn, which is asked after each, says no.
func (s *readStep) scrollWindow(ctx context.Context, window *listing.Window, goOn func() (bool, error)) error {
	s.options.Placed = true
	defer func() { s.options.Placed = false }()
	for {
		c := s.causeNow()
		if err := ignoreStale(s.a.el.ScrollList(ctx, s.options, window.Next())); err != nil {
			return err
		}
		ended, err := s.awaitView(ctx, window, c)
		if err != nil {
			return err
		}
		if more, err := goOn(); ended || !more || err != nil {
			return err
		}
	}
}

// awaitView waits for the rows that a scroll brings into view, and reports whether the list has ended instead.
func (s *readStep) awaitView(ctx context.Context, window *listing.Window, c cause) (ended bool, err error) {
	idle := idleClock{since: time.Now()}
	err = s.waiter.until(ctx, s.a, func(ctx context.Context, last bool) error {
		if err := s.awaitAnswers(c, last); err != nil {
			idle.reset()
			return err
		}
		view, err := s.lookAgain(ctx)
		if ignoreMiss(err) != nil {
			return err
		}
		unfilled := &wait.Pending{What: say.Textf("the page to draw more of %s", s.a.Target()), Otherwise: s.stuck()}
		switch {
		case err != nil || view.Busy || len(view.Lines) == 0:
			return unfilled
		case window.Take(view) > 0:
			return nil
		case window.Done():
			ended = true
			return nil
		case idle.lasted() < 2*wait.Idle:
			return unfilled
		}
		var goesOn bool
		if goesOn, ended = window.SkipLayout(view); goesOn || ended {
			return nil
		}
		return unfilled
	})
	return ended, err
}
