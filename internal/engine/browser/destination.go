package browser

import (
	"cmp"
	"context"
	"errors"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// Destination is where an element is to be dragged.
type Destination struct {
	el, dragged *Element
	// area is the title of a column or a list, and tag its kind of element. They are empty for any other destination.
	area, tag string
	// across is where the card is held, as a share of its width.
	across float64
}

// course is what the page script needs to know of a drag.
type course struct {
	Dragged int     `json:"dragged"`
	Area    bool    `json:"area"`
	Across  float64 `json:"across"`
}

func (d *Destination) course() course {
	return course{Dragged: d.dragged.handleIn(d.el.world), Area: d.area != "", Across: d.across}
}

// handleIn returns an element's handle, or 0 if it is in another document.
func (el *Element) handleIn(w *world) int {
	if el.world != w {
		return 0
	}
	return el.handle
}

// FindDestination is Find for where an element is to be dragged. What only points at a column, or at its title, means the column.
func (f Finder) FindDestination(ctx context.Context, to *skill.Target, dragged *Element) (*Destination, error) {
	if to.Role == skill.AreaRole {
		return f.findArea(ctx, to, dragged)
	}
	el, err := f.Find(ctx, to)
	if _, missed := errors.AsType[*Miss](err); missed && !to.Described() && to.Name != "" {
		if area, notAnArea := f.findArea(ctx, to, dragged); notAnArea == nil {
			return area, nil
		}
	}
	switch {
	case err != nil:
		return nil, err
	case to.Described():
		return &Destination{el: el, dragged: dragged}, nil
	}
	return el.AsDestination(ctx, dragged)
}

func (f Finder) findArea(ctx context.Context, to *skill.Target, dragged *Element) (*Destination, error) {
	w, frame, err := f.documentOf(ctx, to)
	if err != nil {
		return nil, err
	}
	found, err := ask[struct{ Count, Handle int }](ctx, w, "findArea", to.Name, dragged.handleIn(w))
	if err != nil || found.Count != 1 {
		return nil, cmp.Or(err, error(&Miss{Target: to, Count: found.Count}))
	}
	return &Destination{el: &Element{world: w, handle: found.Handle, frame: frame}, dragged: dragged, area: to.Name}, nil
}

// AsDestination returns what a person means by dragging something to an element.
func (el *Element) AsDestination(ctx context.Context, dragged *Element) (*Destination, error) {
	area, err := ask[struct {
		Handle    int
		Name, Tag string
	}](ctx, el.world, "areaMeant", el.handle, dragged.handleIn(el.world))
	meant := cmp.Or(el.beside(area.Handle), el)
	return &Destination{el: meant, dragged: dragged, area: area.Name, tag: area.Tag}, err
}

// Describe finds the plainest description of a destination. One that is no area becomes the element that was described.
func (d *Destination) Describe(ctx context.Context, subject Subject) (Description, error) {
	if d.area == "" {
		described, err := d.el.Describe(ctx, skill.Drag, subject)
		d.el = cmp.Or(described.Element, d.el)
		return described, err
	}
	described := Description{Element: d.el, Target: &skill.Target{Role: skill.AreaRole, Name: d.area, Hints: &skill.Hints{Tag: d.tag}}, Unique: true}
	if d.el.frame == nil {
		return described, nil
	}
	frame, err := d.el.frame.Describe(ctx, skill.Click, Subject{Wording: subject.Wording})
	described.Target.Frame, described.Unique = frame.Target, frame.Unique
	return described, err
}

// Aim scrolls a destination into view, and checks that it is still and uncovered.
func (d *Destination) Aim(ctx context.Context) (Aim, error) { return d.aim(ctx, false) }

func (d *Destination) aim(ctx context.Context, held bool) (Aim, error) {
	aim, err := ask[Aim](ctx, d.el.world, "aimDrop", d.el.handle, d.course(), held)
	if err != nil {
		return aim, err
	}
	return d.el.throughFrames(ctx, aim)
}

// Standing says how the card with the given words stands to a destination.
func (d *Destination) Standing(ctx context.Context, words string) (observed.Standing, error) {
	return ask[observed.Standing](ctx, d.el.world, "standing", d.el.handle, d.course(), words)
}

// DragValues is what a write may send of a drag, besides the values of the card.
type DragValues struct {
	// From and To are those of the list that it leaves and of its destination. Places are its own in each, counted from 0 and from 1.
	From, To, Places []skill.Pair
}

// Values returns what a write may send of a drag to a destination.
func (d *Destination) Values(ctx context.Context) (DragValues, error) {
	return ask[DragValues](ctx, d.el.world, "dragValues", d.el.handle, d.course())
}
