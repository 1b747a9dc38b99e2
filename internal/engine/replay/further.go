package replay

import (
	"context"
	"slices"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/listing"
	"rote/internal/engine/subject"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// further looks for a replayed step's target where the page does not show it: further on in its list, or behind a menu or a fold.
// Nobody taught what it presses, so the page guard holds every write meanwhile.
type further struct {
	*reader
	trail  *trail
	fields *fields
}

// lookedFurther is how far one step has looked.
type lookedFurther struct {
	// list is the one in which the target's row would be. Its place is nil if the page has none.
	list browser.List
	// namesNoRow is set if that list is as it was taught, and the step's value is not among its rows.
	namesNoRow bool
	// tried has the list as it stood when it last gave no more rows, and swept is set once it has given some.
	tried listing.Pages
	swept bool
	// search is the tally of that sweep. ended is set if it reached both ends of the list, and obstacle is why it broke off, if it did.
	search   listing.Search
	ended    bool
	obstacle *run.Failure
	// unfolded is set once the step has tried the controls that may hide its target.
	unfolded bool
}

func newFurther(s *Session) *further {
	return &further{reader: s.reader, trail: s.trail, fields: s.fields}
}

// mayLook reports whether a step's target is missing in a way that looking further could mend.
// The page first gets the time that it took to settle in teaching, since it may be about to narrow its list or to open a menu.
func mayLook(a *attempt, search *search, miss *browser.Miss, last bool) bool {
	if !a.fixes.replayed || !a.Template.Target.Described() || a.input.sent || search.standIn != nil || miss.Count > 0 {
		return false
	}
	if a.Learned != nil && a.Learned.Popup {
		return false
	}
	return last || a.previous == nil || time.Since(search.began) >= wait.Idle+time.Duration(a.previous.SettlesMS)*time.Millisecond
}

// look returns an errand that may bring a step's target into sight, or nil if there is nowhere left to look.
func (f *further) look(ctx context.Context, a *attempt, last bool) error {
	if err := f.inList(ctx, a); err != nil {
		return err
	}
	return f.behindFold(ctx, a, last)
}

// inList returns an errand that looks through the rest of a list for the row that a step's value names. It returns nil if there is no such rest.
func (f *further) inList(ctx context.Context, a *attempt) error {
	if a.further.swept || len(subject.FoundByValue(a.Template.Target)) == 0 {
		return nil
	}
	s := f.newSweep(a)
	if promising, err := s.begin(ctx); !promising {
		return ignoreMiss(err)
	}
	return errand(s.run)
}

// patternOf returns a step's target with a placeholder for each of the task's values.
func (f *further) patternOf(a *attempt) *skill.Target {
	values := *f.values
	values.Slots = slices.Repeat([]string{browser.AnyValue}, len(values.Slots))
	return values.FillTarget(a.Template.Target)
}

// await reports whether something holds before the page has been idle for a time, or the step's time is over.
func (f *further) await(ctx context.Context, a *attempt, idleFor time.Duration, holds func(context.Context) (bool, error)) (held bool, err error) {
	idle := idleClock{since: time.Now()}
	err = f.waiter.until(ctx, a, func(ctx context.Context, last bool) (err error) {
		if f.waiter.loading() {
			idle.reset()
		}
		late := idle.lasted() > idleFor // before the look, so that a slow one is not the last
		if held, err = holds(ctx); held || err != nil || last || late {
			return err
		}
		return wait.Briefly("%s to appear", a.Target())
	})
	return held, err
}

// howFar adds to a failure how much of its list a step has looked through.
func (l *lookedFurther) howFar(failure *run.Failure) {
	switch {
	case !l.swept:
	case l.obstacle != nil:
		failure.Addf("It looked through %s, and could not bring up more. %s", l.search.Words(), l.obstacle.Fact())
	case l.ended:
		failure.Addf("It looked through the whole list: %s.", l.search.Words())
	case l.search.WantsPage():
		failure.Addf("It looked through %s, and the list may have more.", l.search.Words())
	default:
		failure.Addf("It looked through %s, and stops at %d pages or %d rows.", l.search.Words(), listing.SearchPages, listing.SearchRows)
	}
}
