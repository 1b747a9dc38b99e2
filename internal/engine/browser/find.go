package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"rote/internal/model/skill"
)

// Finder looks for elements in the tab that is in use.
type Finder struct{ tabs *Tabs }

// ErrBadSelector means that a target's CSS cannot be parsed.
var ErrBadSelector = errors.New("is not a valid CSS selector")

// Element is a live element. It is good for one step at most: a skill stores a description, never one of these.
type Element struct {
	world  *world
	handle int
	// frame is the iframe that holds the element's document, or nil at the top.
	frame *Element
}

// Miss is the error for a target that does not match exactly one element.
type Miss struct {
	// Target is the target itself, or the frame around it that was missed.
	Target *skill.Target
	Count  int
	// Loading is set if the document was not ready to be searched.
	Loading bool
}

func (m *Miss) Error() string { return fmt.Sprintf("%d elements match %s", m.Count, m.Target) }

// Find looks once for the one element that a target means. The error is a *Miss if there are none or several.
func (f Finder) Find(ctx context.Context, target *skill.Target) (*Element, error) {
	w, frame, err := f.documentOf(ctx, target)
	if err != nil {
		return nil, err
	}
	found, err := ask[struct {
		Invalid, Loading bool
		Count, Handle    int
	}](ctx, w, "find", local(target))
	switch {
	case err != nil:
		return nil, err
	case found.Invalid:
		return nil, fmt.Errorf("%q %w", target.CSS, ErrBadSelector)
	case found.Count != 1:
		return nil, &Miss{Target: target, Count: found.Count, Loading: found.Loading}
	}
	return &Element{world: w, handle: found.Handle, frame: frame}, nil
}

// local is a target without its frames, as the script of its own document needs it.
func local(target *skill.Target) skill.Target {
	c := *target
	c.Frame, c.Frames = nil, nil
	return c
}

func (f Finder) documentOf(ctx context.Context, target *skill.Target) (*world, *Element, error) {
	outer := target.Frame
	if last := len(target.Frames) - 1; last >= 0 {
		outer = &skill.Target{CSS: target.Frames[last], Frames: target.Frames[:last]}
	}
	if outer == nil {
		if w, ok := f.tabs.world(""); ok {
			return w, nil, nil
		}
		return nil, nil, ErrStale
	}
	frame, err := f.Find(ctx, outer)
	if err != nil {
		return nil, nil, err
	}
	w, err := f.tabs.inside(ctx, frame)
	return w, frame, err
}

// Subject is what describing needs to know of the task.
type Subject struct {
	// Values are the slot values that may identify the element.
	Values []string `json:"values"`
	// Wording is the task without its values.
	Wording string `json:"wording"`
	// Record has the other words of the records that the values have picked so far.
	Record []string `json:"record,omitempty"`
}

// Description is Rote's own account of an element.
type Description struct {
	// Element is what the pointer really meant, such as the button around an icon.
	Element *Element `json:"-"`
	Target  *skill.Target
	// Unique is set if Target finds this element and no other.
	Unique bool
	// Offered is set if the element is an option, or came forward after the last typing.
	Offered bool
	// Floating is the text of the dialog or banner that the element lies in.
	Floating string
	// Record has the other words of the record that a value picks in this step.
	Record []string
}

// Describe finds the plainest description of an element for an action.
func (el *Element) Describe(ctx context.Context, action skill.Action, subject Subject) (Description, error) {
	subject.Values = append([]string{}, subject.Values...)
	answer, err := ask[struct {
		Description
		Handle int
	}](ctx, el.world, "describe", el.handle, action, subject)
	if err != nil || answer.Handle == 0 {
		return Description{}, cmp.Or(err, ErrStale)
	}
	described := answer.Description
	described.Element = &Element{world: el.world, handle: answer.Handle, frame: el.frame}
	if el.frame != nil {
		frame, err := el.frame.Describe(ctx, skill.Click, Subject{Wording: subject.Wording})
		described.Target.Frame, described.Unique = frame.Target, described.Unique && frame.Unique
		return described, err
	}
	return described, nil
}

// NoteBeforeTyping remembers which elements already show some values, so that Describe can tell what typing them brought forward.
func (el *Element) NoteBeforeTyping(ctx context.Context, values []string) error {
	_, err := ask[struct{}](ctx, el.world, "noteBeforeTyping", append([]string{}, values...))
	return err
}

// Shows reports, for each value, whether a target's document has it as a whole text or as an option.
func (f Finder) Shows(ctx context.Context, target *skill.Target, values []string) ([]bool, error) {
	w, _, err := f.documentOf(ctx, target)
	if err != nil {
		return nil, err
	}
	return ask[[]bool](ctx, w, "shows", append([]string{}, values...))
}
