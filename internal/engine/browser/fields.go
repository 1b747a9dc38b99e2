package browser

import (
	"cmp"
	"context"
	"mime"
	"path"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"rote/internal/engine/observed"
)

// Choice is the result of choosing an option.
type Choice struct {
	// Outcome is chosen, missing, ambiguous, or custom for an element that is no <select>.
	Outcome string
	// Options are the first labels on offer, if none was chosen.
	Options []string
	// Label is that of the option that was chosen.
	Label string
}

// Choose picks the one option of a <select> that has exactly this label.
func (el *Element) Choose(ctx context.Context, label string) (Choice, error) {
	return choose(ctx, el, label, false)
}

// ChooseValue is Choose for an option's value, or else its label.
func (el *Element) ChooseValue(ctx context.Context, value string) (Choice, error) {
	return choose(ctx, el, value, true)
}

func choose(ctx context.Context, el *Element, text string, byValue bool) (Choice, error) {
	choice, err := ask[Choice](ctx, el.world, "choose", el.handle, text, byValue)
	if choice.Outcome == "gone" {
		return choice, ErrStale
	}
	return choice, sent(err)
}

// Option returns the one visible option with exactly this label, in a list that the page draws itself, or nil.
func (el *Element) Option(ctx context.Context, label string) (*Element, error) {
	handle, err := ask[int](ctx, el.world, "option", el.handle, label)
	if handle == 0 {
		return nil, err
	}
	return &Element{world: el.world, handle: handle, frame: el.frame}, err
}

// Inspect returns an element's state. One whose document has been replaced is gone.
func (el *Element) Inspect(ctx context.Context) (observed.Status, error) {
	status, err := ask[observed.Status](ctx, el.world, "inspect", el.handle)
	if err != nil && sent(err) == nil {
		return observed.Status{Gone: true}, nil
	}
	return status, err
}

// Attach gives a file to a file field. It returns ErrNotAField for any other element.
func (el *Element) Attach(ctx context.Context, name string, data []byte) error {
	mediaType, _, _ := mime.ParseMediaType(mime.TypeByExtension(path.Ext(name))) // an unknown extension has no type
	attached, err := ask[bool](ctx, el.world, "attach", el.handle, name, mediaType, append([]byte{}, data...))
	if err == nil && !attached {
		return ErrNotAField
	}
	return sent(err)
}

type chooser struct {
	Frame cdp.FrameID       `json:"frameId"`
	Node  cdp.BackendNodeID `json:"backendNodeId"`
	at    observed.Moment
}

func (m *Monitor) chooserOpened(_ session, event chooser) {
	event.at = m.tick()
	m.chooser = &event
}

// Chooser returns the file field whose chooser the page opened after a moment, or nil.
func (m *Monitor) Chooser(ctx context.Context, since observed.Moment) (*Element, error) {
	m.tabs.mu.Lock()
	opened := m.chooser
	m.tabs.mu.Unlock()
	if opened == nil || opened.at <= since {
		return nil, nil
	}
	w, ok := m.tabs.world(opened.Frame)
	if !ok {
		return nil, ErrStale
	}
	node, err := call(ctx, w.session, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: opened.Node, ExecutionContextID: w.id})
	if err != nil || node.Object == nil {
		return nil, cmp.Or(staleIfRefused(err), ErrStale)
	}
	handle, err := outcome[int](ctx, send(w.session, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
		FunctionDeclaration: "function () { return rote.handleOf(this) }", ObjectID: node.Object.ObjectID, ReturnByValue: new(true),
	}))
	return &Element{world: w, handle: handle}, err
}
