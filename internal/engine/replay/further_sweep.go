package replay

import (
	"context"
	"errors"
	"slices"
	"strings"

	"rote/internal/engine/browser"
	"rote/internal/engine/listing"
	"rote/internal/engine/observed"
	"rote/internal/engine/subject"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// sweep is one look through a list for a step's row. It moves through the list as a read of all its pages does.
// It goes on past the row to see that there is no second one, and then comes back to it.
type sweep struct {
	*further
	// step is the one whose row is missing, and target is its target with this run's values.
	step   *attempt
	target *skill.Target
	// list stands for a read of the list. view is what that list shows now, and first what it showed when the sweep began.
	list        *readStep
	view, first observed.Reading
	began       observed.Moment
	// window has the rows of the present page, if that draws only those in view.
	window *listing.Window
	// at is the present page, counted from the one where the sweep began, and addresses has the tab's for each.
	at        int
	addresses map[int]string
	// hasFormer is set if the sweep began after the list's first page, and loadsDocuments once a turn has loaded a new document.
	hasFormer, loadsDocuments bool
	search                    listing.Search
}

func (f *further) newSweep(a *attempt) *sweep {
	s := &sweep{further: f, step: a, target: f.values.FillTarget(a.Template.Target), addresses: map[int]string{0: f.page.URL()}}
	reading := skill.Step{Action: skill.Read, Target: &skill.Target{Role: "listbox"}, WaitMS: a.Template.WaitMS}
	s.list = &readStep{reader: f.reader, a: &attempt{Step: observed.Step{Index: a.Index, Template: reading, Values: a.Values}}, options: browser.ReadOptions{All: true}}
	a.further.list, a.further.namesNoRow = browser.List{}, false
	s.list.find = s.findList
	return s
}

func (s *sweep) findList(ctx context.Context) (*browser.Element, error) {
	known := &s.step.further.list
	list, err := s.page.Finder.ListFor(ctx, s.target, s.patternOf(s.step), known.Place)
	if err == nil && known.Place == nil {
		*known = list
	}
	return list.Element, err
}

// begin reads the list as it stands, and reports whether it lacks the row and may have rows that it does not show.
func (s *sweep) begin(ctx context.Context) (promising bool, err error) {
	if s.view, err = s.list.lookAgain(ctx); err != nil || !s.view.HasRows() || s.view.IsEmptyList() || s.view.Busy {
		return false, ignoreTooLarge(err)
	}
	s.list.options.Item = s.view.Item
	if meant, err := s.list.a.el.RowsMeant(ctx, s.list.options, s.target); err != nil || len(meant) > 0 {
		return false, err
	}
	s.step.further.namesNoRow = s.step.further.list.Alike && s.lacksValue()
	former, err := s.readFacing(ctx, true)
	s.hasFormer = former.Sequel != nil
	if s.view.PartlyDrawn || s.view.GoesOnSurely() || s.hasFormer {
		return err == nil, err
	}
	// An endless list gives no sign of more until it is scrolled, which is worth one try.
	endInView := s.view.Extent.Bottom <= s.view.Extent.Scrolled+s.view.Extent.View/2
	untried := s.step.further.tried.Add(listing.Of(s.view, false)) != listing.Same
	return err == nil && untried && (!endInView || s.view.AwaitsMore), err
}

// lacksValue reports whether one of the values that find the step's target is missing from the list's drawn rows.
func (s *sweep) lacksValue() bool {
	return slices.ContainsFunc(subject.FoundByValue(s.step.Template.Target), func(slot int) bool {
		template := skill.SlotTemplate(slot)
		return listing.Lacks(s.view, keyColumnOf(s.step.Template.Target, template), s.values.Fill(template))
	})
}

// keyColumnOf returns the column in which a target's row has a slot's value, or "".
func keyColumnOf(target *skill.Target, slot string) string {
	for _, scope := range target.Within {
		for _, key := range scope.Keys {
			if strings.Contains(key.Text, slot) {
				return key.Column
			}
		}
	}
	return ""
}

func ignoreTooLarge(err error) error {
	if failure := run.AsFailure(err); failure != nil && failure.Reason == run.TooLarge {
		return nil
	}
	return err
}

// readFacing reads the list with the control that leads one way as its sequel.
func (s *sweep) readFacing(ctx context.Context, backward bool) (observed.Reading, error) {
	options := s.list.options
	options.Backward = backward
	return s.list.a.el.Read(ctx, options)
}

// run sweeps the list. It leaves the page at the row, or else where it was, and reports whether it found the row.
func (s *sweep) run(ctx context.Context) (found bool, err error) {
	s.list.holdWrites(s.view)
	defer s.ledger.passOver()
	s.first, s.began = s.view, s.page.Monitor.Now()
	start, looked := s.first, &s.step.further
	ended, err := s.bothWays(ctx)
	if err != nil && run.AsFailure(err) == nil && !errors.Is(err, browser.ErrStale) {
		return false, err
	}
	looked.search, looked.ended, looked.obstacle = s.search, ended, run.AsFailure(err)
	looked.swept = start.PartlyDrawn || start.GoesOnSurely() || s.hasFormer || s.search.Rows() > len(start.Lines) || err != nil
	if s.search.Twin {
		return false, run.Fail(run.ValueAmbiguous, "More than one row of the list matches %s, so Rote chose none.", s.step.Target()).Advise("Use a value that names only one.")
	}
	if s.search.Found == nil {
		_ = s.returnTo(ctx, 0, start.Extent.Scrolled) // the row may yet come there, and the step fails if it does not
		return false, ctx.Err()
	}
	if err := s.returnToRow(ctx, *s.search.Found); err != nil {
		return false, s.list.unsteady(err)
	}
	s.arrived()
	return true, s.checkEarlierRows(ctx)
}

// arrived tells the rest of the run that the page now shows another part of its list.
func (s *sweep) arrived() {
	looked := &s.step.further
	looked.namesNoRow = false
	if looked.ended || !s.search.WantsPage() {
		place := observed.ListPlace{Kind: looked.list.Place.Kind, Index: looked.list.Place.Index}
		s.step.edges.swept = true
		s.twins.swept = &sweptList{address: s.page.URL(), place: place, slots: subject.FoundByValue(s.step.Template.Target), step: s.step.Index}
	}
	s.noteTurn()
	s.log.Add(s.step.event(run.EventHeal, "further", "Step %d looked through %s to find %s.", s.step.Index+1, s.search.Words(), s.step.Target()))
}
