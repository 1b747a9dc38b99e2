package replay

import (
	"cmp"
	"context"
	"slices"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/observed"
	"rote/internal/engine/widget"
	"rote/internal/model/skill"
)

// widgets works the controls that a page draws itself. In teaching, it sees what a gesture did to such a control, and records that
// in place of the gesture. In a replay, it brings the control to the recorded state.
type widgets struct {
	page       *browser.Page
	values     *skill.Values
	log        eventLog
	history    *history
	locator    *locator
	waiter     *waiter
	gatekeeper *gatekeeper
	trail      *trail

	// pressed is the element that was last clicked, other than an option or a part of a calendar, and typedIn the field that was typed into since.
	pressed, typedIn *browser.Element
	// opener is the step that clicked it.
	opener *taken
	// approach has the latest steps, if they only led towards a value: months that were turned, or presses of an arrow.
	approach []*taken
	// unsent has the steps that have set something since the last write.
	unsent []skill.Step
}

func newWidgets(s *Session) *widgets {
	return &widgets{
		page: s.page, values: s.secrets.values, log: s.log, history: &s.history,
		locator: s.locator, waiter: s.waiter, gatekeeper: s.gatekeeper, trail: s.trail,
	}
}

// handling is what widgets knows of one step.
type handling struct {
	// done is set if the step's field is already as the step should leave it. After the step's input, that means a press was taken
	// although its element was redrawn under the pointer.
	done bool
	// offered is the option that a new step clicks, and candidates are those that its Enter may take.
	offered    *offered
	candidates []offered
	// trigger is the whole of what a new step clicks a text in.
	trigger browser.Trigger
	// choices is the list in which the step chooses an input.
	choices observed.Choices
	// gauges are those that a new step may move.
	gauges []reading
	// towards is set if the step may only lead towards a value.
	towards approach

	scrolling scrolling
	seeking   seeking
}

// approach is a widget that several steps in a row may work. The zero value is none.
type approach struct {
	calendar, list bool
	gauge          browser.Identity
}

// seeking is the state of one step's moves towards a value.
type seeking struct {
	widget.Seeker
	// move is the last one, until its effect has been seen. from is the value before it.
	move string
	from float64
	at   time.Time
}

func (w *widgets) openers() browser.Openers {
	return slices.DeleteFunc(browser.Openers{w.pressed, w.typedIn}, func(el *browser.Element) bool { return el == nil })
}

func isDay(step skill.Step) bool { return step.Target != nil && step.Target.Role == skill.RoleDay }

// locate finds the step's element, into a.el.
func (w *widgets) locate(ctx context.Context, a *attempt, search *search, last bool) error {
	switch {
	case isDay(a.Template):
		return w.locateDay(ctx, a)
	case a.Learned != nil && a.Learned.Pick != nil && a.Has(skill.Clicks):
		return w.locateOption(ctx, a, search, last)
	}
	return w.locator.locate(ctx, a, search, last)
}

// lookBefore notes, just before a new step's input, how the widgets stand that it may work.
func (w *widgets) lookBefore(ctx context.Context, a *attempt) error {
	if a.Learned != nil || a.input.sent {
		return nil
	}
	if a.Template.ClicksPlainly() {
		if inCalendar, err := w.noteCalendar(ctx, a); inCalendar || err != nil {
			return err
		}
		if err := w.noteOption(ctx, a); err != nil {
			return err
		}
	}
	if a.fixes.replayed { // the steps of a stored skill stay as they are
		return nil
	}
	if err := w.noteKeyInList(ctx, a); err != nil {
		return err
	}
	if err := w.noteTrigger(ctx, a); err != nil {
		return err
	}
	return w.noteGauges(ctx, a)
}

// conclude learns what a new step did to its widget, or checks that a learned step has done it again.
func (w *widgets) conclude(ctx context.Context, a *attempt) error {
	if a.Learned != nil && a.Learned.Pick == nil || !a.Has(skill.MayWrite) {
		return nil
	}
	return w.waiter.until(ctx, a, func(ctx context.Context, _ bool) error {
		switch {
		case isDay(a.Template):
			return w.concludeDay(ctx, a)
		case a.Learned != nil:
			return w.checkPick(ctx, a)
		}
		if err := w.learnPick(ctx, a); err != nil || a.Seen.Pick != nil {
			return err
		}
		return w.learnGauge(ctx, a)
	})
}

// recordAs puts another step in place of a new step's gesture, and drops the steps that only led up to it.
func (w *widgets) recordAs(a *attempt, step skill.Step, towards approach) {
	step.WaitMS, step.Optional = a.Template.WaitMS, a.Template.Optional
	a.Template, a.located, a.outcome.inert = step, located{}, false
	w.history.taken = slices.DeleteFunc(w.history.taken, func(t *taken) bool {
		return slices.Contains(w.approach, t) && t.by.widget.towards == towards
	})
}

// stepDone follows which fields the steps are working on.
func (w *widgets) stepDone(a *attempt, kept *taken) {
	effect := kept.step.Effect
	switch {
	case a.widget.towards != approach{} && !effect.Wrote():
		w.approach = append(w.approach, kept)
	case a.Has(skill.MayWrite | skill.Navigates):
		w.approach = nil
	}
	switch {
	case effect.Navigates || effect.OpensTab:
		w.pressed, w.typedIn, w.opener = nil, nil, nil
	case a.el == nil:
	case a.Has(skill.Types):
		w.typedIn = a.el
	case a.Has(skill.Clicks) && (effect.Pick != nil || a.widget.towards.calendar):
	case a.Has(skill.Clicks | skill.SetsField):
		w.pressed, w.typedIn, w.opener = cmp.Or(a.widget.trigger.Element, a.el), nil, kept
	}
	switch sets := a.Has(skill.SetsField|skill.TakesFile) || effect.Pick != nil || effect.Toggles != "" && !isTab(kept.step); {
	case a.outcome.skipped:
	case effect.Wrote() || effect.Navigates:
		w.unsent = nil
	case sets && !effect.Entry.Filters:
		w.unsent = append(w.unsent, kept.step)
	}
}

// nextMove returns the place of the move that leads from one value to another. It waits for the effect of the former move first.
// The place is -1 if no move leads any nearer.
func (w *widgets) nextMove(a *attempt, from, to float64, moves []observed.Move) (place int, ready bool) {
	const patience = 600 * time.Millisecond
	s := &a.widget.seeking
	if s.move != "" {
		if widget.Same(from, s.from) && (time.Since(s.at) < patience || w.waiter.loading()) {
			return -1, false
		}
		s.Saw(s.move, from-s.from)
		s.move = ""
	}
	return s.Next(to-from, moves), true
}

func (s *seeking) made(move observed.Move, from float64) {
	s.move, s.from, s.at = move.Name, from, time.Now()
}

// pressArrow clicks one of a widget's arrows, and reports whether it could.
func (w *widgets) pressArrow(ctx context.Context, arrow *browser.Element) (pressed bool, err error) {
	aim, err := arrow.Aim(ctx, skill.Click)
	if err != nil || aim.State != browser.Ready {
		return false, err
	}
	err = w.page.Pointer.Click(ctx, arrow, aim)
	return err == nil, err
}
