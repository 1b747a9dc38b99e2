package replay

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"rote/internal/engine/listing"
	"rote/internal/engine/observed"
	"rote/internal/engine/subject"
	"rote/internal/engine/wait"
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

// returnToRow shows the row that was found. A page that guesses the heights of its rows may draw others at that place, and is then scrolled through again.
func (s *sweep) returnToRow(ctx context.Context, row listing.Spot) error {
	if err := s.returnTo(ctx, row.Page, row.Top-s.view.Extent.View/2); err != nil || !s.view.PartlyDrawn {
		return err
	}
	isMissing := func() (bool, error) {
		meant, err := s.list.a.el.RowsMeant(ctx, s.list.options, s.target)
		return len(meant) == 0, err
	}
	drawn, err := s.await(ctx, s.list.a, 2*wait.Idle, func(context.Context) (bool, error) {
		missing, err := isMissing()
		return !missing, err
	})
	if drawn || err != nil {
		return err
	}
	return s.list.scrollWindow(ctx, listing.NewWindow(s.view), isMissing)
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

// checkEarlierRows fails a step that has left behind a row in which an earlier step set a field for the coming write.
// That field can no longer be checked. The values are to blame for lying so far apart, and the skill is not.
func (s *sweep) checkEarlierRows(ctx context.Context) error {
	for _, e := range s.fields.entered {
		if !e.effect.Kept || len(subject.FoundByValue(e.step.Target)) == 0 {
			continue
		}
		if _, err := s.page.Finder.Find(ctx, s.values.FillTarget(e.step.Target)); err != nil {
			failure := run.Fail(run.ValueNotOnPage, "%s is in another part of the list than %s, and one write needs both.", s.step.Subject(), e.by.Target())
			return cmp.Or(ctx.Err(), error(failure.Advise("Use values that the list shows together.")))
		}
	}
	return nil
}

// noteTurn lets later writes name the page that the sweep has gone to.
func (s *sweep) noteTurn() {
	turn := observed.Turn{From: s.addresses[0], To: s.page.URL(), Pages: s.at, Rows: len(s.first.Lines)}
	for _, r := range s.page.Monitor.Since(s.began, nil).Requests {
		for _, field := range r.Body {
			if _, err := strconv.Atoi(field.Value); err == nil && !r.Held {
				turn.Counters = append(turn.Counters, field.Name)
			}
		}
	}
	s.trail.scene.Turns = append(slices.Clip(s.trail.scene.Turns), turn)
}
