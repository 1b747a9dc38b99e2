package browser

import (
	"cmp"
	"context"
	"mime"
	"path"

	"rote/internal/model/skill"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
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
func (p *Page) Choose(ctx context.Context, el *Element, label string) (Choice, error) {
	return choose(ctx, el, label, false)
}

// ChooseValue is Choose for an option's value, or else its label.
func (p *Page) ChooseValue(ctx context.Context, el *Element, value string) (Choice, error) {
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
func (p *Page) Option(ctx context.Context, list *Element, label string) (*Element, error) {
	handle, err := ask[int](ctx, list.world, "option", list.handle, label)
	if handle == 0 {
		return nil, err
	}
	return &Element{world: list.world, handle: handle, frame: list.frame}, err
}

// Status is an element's present state.
type Status struct {
	Gone, Hidden, Focused bool
	Value                 string
	Field                 skill.Field
	// Chosen has the labels of a <select>'s chosen options.
	Chosen []string
	// Toggle is "true" or "false" for an element that is checked, pressed or selected, and otherwise empty.
	Toggle string
	Radio  bool
	// Unfolded is set for the control of a part that can be folded away, while that part is open.
	Unfolded bool
	// Downloads is set for a link that says that it saves a file.
	Downloads bool
	// Concealed is set for a field that shows dots.
	Concealed bool
	// SignsIn is set for a one-line field in a form that asks for a password.
	SignsIn, SingleLine bool
	// Origin is that of the element's document.
	Origin string
	// Asks is the text of the dialog that the element answers.
	Asks string
	// Around is the text of any dialog around the element, also of one that has fields or is too long to be only a question.
	Around string
}

// Inspect returns an element's state. One whose document has been replaced is gone.
func (p *Page) Inspect(ctx context.Context, el *Element) (Status, error) {
	status, err := ask[Status](ctx, el.world, "inspect", el.handle)
	if err != nil && sent(err) == nil {
		return Status{Gone: true}, nil
	}
	return status, err
}

// Reading is what an element says.
type Reading struct {
	Gone, TooLarge bool
	// Busy is set if the page marks the element as still updating.
	Busy        bool
	Table, List bool
	// Text is, for a table, any message that stands in place of its rows.
	Text    string
	Items   []string
	Columns []string
	Rows    [][]string
}

// Read returns a table's rows, a list's items, or any other element's text.
func (p *Page) Read(ctx context.Context, el *Element) (Reading, error) {
	reading, err := ask[Reading](ctx, el.world, "read", el.handle)
	if reading.Gone {
		err = ErrStale
	}
	return reading, err
}

// Attach gives a file to a file field. It returns ErrNotAField for any other element.
func (p *Page) Attach(ctx context.Context, el *Element, name string, data []byte) error {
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
	at    Moment
}

func (p *Page) chooserOpened(_ session, event chooser) {
	event.at = p.log.tick()
	p.log.chooser = &event
}

// Chooser returns the file field whose chooser the page opened after a moment, or nil.
func (p *Page) Chooser(ctx context.Context, since Moment) (*Element, error) {
	p.mu.Lock()
	opened := p.log.chooser
	p.mu.Unlock()
	if opened == nil || opened.at <= since {
		return nil, nil
	}
	w, ok := p.world(opened.Frame)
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
