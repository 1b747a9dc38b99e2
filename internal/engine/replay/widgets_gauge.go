package replay

import (
	"cmp"
	"context"
	"slices"

	"rote/internal/engine/browser"
	"rote/internal/engine/contract"
	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/engine/widget"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// reading is a slider or a stepper as it stood before a new step's input.
type reading struct {
	el    *browser.Element
	value *float64
}

// setsGauge reports whether a step gives a slider or a stepper a value.
func setsGauge(a *attempt) bool {
	if a.Template.Action != skill.Select {
		return false
	}
	role := a.Template.Target.Role
	return role == "slider" || role == "spinbutton" || a.Learned != nil && a.Learned.Gauge
}

// noteGauges reads the sliders and steppers that a new step's click, drag or key may move.
func (w *widgets) noteGauges(ctx context.Context, a *attempt) error {
	a.widget.gauges = nil
	byKey := widget.IsGaugeKey(a.Template.Key)
	if !a.Template.ClicksPlainly() && a.Template.To == nil && !byKey {
		return nil
	}
	gauges, err := w.page.Finder.GaugesNear(ctx, a.el)
	for _, el := range gauges {
		gauge, err := el.Gauge(ctx)
		if err != nil {
			return err
		}
		if gauge.Slides || byKey || len(gauge.Arrows.Moves) > 0 {
			a.widget.gauges = append(a.widget.gauges, reading{el: el, value: gauge.Value})
		}
	}
	return err
}

// learnGauge records a gesture that has moved a slider or a stepper as the value that it left.
// A stepper whose value the task does not name keeps its presses, since the task may be to add one.
func (w *widgets) learnGauge(ctx context.Context, a *attempt) error {
	for _, before := range a.widget.gauges {
		after, err := before.el.Gauge(ctx)
		if err != nil {
			return err
		}
		if after.Value == nil || before.value != nil && widget.Same(*before.value, *after.Value) {
			continue
		}
		a.widget.towards = approach{gauge: before.el.Identity()}
		a.outcome.inert = false // a script may set the value without a change to the document
		value, named := widget.NumberTemplate(*after.Value, w.locator.task)
		goesOn := slices.ContainsFunc(w.approach, func(t *taken) bool { return t.by.widget.towards == a.widget.towards && t.step.Effect.Gauge })
		if !named && !after.Slides && !goesOn {
			return nil
		}
		return w.recordGauge(ctx, a, before.el, value)
	}
	return nil
}

func (w *widgets) recordGauge(ctx context.Context, a *attempt, gauge *browser.Element, value string) (err error) {
	step := skill.Step{Action: skill.Select, Value: value}
	if step.Target, err = w.describe(ctx, step, gauge); step.Target == nil {
		return err
	}
	row, err := gauge.Row(ctx, w.pointing(step), "")
	if err != nil {
		return err
	}
	w.recordAs(a, step, a.widget.towards)
	a.el, a.Seen.Gauge, a.Seen.InField, a.Seen.Flip = gauge, true, false, nil
	w.trail.amend(a, func(note *contract.Note) { note.Step, note.Row = a.Template, row })
	return nil
}

func (w *widgets) pointing(step skill.Step) (texts []string) {
	for _, template := range contract.Pointing(step) {
		texts = append(texts, w.values.Fill(template))
	}
	return texts
}

// setGauge moves the step's slider or stepper until it holds the step's value.
func (w *widgets) setGauge(ctx context.Context, a *attempt) error {
	text := w.values.Fill(a.Template.Value)
	goal, isNumber := widget.Number(text)
	if !isNumber {
		return run.Fail(run.ValueRejected, "%s takes a number, and “%s” is none.", a.Subject(), text).Advise("Check the value.")
	}
	a.Seen.Gauge = true
	return w.waiter.until(ctx, a, func(ctx context.Context, last bool) error {
		if stopped, _ := w.gatekeeper.verdicts(a); stopped != nil {
			return stopped
		}
		gauge, err := a.el.Gauge(ctx)
		switch {
		case err != nil:
			return err
		case gauge.Gone:
			return cmp.Or(w.locator.locate(ctx, a, &search{}, last), browser.ErrStale)
		case gauge.Value != nil && widget.Same(*gauge.Value, goal):
			return nil
		case gauge.Min != nil && goal < *gauge.Min, gauge.Max != nil && goal > *gauge.Max:
			return run.Fail(run.ValueRejected, "“%s” lies outside the bounds of %s.", text, a.Target()).Advise("Check the value.")
		}
		return w.moveGauge(ctx, a, gauge, goal)
	})
}

// moveGauge makes one move. A stepper is moved by its arrows, and a slider by keys, since a track does not say which value lies where.
func (w *widgets) moveGauge(ctx context.Context, a *attempt, gauge browser.Gauge, goal float64) (err error) {
	waiting := wait.For(say.Textf("%s to hold the value", a.Target()), run.ValueRejected, "%s does not stop at “%s”.", a.Subject(), w.values.Fill(a.Template.Value)).Advise("Check the value.")
	moves, from := gauge.Arrows.Moves, *cmp.Or(gauge.Value, new(0.0))
	switch {
	case gauge.Native:
		moves = []observed.Move{{Name: "set"}}
	case len(moves) == 0:
		moves = widget.GaugeKeys()
	}
	place, ready := w.nextMove(a, from, goal, moves)
	switch {
	case !ready:
		return waiting
	case place < 0:
		return waiting.Otherwise
	case gauge.Native:
		waiting.OnSite, err = true, a.el.Slide(ctx, widget.Spell(goal))
	case len(gauge.Arrows.Moves) > 0:
		waiting.OnSite, err = w.pressArrow(ctx, gauge.Arrows.Elements[place])
	default:
		waiting.OnSite, err = true, w.page.Keyboard.Press(ctx, a.el, skill.Chord{Key: moves[place].Name})
	}
	if err == nil && waiting.OnSite {
		a.widget.seeking.made(moves[place], from)
	}
	return cmp.Or(err, error(waiting))
}
