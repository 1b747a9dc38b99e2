package browser

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto/input"

	"rote/internal/model/skill"
)

// Pointer is the mouse.
type Pointer struct {
	tabs *Tabs
	// presses has the page script's report of where a press landed.
	presses chan string
	// drags has what a page has put on an HTML drag.
	drags chan *input.DragData
}

// Readiness says whether an element can be used.
type Readiness string

// The states of an element that is aimed at.
const (
	Ready    Readiness = "ready"
	Gone     Readiness = "gone"
	Hidden   Readiness = "hidden"
	Disabled Readiness = "disabled"
	Moving   Readiness = "moving"
	Covered  Readiness = "covered"
)

// Aim is where to press an element, or why it cannot be used yet.
type Aim struct {
	State Readiness
	// X and Y are in the tab's viewport.
	X, Y float64
	// Native is set for a control that the browser works by itself, such as a form's button.
	Native bool
	// Cover is the text of what lies over the element.
	Cover string
	// coveredIn is the document in which it does.
	coveredIn *Element
}

// Aim scrolls an element into view and checks that it is visible, enabled, still and uncovered, through every frame around it.
func (el *Element) Aim(ctx context.Context, action skill.Action) (Aim, error) {
	return el.AimAt(ctx, action, nil)
}

// AimAt is Aim for one point of the element. With no offset, any point that can be pressed will do.
func (el *Element) AimAt(ctx context.Context, action skill.Action, offset *skill.Offset) (Aim, error) {
	aim, err := ask[Aim](ctx, el.world, "aim", el.handle, action, offset)
	if err != nil || action.Has(skill.TakesFile) {
		aim.coveredIn = el
		return aim, err
	}
	return el.throughFrames(ctx, aim)
}

// throughFrames turns an aim in an element's document into one in the tab.
func (el *Element) throughFrames(ctx context.Context, aim Aim) (_ Aim, err error) {
	native := aim.Native
	for err == nil && aim.State == Ready && el.frame != nil {
		el = el.frame
		aim, err = ask[Aim](ctx, el.world, "aimThrough", el.handle, aim.X, aim.Y)
	}
	aim.Native, aim.coveredIn = native, el
	return aim, err
}

// Cover is a popup or an overlay.
type Cover struct {
	Text string
	// Controls are those of its controls that neither submit a form nor lead away.
	Controls []Control
}

// Control is a named element.
type Control struct {
	Name    string
	Element *Element
}

// FindCover returns what lay over an element when it was aimed at.
func (aim Aim) FindCover(ctx context.Context) (Cover, error) {
	in := aim.coveredIn
	found, err := ask[struct {
		Text     string
		Controls []struct {
			Name   string
			Handle int
		}
	}](ctx, in.world, "coverControls")
	cover := Cover{Text: found.Text}
	for _, control := range found.Controls {
		cover.Controls = append(cover.Controls, Control{control.Name, &Element{world: in.world, handle: control.Handle, frame: in.frame}})
	}
	return cover, err
}

// Hover moves the pointer to where an element was aimed at.
func (p Pointer) Hover(ctx context.Context, el *Element, aim Aim) error {
	if err := el.drawn(ctx); err != nil {
		return err
	}
	return staleIfRefused(p.move(aim).wait(ctx, nil))
}

// RestOn moves the pointer onto an element, and reports whether the element could be reached.
func (p Pointer) RestOn(ctx context.Context, el *Element) (reached bool, err error) {
	aim, err := el.Aim(ctx, skill.Hover)
	if err != nil || aim.State != Ready {
		return false, err
	}
	return true, p.Hover(ctx, el, aim)
}

// Click presses an element with real mouse events. It returns ErrStale only if the press provably did not reach the element, so trying again is safe.
func (p Pointer) Click(ctx context.Context, el *Element, aim Aim) error {
	return p.click(ctx, el, aim, leftButton)
}

// RightClick is Click with the button that opens a context menu.
func (p Pointer) RightClick(ctx context.Context, el *Element, aim Aim) error {
	return p.click(ctx, el, aim, rightButton)
}

