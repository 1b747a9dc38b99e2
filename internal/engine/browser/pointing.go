package browser

import (
	"cmp"
	"context"
)

// Box is a rectangle in the tab's viewport.
type Box struct{ X, Y, Width, Height float64 }

// ElementAt returns the element at a point of the tab's viewport, inside whatever frames lie there.
func (f Finder) ElementAt(ctx context.Context, x, y float64) (*Element, error) {
	w, ok := f.tabs.world("")
	if !ok {
		return nil, ErrStale
	}
	for frame := (*Element)(nil); ; {
		hit, err := ask[struct {
			Handle  int
			IsFrame bool
			X, Y    float64
		}](ctx, w, "at", x, y)
		if err != nil || hit.Handle == 0 {
			return nil, cmp.Or(err, ErrStale)
		}
		el := &Element{world: w, handle: hit.Handle, frame: frame}
		if !hit.IsFrame {
			return el, nil
		}
		if w, err = f.tabs.inside(ctx, el); err != nil {
			return nil, err
		}
		frame, x, y = el, hit.X, hit.Y
	}
}

// BoxOf returns where an element is. With show, it first scrolls the element into view.
func (el *Element) BoxOf(ctx context.Context, show bool) (Box, error) {
	type placed struct {
		Box
		Content struct{ X, Y, Scale float64 }
	}
	inner, err := ask[placed](ctx, el.world, "boxOf", el.handle, show)
	box := inner.Box
	for frame := el.frame; frame != nil && err == nil; frame = frame.frame {
		var outer placed
		outer, err = ask[placed](ctx, frame.world, "boxOf", frame.handle, false)
		c := outer.Content
		box = Box{c.X + box.X*c.Scale, c.Y + box.Y*c.Scale, box.Width * c.Scale, box.Height * c.Scale}
	}
	return box, err
}

// Use is the way in which a person uses an element. One that is only clicked has none.
type Use string

// The uses of an element.
const (
	TypedInto  Use = "text"
	ChosenFrom Use = "choice"
	Toggled    Use = "toggle"
	GivenAFile Use = "file"
	// Surface is a canvas or an image map, where it matters which point is clicked.
	Surface Use = "surface"
)

// Usage is what a person who points at an element needs to know of it.
type Usage struct {
	// Element is the control that was meant, such as a label's field.
	Element *Element `json:"-"`
	Kind    Use
	// Name is the control's, and Text is what the very element that was pointed at says.
	Name, Text, Value  string
	Checked, Concealed bool
	Options            []string
	// Clues say whether a field is meant for a secret.
	Clues []string
}

// UsageOf says how an element that was pointed at is used.
func (el *Element) UsageOf(ctx context.Context) (Usage, error) {
	found, err := ask[struct {
		Usage
		Handle int
	}](ctx, el.world, "usage", el.handle)
	if err != nil || found.Handle == 0 {
		return Usage{}, cmp.Or(err, ErrStale)
	}
	found.Element = &Element{world: el.world, handle: found.Handle, frame: el.frame}
	return found.Usage, nil
}
