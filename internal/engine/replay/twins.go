package replay

import (
	"cmp"
	"context"
	"slices"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/observed"
	"rote/internal/engine/subject"
	"rote/internal/engine/wait"
	"rote/internal/model/skill"
)

// neighbourWait is the time that a page aside gets to show a list, and again to turn its page.
const neighbourWait = 5 * time.Second

// twins looks past the edge of a list's page for a second row that a step's value names. It does so in another tab, so the run's page stays as it is.
type twins struct {
	page   *browser.Page
	values *skill.Values
	waiter *waiter

	// cleared is the list whose edges were last found to have no twin, for the slots in clearedFor.
	cleared    observed.ListEdges
	clearedFor []int
	// swept is the list in which a step last looked further, past its row too. It is nil if none has.
	swept *sweptList
}

// sweptList is a list that had only one row for some slots.
type sweptList struct {
	address string
	place   observed.ListPlace
	slots   []int
	// step is the latest one that used that row.
	step int
}

// covers reports whether a step uses the row that was swept for, with no write since that could have made a twin.
func (s *sweptList) covers(a *attempt, own observed.ListEdges, slots []int) bool {
	if s == nil || s.address != own.Address || s.place != own.Place || !slices.Equal(s.slots, slots) {
		return false
	}
	return a.Index == s.step || a.Index == s.step+1 && !a.previous.Wrote()
}

// edges is what twins knows of one step.
type edges struct {
	checked bool
	// swept is set if the step has looked through the list beyond its row already.
	swept bool
	// scrolledAt is when the target's row was scrolled to, so that the rows beyond it would be drawn.
	scrolledAt time.Time
}

// check fails a replayed step whose target was found by a value, if the next or former page has a match too.
func (t *twins) check(ctx context.Context, a *attempt, last bool) error {
	slots := subject.FoundByValue(a.Template.Target)
	if a.edges.checked || !a.fixes.replayed || len(slots) == 0 || !a.Template.Target.Described() || a.Has(skill.OnlyMoves) {
		return nil
	}
	var values []string
	for _, slot := range slots {
		values = append(values, t.values.Fill(skill.SlotTemplate(slot)))
	}
	own, err := a.el.ListEdges(ctx, values)
	if err != nil {
		return err
	}
	if t.swept.covers(a, own, slots) {
		a.edges.swept, t.swept.step = true, a.Index
	}
	if own.Scrolled && !last && !a.edges.swept {
		a.edges.scrolledAt = cmp.Or(a.edges.scrolledAt, time.Now())
		if time.Since(a.edges.scrolledAt) < wait.Idle || t.waiter.loading() {
			return wait.Briefly("the rows beyond %s to be drawn", a.Target())
		}
	}
	cleared := own.Address == t.cleared.Address && slices.Equal(own.Rows, t.cleared.Rows) && slices.Equal(slots, t.clearedFor)
	if !cleared && !a.edges.swept {
		for _, side := range own.Sides {
			if failure := subject.CheckNeighbour(own, t.neighbour(ctx, a, own, side), a.Target()); failure != nil {
				return cmp.Or(ctx.Err(), error(failure))
			}
		}
	}
	a.edges.checked, t.cleared, t.clearedFor = true, own, slots
	return nil
}

// neighbour returns the list's page on one side, or nil if it cannot be looked at.
func (t *twins) neighbour(ctx context.Context, a *attempt, own observed.ListEdges, side observed.ListSide) (found *observed.ListPage) {
	if side.Address == "" && !t.mayLoadAgain(own.Address) {
		return nil
	}
	target := t.values.FillTarget(a.Template.Target)
	// An error means that the page was not seen, which is for the caller to weigh.
	_ = t.page.LoadAside(ctx, cmp.Or(side.Address, own.Address), t.passedBefore, func(ctx context.Context, screen browser.Screen) (err error) {
		list := listAside{screen: screen, own: own, target: target, pause: t.page.Pause}
		found, err = list.turnTo(ctx, side)
		return err
	})
	return found
}

// mayLoadAgain reports whether an address was loaded by a GET that was no write, or only by a script's routing.
func (t *twins) mayLoadAgain(address string) bool {
	return !slices.ContainsFunc(t.page.Monitor.RequestsTo(address), func(r observed.Request) bool {
		isWrite := r.Permit == observed.Write || !r.OnlyReads()
		return r.Kind == observed.Document && isWrite && !r.Redirected
	})
}

// passedBefore reports whether a request only reads, or the gate has let every one like it pass as no write, as it does a list's query by POST.
func (t *twins) passedBefore(r observed.Request) bool {
	if r.OnlyReads() {
		return true
	}
	like := slices.DeleteFunc(t.page.Monitor.RequestsTo(r.URL), func(earlier observed.Request) bool { return earlier.Method != r.Method })
	return r.Kind == observed.Data && len(like) > 0 && !slices.ContainsFunc(like, func(earlier observed.Request) bool { return earlier.Permit != observed.Pass })
}

// listAside is a list on a page that was loaded aside.
type listAside struct {
	screen browser.Screen
	own    observed.ListEdges
	target *skill.Target
	pause  func(context.Context, time.Duration) error
}

// turnTo returns the list's page on one side of the run's own. The page was loaded from that side's address, if it has one.
func (l listAside) turnTo(ctx context.Context, side observed.ListSide) (*observed.ListPage, error) {
	loaded := l.await(ctx, func(page observed.ListPage) bool {
		return subject.SamePage(l.own, page) || side.Address != "" && subject.IsNeighbour(l.own, page)
	})
	if loaded == nil || subject.IsNeighbour(l.own, *loaded) {
		return loaded, nil
	}
	// A script turns the page, whatever a link says.
	turned, err := l.screen.TurnListPage(ctx, l.own.Place, side.Onward)
	if !turned {
		return nil, err
	}
	return l.await(ctx, func(page observed.ListPage) bool { return subject.IsNeighbour(l.own, page) }), nil
}

// await returns the first page that is wanted and that stays as it is for a moment, or nil if none comes in time.
func (l listAside) await(ctx context.Context, wanted func(observed.ListPage) bool) *observed.ListPage {
	var former observed.ListPage
	since := time.Now()
	for began := since; time.Since(began) < neighbourWait; {
		page, _ := l.screen.ListPage(ctx, l.own.Place, l.target) // between documents, there are no rows
		if !slices.Equal(page.Rows, former.Rows) {
			former, since = page, time.Now()
		}
		if wanted(page) && time.Since(since) >= subject.StandsFor(page) {
			return &page
		}
		if l.pause(ctx, longestPause) != nil {
			break
		}
	}
	return nil
}