// DoubleClick is Click with a second press. That one is swallowed if the first has put something else under the pointer.
func (p Pointer) DoubleClick(ctx context.Context, el *Element, aim Aim) error {
	if err := p.Click(ctx, el, aim); err != nil {
		return err
	}
	_, err := ask[struct{}](ctx, el.world, "expectSecondPress")
	if err == nil {
		err = p.pressAndRelease(ctx, el, aim, leftButtonAgain)
	}
	if errors.Is(err, ErrStale) {
		return nil // the first press has arrived, and must not be made again
	}
	return err
}

// button is a button of the mouse, with its bit among those that are held, and which press of a series it makes.
type button struct {
	name       input.MouseButton
	bit, count int64
}

var (
	leftButton      = button{input.MouseButtonLeft, 1, 1}
	leftButtonAgain = button{input.MouseButtonLeft, 1, 2}
	rightButton     = button{input.MouseButtonRight, 2, 1}
)

func (p Pointer) click(ctx context.Context, el *Element, aim Aim, b button) error {
	if err := p.approach(ctx, el, aim); err != nil {
		return err
	}
	if aim.Native {
		p.move(aim) // sent with the press, since a move on its own waits for the next frame
	}
	return p.pressAndRelease(ctx, el, aim, b)
}

// approach has the page watch the next press. Where a script may have to see the pointer come, it comes a frame earlier.
func (p Pointer) approach(ctx context.Context, el *Element, aim Aim) error {
	if err := el.drawn(ctx); err != nil {
		return err
	}
	if !aim.Native {
		if err := p.move(aim).wait(ctx, nil); err != nil {
			return staleIfRefused(err)
		}
	}
	if watching, err := ask[bool](ctx, el.world, "expectPress", el.handle, !aim.Native); err != nil || !watching {
		return cmp.Or(err, ErrStale)
	}
	return nil
}

// pressAndRelease makes the press that the page is watching for, and returns ErrStale if it did not reach the element.
func (p Pointer) pressAndRelease(ctx context.Context, el *Element, aim Aim, b button) error {
	select {
	case <-p.presses: // an earlier press's report
	default:
	}
	err := waitAll(ctx, p.down(aim, b), p.up(aim, b))
	if err = staleIfRefused(err); err != nil && !errors.Is(err, ErrStale) {
		return err
	}
	ending := el.world.start("endPress")
	var result string
	select {
	case result = <-p.presses:
		err = nil // the page's own report outranks a tab that closed before it could acknowledge the press
	case <-time.After(20 * time.Millisecond):
		// Asking is the slow way, since a navigation holds the answer back until it commits.
		if result, err = outcome[string](ctx, ending); errors.Is(err, ErrStale) {
			return nil
		}
	}
	if err == nil && result != "hit" {
		return ErrStale
	}
	return err
}

// drawn waits for a frame in another process to be drawn where it now is. Until then, the browser would send the pointer elsewhere.
func (el *Element) drawn(ctx context.Context) error {
	for ; el.frame != nil; el = el.frame {
		if el.world.session != el.frame.world.session {
			return staleIfRefused(waitAll(ctx, el.world.start("nextFrame"), el.frame.world.start("nextFrame")))
		}
	}
	return nil
}

func (p Pointer) move(to Aim) *reply {
	return p.mouse(input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseMoved, X: to.X, Y: to.Y})
}

func (p Pointer) down(at Aim, b button) *reply {
	return p.mouse(input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMousePressed, X: at.X, Y: at.Y, Button: b.name, ClickCount: b.count, Buttons: b.bit})
}

func (p Pointer) up(at Aim, b button) *reply {
	return p.mouse(input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseReleased, X: at.X, Y: at.Y, Button: b.name, ClickCount: b.count})
}

func (p Pointer) mouse(event input.DispatchMouseEventParams) *reply {
	return send(p.tabs.tab().session, input.DispatchMouseEvent, event)
}

func (p Pointer) pressReported(outcome string) {
	select {
	case p.presses <- outcome:
	default:
	}
}

// Scroll moves the pane around an element, or with a nil element the page's main one.
func (p Pointer) Scroll(ctx context.Context, el *Element, right, down int) error {
	if el == nil {
		w, ok := p.tabs.world("")
		if !ok {
			return ErrStale
		}
		el = &Element{world: w}
	}
	_, err := ask[struct{}](ctx, el.world, "scroll", el.handle, right, down)
	return err
}
