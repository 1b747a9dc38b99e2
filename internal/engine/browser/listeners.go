package browser

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/domdebugger"
	"github.com/chromedp/cdproto/runtime"

	"rote/internal/engine/observed"
)

// eventPath lists what an element's events pass through: itself first, and the body, the root, the document and the window last.
const eventPath = `function () {
	const path = [];
	for (let node = this; node; node = node.assignedSlot ?? node.parentNode ?? node.host) path.push(node);
	return [...path, window];
}`

// Listeners returns the events that the page listens for, on an element and around it. It takes several calls to the browser.
func (el *Element) Listeners(ctx context.Context) (observed.Listeners, error) {
	const wholePage = 4
	path, err := el.pathInPage(ctx)
	if err != nil {
		return nil, staleIfRefused(err)
	}
	replies := make([]*reply, len(path))
	for i, object := range path {
		replies[i] = send(el.world.session, domdebugger.GetEventListeners, domdebugger.GetEventListenersParams{ObjectID: object})
	}
	listeners := make(observed.Listeners, len(path))
	for i, started := range replies {
		var found struct {
			Listeners []struct {
				Type string `json:"type"`
			} `json:"listeners"`
		}
		if err := started.wait(ctx, &found); err != nil {
			return nil, staleIfRefused(err)
		}
		var events []string
		for _, listener := range found.Listeners {
			events = append(events, listener.Type)
		}
		slices.Sort(events)
		listeners[i] = observed.Listener{WholePage: i >= len(path)-wholePage, Events: slices.Compact(events)}
	}
	return listeners, nil
}

// pathInPage returns an element's eventPath in the page's own world, since the browser lists only the listeners of an object's world.
func (el *Element) pathInPage(ctx context.Context) ([]runtime.RemoteObjectID, error) {
	s := el.world.session
	node, err := el.node(ctx)
	if err != nil {
		return nil, err
	}
	inPage, err := call(ctx, s, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: node.ID})
	if err != nil || inPage.Object == nil {
		return nil, cmp.Or(err, ErrStale)
	}
	array, err := call(ctx, s, runtime.CallFunctionOn, runtime.CallFunctionOnParams{FunctionDeclaration: eventPath, ObjectID: inPage.Object.ObjectID})
	if err != nil || array.Result == nil {
		return nil, cmp.Or(err, ErrStale)
	}
	items, err := call(ctx, s, runtime.GetProperties, runtime.GetPropertiesParams{ObjectID: array.Result.ObjectID, OwnProperties: new(true)})
	var path []runtime.RemoteObjectID
	for _, item := range items.Result {
		if item.Name == strconv.Itoa(len(path)) && item.Value != nil {
			path = append(path, item.Value.ObjectID)
		}
	}
	return path, err
}

// domNode is an element as the browser knows it in every world. Frame is set for an iframe.
type domNode struct {
	ID    cdp.BackendNodeID `json:"backendNodeId"`
	Frame cdp.FrameID       `json:"frameId"`
}

func (el *Element) node(ctx context.Context) (domNode, error) {
	w := el.world
	object, err := call(ctx, w.session, runtime.Evaluate, runtime.EvaluateParams{Expression: fmt.Sprintf("rote.elementOf(%d)", el.handle), UniqueContextID: w.unique})
	if err != nil || object.Result.ObjectID == "" {
		return domNode{}, cmp.Or(staleIfRefused(err), ErrStale)
	}
	var described struct {
		Node domNode `json:"node"`
	}
	err = send(w.session, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: object.Result.ObjectID}).wait(ctx, &described)
	return described.Node, staleIfRefused(err)
}
