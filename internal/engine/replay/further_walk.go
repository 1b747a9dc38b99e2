package replay

import (
	"context"

	"rote/internal/engine/listing"
	"rote/internal/engine/observed"
)

// bothWays looks onward, and then through the pages before the first one. It reports whether it reached both ends of the list.
func (s *sweep) bothWays(ctx context.Context) (ended bool, err error) {
	s.search.Loaded()
	if ended, err = s.walk(ctx); err != nil || !s.hasFormer {
		return ended, err
	}
	if !s.search.WantsPage() {
		return false, nil
	}
	if err := s.goTo(ctx, 0); err != nil {
		return false, err
	}
	if err := s.face(ctx, true); err != nil {
		return false, s.lostWay(err)
	}
	began, err := s.walk(ctx)
	return ended && began, err
}

// walk looks at page after page in the direction that the sweep faces, and reports whether it came to the list's end.
func (s *sweep) walk(ctx context.Context) (ended bool, err error) {
	var pages listing.Pages
	s.window = nil
	for {
		whole, err := s.lookThrough(ctx)
		if err != nil || !s.search.WantsRows() {
			return false, err
		}
		pages.Add(listing.Of(whole, false))
		if mayGoOn, err := s.mayGoOn(ctx); !mayGoOn {
			hasPages := s.list.options.Pager != ""
			return hasPages && whole.Sequel == nil, err
		}
		next, err := s.advance(ctx, whole, &pages)
		if err != nil || next.reading == nil {
			return next.ended, err
		}
		s.view = *next.reading
		s.search.Loaded()
	}
}

// advance brings up the rows that follow a page. It presses only a control that surely pages, where a read would also try one that may be something else.
func (s *sweep) advance(ctx context.Context, whole observed.Reading, pages *listing.Pages) (turn, error) {
	if !whole.GoesOnSurely() || whole.Sequel.Handle == 0 {
		return s.scrollOn(ctx, whole, pages)
	}
	next, err := s.press(ctx, whole.Sequel)
	if err != nil || next.reading == nil {
		return next, err
	}
	s.window = nil
	change := pages.Compare(listing.Of(*next.reading, false))
	if change != listing.Grown {
		s.turned()
	}
	isOtherList := !s.first.SameTitles(*next.reading)
	if change == listing.Repeated || isOtherList { // the pager has started over, or led to another record's list
		s.view = *next.reading
		return turn{ended: true}, nil
	}
	return next, nil
}

func (s *sweep) scrollOn(ctx context.Context, whole observed.Reading, pages *listing.Pages) (turn, error) {
	if s.list.options.Backward {
		return turn{ended: true}, nil
	}
	next, err := s.list.scrollToEnd(ctx, s.view)
	next.ended = next.ended && whole.Sequel == nil
	if next.reading != nil && s.window == nil && pages.Compare(listing.Of(*next.reading, false)) != listing.Grown {
		return turn{}, s.list.stuck() // scrolling has replaced the rows, so any number may have gone by unseen
	}
	return next, err
}

// lookThrough looks at all of the present page, and returns it whole. In a list that grows as it is scrolled, it goes on where it stopped.
func (s *sweep) lookThrough(ctx context.Context) (observed.Reading, error) {
	if !s.view.PartlyDrawn {
		return s.view, s.tally(ctx, len(s.view.Lines))
	}
	if s.window == nil {
		s.window = listing.NewWindow(s.view)
	}
	err := s.list.scrollWindow(ctx, s.window, func() (bool, error) {
		err := s.tally(ctx, s.window.Len())
		return s.search.WantsRows(), err
	})
	if err != nil {
		return s.view, err
	}
	whole := s.window.Whole()
	s.view, err = s.list.readElement(ctx)
	s.view.Sequel = whole.Sequel // the room that stands for the rows above is no sign of more
	return whole, err
}

func (s *sweep) tally(ctx context.Context, rows int) error {
	meant, err := s.list.a.el.RowsMeant(ctx, s.list.options, s.target)
	s.search.Saw(s.at, rows, meant, s.view.Extent)
	return err
}

// mayGoOn reports whether to ask for more rows. The row's own page is left only if there is a way back to it.
func (s *sweep) mayGoOn(ctx context.Context) (bool, error) {
	if !s.search.WantsPage() {
		return false, nil
	}
	if s.search.Found == nil || s.at == 0 || s.mayLoad(s.search.Found.Page) {
		return true, nil
	}
	back, err := s.readFacing(ctx, !s.list.options.Backward)
	return back.GoesOnSurely(), err
}
