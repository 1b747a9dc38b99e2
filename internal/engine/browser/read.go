package browser

import (
	"context"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// ReadOptions say how to read an element.
type ReadOptions struct {
	// Shape is what the step read when it was taught. A text stays a text, even if it looks like a table.
	Shape skill.Shape `json:"shape"`
	// Item is the kind of element that the cards were then.
	Item string `json:"item"`
	// All and Links are the step's. With either, cards are read as a list.
	All   bool `json:"all"`
	Links bool `json:"links"`
	// Pager is the label of a control that has turned the list's page before.
	Pager string `json:"pager"`
	// Placed asks where each row lies, also if all of them seem to be drawn.
	Placed bool `json:"placed"`
	// Backward makes the reading's sequel the control that leads to the page before.
	Backward bool `json:"backward"`
}

// Read returns a table's rows, a list's items, or any other element's text.
func (el *Element) Read(ctx context.Context, options ReadOptions) (observed.Reading, error) {
	reading, err := ask[observed.Reading](ctx, el.world, "read", el.handle, options)
	if reading.Gone {
		err = ErrStale
	}
	return reading, err
}

// ScrollList scrolls the pane of what Read reads to some pixels from its top, and waits for a frame.
func (el *Element) ScrollList(ctx context.Context, options ReadOptions, top float64) error {
	_, err := ask[struct{}](ctx, el.world, "scrollList", el.handle, options, top)
	return err
}

// ControlOf returns the control of a sequel that was read from the element.
func (el *Element) ControlOf(sequel *observed.Sequel) *Element {
	return &Element{world: el.world, handle: sequel.Handle, frame: el.frame}
}
