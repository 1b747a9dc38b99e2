package browser

import (
	"context"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// beside returns another element of the same document, or nil for the handle 0.
func (el *Element) beside(handle int) *Element {
	if handle == 0 {
		return nil
	}
	return &Element{world: el.world, handle: handle, frame: el.frame}
}

// Openers are the field that was pressed to open a list, and the one that was typed into to narrow it. Either may be missing.
type Openers []*Element

// handles returns the last of the fields, and the handles of those in its document.
func (o Openers) handles() (last *Element, handles []int) {
	last = o[len(o)-1]
	for _, field := range o {
		if field.world == last.world {
			handles = append(handles, field.handle)
		}
	}
	return last, handles
}

// Offer says how the fields stand to an option. With a nil option, it looks for the only one with exactly this label, and returns it too.
func (o Openers) Offer(ctx context.Context, label string, option *Element) (observed.Offer, *Element, error) {
	if len(o) == 0 {
		return observed.Offer{Gone: true}, nil, nil
	}
	last, handles := o.handles()
	known := 0
	if option != nil && option.world == last.world {
		known = option.handle
	}
	found, err := ask[struct {
		observed.Offer
		Handle int
	}](ctx, last.world, "offer", handles, label, known)
	if err != nil && sent(err) == nil {
		return observed.Offer{Gone: true}, nil, nil
	}
	return found.Offer, last.beside(found.Handle), err
}

// ScrollList has the open list draw further options. atEnd is set if it has gone back to its top.
func (o Openers) ScrollList(ctx context.Context) (scrolled, atEnd bool, err error) {
	if len(o) == 0 {
		return false, false, nil
	}
	last, handles := o.handles()
	went, err := ask[string](ctx, last.world, "scrollOffers", handles)
	return went == "on" || went == "back", went == "back", sent(err)
}

// Trigger is what may open a list, though it does not say that it is a field.
type Trigger struct {
	Element *Element `json:"-"`
	// Text is what it shows, and Target finds it without that. Target is nil if nothing else tells it from others.
	Text   string
	Target *skill.Target
}

// Trigger returns the one that an element is part of.
func (el *Element) Trigger(ctx context.Context, subject Subject) (Trigger, error) {
	subject.Values = append([]string{}, subject.Values...)
	found, err := ask[struct {
		Trigger
		Handle int
	}](ctx, el.world, "describeTrigger", el.handle, subject)
	found.Element = el.beside(found.Handle)
	return found.Trigger, err
}

// Arrows are the buttons that move a calendar or a stepper.
type Arrows struct {
	Moves    []observed.Move
	Elements []*Element
}

type arrow struct {
	observed.Move
	Handle int
}

func (el *Element) arrows(found []arrow) (arrows Arrows) {
	for _, one := range found {
		arrows.Moves, arrows.Elements = append(arrows.Moves, one.Move), append(arrows.Elements, el.beside(one.Handle))
	}
	return arrows
}

// Calendar is the one that a page shows. It has no months if there is none.
type Calendar struct {
	Months []observed.Month
	// Days has the days of each month.
	Days   [][]*Element
	Arrows Arrows
	// Turns is set if the element that was asked about changes which month it shows, and Sliding while one month gives way to another.
	Turns, Sliding bool
}

// Calendar returns the one in a target's document.
func (f Finder) Calendar(ctx context.Context, target *skill.Target) (Calendar, error) {
	w, frame, err := f.documentOf(ctx, target)
	if err != nil {
		return Calendar{}, err
	}
	return (&Element{world: w, frame: frame}).Calendar(ctx)
}

// Calendar returns the one in an element's document, and the element's place in it.
func (el *Element) Calendar(ctx context.Context) (Calendar, error) {
	found, err := ask[struct {
		Months []struct {
			observed.Month
			Handles []int
		}
		Arrows         []arrow
		Turns, Sliding bool
	}](ctx, el.world, "calendar", el.handle)
	calendar := Calendar{Arrows: el.arrows(found.Arrows), Turns: found.Turns, Sliding: found.Sliding}
	for _, month := range found.Months {
		var days []*Element
		for _, handle := range month.Handles {
			days = append(days, el.beside(handle))
		}
		calendar.Months, calendar.Days = append(calendar.Months, month.Month), append(calendar.Days, days)
	}
	return calendar, err
}

// Gauge is a slider or a stepper.
type Gauge struct {
	Gone bool
	// Value is nil if it holds no number, and Min and Max are if it names no such bound.
	Value, Min, Max *float64
	// Slides is set for a slider, and Native for the browser's own.
	Slides, Native bool
	Arrows         Arrows `json:"-"`
}

// GaugesNear returns those that a gesture on an element may move, or with a nil element a key.
func (f Finder) GaugesNear(ctx context.Context, el *Element) (gauges []*Element, err error) {
	if el == nil {
		w, ok := f.tabs.world("")
		if !ok {
			return nil, ErrStale
		}
		el = &Element{world: w}
	}
	handles, err := ask[[]int](ctx, el.world, "gaugesNear", el.handle)
	for _, handle := range handles {
		gauges = append(gauges, el.beside(handle))
	}
	return gauges, err
}

// Gauge reads an element as one.
func (el *Element) Gauge(ctx context.Context) (Gauge, error) {
	found, err := ask[struct {
		Gauge
		Arrows []arrow
	}](ctx, el.world, "gauge", el.handle)
	if err != nil && sent(err) == nil {
		return Gauge{Gone: true}, nil
	}
	found.Gauge.Arrows = el.arrows(found.Arrows)
	return found.Gauge, err
}

// Slide sets the browser's own slider.
func (el *Element) Slide(ctx context.Context, value string) error {
	_, err := ask[struct{}](ctx, el.world, "setPicker", el.handle, value)
	return sent(err)
}
