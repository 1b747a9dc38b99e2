package replay

import (
	"context"
	"errors"
	"slices"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// caret is in a field that the run has changed, and that no later step has sent.
type caret struct {
	field *browser.Element
	// by is the last step that gave the page input, and kept is its place in the history. Leaving the field is that step's doing.
	by   *attempt
	kept *taken
	// left is set once Rote has taken the caret out.
	left bool
}

// leaver takes the caret out of a field that a step has changed. Many pages do nothing with a value until then.
//
// A fill cannot simply end that way, because leaving closes suggestions and cancels editors that the next step needs.
// So teaching leaves only once it knows the next step, or that there is none. It then learns the fill again, with all that
// followed, and a replay types and leaves in one go.
type leaver struct {
	page       *browser.Page
	values     *skill.Values
	history    *history
	fields     *fields
	waiter     *waiter
	verifier   *verifier
	gatekeeper *gatekeeper
	ledger     *ledger
	log        eventLog
}

// stepDone follows the caret. Once a later step has written, the field is not left, since a page may then save it a second time.
func (l *leaver) stepDone(a *attempt) {
	kept, at := l.history.last(), l.fields.caret
	effect := kept.step.Effect
	switch {
	case effect.Navigates, effect.OpensTab, effect.Wrote() && !a.Has(skill.Types):
		l.fields.caret = nil
	case a.Has(skill.Types) && a.el != nil:
		l.fields.caret = &caret{field: a.el, by: a, kept: kept, left: effect.Entry.Leaves}
	case at != nil && a.Has(skill.MayWrite) && at.left:
		l.fields.caret = nil
	case at != nil && a.Has(skill.MayWrite) && a.input.sent:
		l.fields.caret = &caret{field: at.field, by: a, kept: kept, left: effect.Entry.Leaves}
	}
}

// asTaught ends a learned step's input by leaving the field, if teaching did. What the typing sent has its answer first.
func (l *leaver) asTaught(ctx context.Context, a *attempt) error {
	field := a.el
	switch at := l.fields.caret; {
	case a.Learned == nil || !a.Learned.Entry.Leaves || !a.input.sent:
		return nil
	case !a.Has(skill.Types) && at == nil:
		return nil
	case !a.Has(skill.Types):
		field, a.Seen.Entry = at.field, a.Learned.Entry
	}
	sendsAfter := time.Duration(a.Learned.Entry.SendsAfterMS) * time.Millisecond
	return l.waiter.until(ctx, a, func(ctx context.Context, last bool) error {
		due := len(l.waiter.requestsSince(a.input.since)) == 0 && time.Since(a.input.at) < 2*sendsAfter+wait.Idle
		if sendsAfter > 0 && !last && (due || l.waiter.loading()) {
			return wait.Briefly("the page to answer the typing")
		}
		return field.Leave(ctx)
	})
}

// before leaves a field whose step is being learned, if the next step calls for that. With a nil next, the run is about to end.
func (l *leaver) before(ctx context.Context, next *attempt) error {
	at := l.fields.caret
	switch {
	case at == nil || !slices.Contains(l.history.taken, at.kept):
		return nil
	case at.left && next != nil && next.Learned == nil && next.Has(skill.UsesFocus):
		at.left = false
		return l.look(ctx, at, at.field.Return)
	case at.left, next != nil && !at.by.learning():
		return nil
	case !at.by.learning():
		at.left = true
		return l.look(ctx, at, at.field.Leave)
	}
	var leaves bool
	err := l.look(ctx, at, func(ctx context.Context) (err error) {
		leaves, err = l.shouldLeave(ctx, at, next)
		return err
	})
	if err != nil || !leaves {
		return err
	}
	at.left = true
	return l.leaveAndLearn(ctx, at, next)
}

// look calls the browser within a step's deadline, since a page may hang at any time.
func (l *leaver) look(ctx context.Context, at *caret, call func(context.Context) error) error {
	return l.waiter.until(ctx, at.by, func(ctx context.Context, _ bool) error { return call(ctx) })
}

func (l *leaver) shouldLeave(ctx context.Context, at *caret, next *attempt) (bool, error) {
	if next != nil && !mayLeaveBefore(&at.by.Step, &next.Step) {
		return false, nil
	}
	if there, err := at.field.HasCaret(ctx); err != nil || !there {
		return false, err
	}
	listeners, err := at.field.Listeners(ctx)
	redrawn := errors.Is(err, browser.ErrStale)
	switch {
	case err != nil && !redrawn:
		return false, err
	case next == nil:
		return true, nil
	case !redrawn && !listeners.HearLeaving():
		return false, nil
	case next.Has(skill.Navigates):
		return true, nil
	case next.Has(skill.Asserts):
		shown, err := l.page.Screen.ShowsText(ctx, l.values.Fill(next.Template.Text))
		return !shown, err
	}
	target, found, err := l.targetOf(ctx, next)
	switch {
	case err != nil, target.Answers:
		return false, err
	case next.Has(skill.Observes):
		return true, nil
	}
	// The next step takes the focus itself. But a link would cut off the write, and a page that hears only the change cannot tell the difference.
	return found && !target.IsField && (target.LeadsAway || listeners.HearOnlyChange()), nil
}

// mayLeaveBefore rules out the steps that need the caret where it is, and those that have learned what leaving does as their own.
func mayLeaveBefore(last, next *observed.Step) bool {
	following := slices.IndexFunc(next.Rest, func(s skill.Step) bool { return s.Action.Has(skill.MayWrite | skill.Navigates) })
	switch {
	case next.Has(skill.Navigates):
		return true
	case !last.Has(skill.Types), next.Has(skill.UsesFocus):
		return false
	case next.Has(skill.Observes) && following >= 0:
		later := next.Rest[following]
		return !later.Action.Has(skill.UsesFocus) && !later.Effect.Wrote()
	}
	return next.Has(skill.Observes) || next.Has(skill.MayWrite) && next.Learned == nil
}

func (l *leaver) targetOf(ctx context.Context, next *attempt) (target browser.Neighbour, found bool, err error) {
	el := next.located.pointed
	if el == nil && next.Template.Target != nil {
		el, _ = l.page.Finder.Find(ctx, l.values.FillTarget(next.Template.Target)) // the step itself says why it is missing
	}
	if el == nil {
		return target, false, nil
	}
	target, err = el.BesideCaret(ctx)
	return target, true, err
}

// leaveAndLearn takes up a step again, leaves its field, and learns all that has happened since the step's first input.
func (l *leaver) leaveAndLearn(ctx context.Context, at *caret, next *attempt) error {
	l.ledger.accountLate()
	a, former, written := at.by, *at.kept.step.Effect, len(l.ledger.writes)
	learned, seen, lesson, since, from := a.Learned, a.Seen, a.outcome.lesson, a.input.since, a.From
	a.Learned, a.Seen = nil, former
	a.Seen.Writes, a.Seen.Loads, a.Seen.Dialogs = nil, nil, nil
	a.Seen.Entry.Leaves, a.Seen.Entry.SendsAfterMS = true, l.sendsAfterMS(a, &former)

	l.gatekeeper.begin(a, l.page)
	leftAt := a.input.since
	a.input.since, a.From = since, from
	err := l.look(ctx, at, at.field.Leave)
	if err == nil {
		err = l.verifier.check(ctx, a)
	}
	l.ledger.account(a)
	a.outcome.passed = false
	if err == nil {
		l.ledger.confirm(a)
	}
	defer l.ledger.flush(a)

	wrote, sent := len(l.ledger.writes) > written, len(l.waiter.requestsSince(leftAt)) > 0
	if wrote || err == nil && worthLeaving(next, sent, at.kept == l.history.last()) {
		a.Seen.SettlesMS += former.SettlesMS
		at.kept.step.Effect, at.kept.to = &a.Seen, l.page.URL()
		l.fields.stepDone(a, &a.Seen)
		l.log.Add(a.event(run.EventAction, string(a.Template.Action), "Left the field."))
	} else {
		a.Seen, a.outcome.lesson = seen, lesson
	}
	a.Learned = learned
	if failure := run.AsFailure(err); failure != nil {
		failure.Step, at.kept.doubted = new(a.Index), wrote
		l.log.Add(a.event(run.EventMiss, string(failure.Reason), "%s", failure.Fact()))
	}
	return err
}

// worthLeaving reports whether a replay must leave a field that wrote nothing. sent is set if leaving caused any request.
func worthLeaving(next *attempt, sent, lastStep bool) bool {
	if next == nil { // what was read meanwhile may need the caret
		return sent && lastStep
	}
	return sent || !next.Has(skill.MayWrite)
}

func (l *leaver) sendsAfterMS(a *attempt, effect *skill.Effect) int {
	requests := l.waiter.requestsSince(a.input.since)
	if len(requests) == 0 || len(effect.Writes)+len(effect.Loads) == 0 {
		return 0
	}
	return max(1, int(requests[0].Started.Sub(a.input.at).Milliseconds()))
}

// requestsSince returns what the page has sent after a moment, its background work aside.
func (w *waiter) requestsSince(moment observed.Moment) []observed.Request {
	return slices.DeleteFunc(slices.Clone(w.page.Monitor.Since(moment, nil).Requests), w.sorter.IsBackground)
}
