package replay

import (
	"context"

	"rote/internal/engine/observed"
	"rote/internal/model/run"
)

// press turns the list by one of its controls.
func (s *sweep) press(ctx context.Context, sequel *observed.Sequel) (turn, error) {
	since := s.page.Monitor.Now()
	next, err := s.list.press(ctx, s.view, sequel)
	s.loadsDocuments = s.loadsDocuments || s.page.Monitor.Since(since, nil).Navigated
	return next, err
}

// turned notes that the list shows the next page in the direction that the sweep faces.
func (s *sweep) turned() {
	if s.list.options.Backward {
		s.at--
	} else {
		s.at++
	}
	s.addresses[s.at] = s.page.URL()
}

// face makes the list's sequel the control that leads one way.
func (s *sweep) face(ctx context.Context, backward bool) (err error) {
	if s.list.options.Backward != backward {
		s.list.options.Backward, s.list.options.Pager = backward, ""
	}
	s.view, err = s.list.lookAgain(ctx)
	return err
}

// mayLoad reports whether a page of the list has an address of its own, from which it was loaded as a document.
func (s *sweep) mayLoad(page int) bool {
	address := s.addresses[page]
	for other, theirs := range s.addresses {
		if other != page && theirs == address {
			return false
		}
	}
	return s.loadsDocuments && s.twins.mayLoadAgain(address)
}

// returnTo shows a page that the sweep has seen, scrolled to some pixels from its top.
func (s *sweep) returnTo(ctx context.Context, page int, top float64) error {
	if err := s.goTo(ctx, page); err != nil {
		return err
	}
	return s.list.a.el.ScrollList(ctx, s.list.options, top)
}

// goTo shows a page that the sweep has seen, by its address or else by the list's controls.
func (s *sweep) goTo(ctx context.Context, page int) error {
	if page != s.at && s.mayLoad(page) {
		return s.load(ctx, page)
	}
	for page != s.at {
		if err := s.face(ctx, page < s.at); err != nil {
			return s.lostWay(err)
		}
		if !s.view.GoesOnSurely() || s.view.Sequel.Handle == 0 {
			return s.lostWay(nil)
		}
		if next, err := s.press(ctx, s.view.Sequel); err != nil || next.reading == nil {
			return s.lostWay(err)
		}
		s.turned()
	}
	return nil
}

func (s *sweep) load(ctx context.Context, page int) error {
	c := s.list.causeNow()
	s.pageGuard.expect(true)
	if err := ignoreStale(s.page.Navigate(ctx, s.addresses[page])); err != nil {
		return err
	}
	next, err := s.list.awaitRows(ctx, s.view, c, true)
	if err != nil || next.reading == nil {
		return s.lostWay(err)
	}
	s.at, s.view = page, *next.reading
	return nil
}

func (s *sweep) lostWay(err error) error {
	if err = ignoreMiss(err); err != nil {
		return err
	}
	return run.Fail(run.TargetUnstable, "The list could not be turned back to the page of %s.", s.step.Target()).Advise("Teach the task with a step that searches for the value first.")
}

// noteTurn lets later writes name the page that the tab has gone to from an address.
func (f *further) noteTurn(from string) {
	_ = observed.Turn{From: from, To: f.page.URL()}
}
