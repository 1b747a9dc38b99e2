package browser

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	"github.com/chromedp/cdproto/input"

	"rote/internal/platform/retry"
)

const (
	// longPress is how long some lists want a card to be held before it moves.
	longPress = 300 * time.Millisecond
	// The pointer lingers over the destination for some beats, since lists look at it by a timer and ignore it while they animate.
	beat        = 50 * time.Millisecond
	lingerBeats = 5
	// stride is the longest move along a list, in pixels, and mostStrides bounds their number.
	stride      = 16
	mostStrides = 40
)

// ErrDragLost means that a drag was begun, and given up because its destination went out of reach.
var ErrDragLost = errors.New("the drag lost its destination")

// Grip is where a card is taken hold of.
type Grip struct {
	Element *Element `json:"-"`
	// Words are the card's, by which it is known after the page has drawn it afresh.
	Words string
	// Across is where it is held, as a share of its width, and Draggable is set if the page leaves its dragging to the browser.
	Across    float64
	Draggable bool
}

// Grip returns where to take hold of the card that an element belongs to.
func (el *Element) Grip(ctx context.Context) (Grip, error) {
	found, err := ask[struct {
		Grip
		Handle int
	}](ctx, el.world, "grip", el.handle)
	if err != nil || found.Handle == 0 {
		return Grip{}, cmp.Or(err, ErrStale)
	}
	found.Element = el.beside(found.Handle)
	return found.Grip, nil
}

// dragStart is the browser's word that a page has begun an HTML drag, which Rote then carries.
type dragStart struct {
	Data *input.DragData `json:"data"`
}

func (p Pointer) dragIntercepted(_ session, event dragStart) {
	select {
	case p.drags <- event.Data:
	default:
	}
}

// drag is a drag under way.
type drag struct {
	Pointer
	grip Grip
	to   *Destination
	at   Aim
	// data is set once the drag is the browser's own, and no longer moves the mouse.
	data *input.DragData
}

// Dropped says when a card was let go, and whether that ended an HTML drag.
type Dropped struct {
	At     time.Time
	Native bool
}

// Drag carries a card from where its grip was aimed at to a destination.
// alongList has it pass every card on the way. It returns ErrStale only if the press did not reach the card.
func (p Pointer) Drag(ctx context.Context, grip Grip, from Aim, to *Destination, alongList bool) (Dropped, error) {
	d := &drag{Pointer: p, grip: grip, to: to, at: from}
	to.across = grip.Across
	tab := p.tabs.tab().session
	send(tab, input.SetInterceptDrags, input.SetInterceptDragsParams{Enabled: true})
	defer send(tab, input.SetInterceptDrags, input.SetInterceptDragsParams{})
	if err := d.takeHold(ctx); err != nil {
		return Dropped{}, err
	}
	if err := d.carry(ctx, alongList); errors.Is(err, ErrStale) {
		d.giveUp(ctx, from)
		return Dropped{}, ErrDragLost
	} else if err != nil {
		return Dropped{}, err
	}
	dropped := Dropped{At: time.Now(), Native: d.data != nil}
	err := cmp.Or(d.letGo(ctx), grip.Element.world.start("cameToRest").wait(ctx, nil))
	if errors.Is(staleIfRefused(err), ErrStale) {
		return dropped, nil // the drop has led to another page
	}
	return dropped, err
}

func (d *drag) takeHold(ctx context.Context) error {
	select {
	case <-d.drags: // an earlier drag's
	default:
	}
	d.to.el.world.start("watchDrag")
	d.at.Native = false
	if err := d.approach(ctx, d.grip.Element, d.at); err != nil {
		return err
	}
	if err := d.down(d.at, leftButton).wait(ctx, nil); err != nil {
		return staleIfRefused(err)
	}
	w := d.grip.Element.world
	if landed, _ := ask[string](ctx, w, "pressOutcome"); landed != "hit" {
		_ = d.up(d.at, leftButton).wait(ctx, nil) // it is swallowed with the press
		w.start("endPress")
		return ErrStale
	}
	w.start("endPress")
	if d.grip.Draggable {
		return nil
	}
	return retry.Sleep(ctx, longPress)
}

// carry moves the card until it rests over its destination. It returns ErrStale if that is lost.
func (d *drag) carry(ctx context.Context, alongList bool) error {
	goal, err := d.goal(ctx, false)
	// Lists begin a drag only after some pixels, and miss the move with which they do.
	for _, pixels := range []float64{3, 4, 5} {
		if err == nil {
			err = d.moveTo(ctx, d.at.toward(goal, pixels))
		}
	}
	if err == nil {
		goal, err = d.goal(ctx, true) // lifting the card may have moved the others
	}
	if err == nil {
		err = d.travel(ctx, goal, alongList)
	}
	for i := 0; err == nil && i < lingerBeats; i++ {
		if d.to.area != "" { // a card is not followed, since it makes way for the dragged one
			goal, err = d.goal(ctx, true)
		}
		if err == nil {
			err = cmp.Or(d.moveTo(ctx, Aim{X: goal.X + float64(i%2), Y: goal.Y}), retry.Sleep(ctx, beat))
		}
	}
	return err
}

// goal returns where to let go. Until the card is lifted, it is enough to know the direction, and nothing is scrolled.
func (d *drag) goal(ctx context.Context, lifted bool) (Aim, error) {
	if !lifted {
		box, err := d.to.el.BoxOf(ctx, false)
		return Aim{X: box.X + box.Width/2, Y: box.Y + box.Height/2}, err
	}
	aim, err := d.to.aim(ctx, true)
	if err == nil && aim.State == Moving { // a frame has only just been scrolled to
		aim, err = d.to.aim(ctx, true)
	}
	if err == nil && aim.State != Ready {
		err = ErrStale
	}
	return aim, err
}

// travel goes to the goal. It leaps over what lies between two lists, since a list that the card passes through may keep it.
func (d *drag) travel(ctx context.Context, goal Aim, alongList bool) error {
	const approach, short = 12, 4
	if !alongList {
		if err := d.moveTo(ctx, goal.toward(d.at, approach)); err != nil {
			return err
		}
	}
	step := float64(short)
	if alongList {
		step = max(stride, d.at.distanceTo(goal)/mostStrides)
	}
	for d.at.distanceTo(goal) > 0 {
		if err := d.moveTo(ctx, d.at.toward(goal, step)); err != nil {
			return err
		}
	}
	return nil
}

// moveTo moves the card, and gives the page a frame to see it.
func (d *drag) moveTo(ctx context.Context, point Aim) error {
	d.at = point
	if d.data != nil {
		return staleIfRefused(cmp.Or(d.dragEvent(input.DispatchDragEventTypeDragOver).wait(ctx, nil), d.to.el.world.start("nextFrame").wait(ctx, nil)))
	}
	if err := d.heldMove(point).wait(ctx, nil); err != nil {
		return staleIfRefused(err)
	}
	if native, err := ask[bool](ctx, d.grip.Element.world, "dragsNatively"); err != nil || !native {
		return err
	}
	select {
	case d.data = <-d.drags:
	case <-time.After(2 * time.Second):
		return ErrStale
	}
	return staleIfRefused(d.dragEvent(input.DispatchDragEventTypeDragEnter).wait(ctx, nil))
}

func (d *drag) letGo(ctx context.Context) error {
	if d.data != nil {
		return d.dragEvent(input.DispatchDragEventTypeDrop).wait(ctx, nil)
	}
	return d.up(d.at, leftButton).wait(ctx, nil)
}

// giveUp puts the card back where it was taken from. The step has failed whatever comes of that.
func (d *drag) giveUp(ctx context.Context, from Aim) {
	if d.data != nil {
		_ = d.dragEvent(input.DispatchDragEventTypeDragCancel).wait(ctx, nil)
		return
	}
	_ = d.moveTo(ctx, from)
	_ = d.letGo(ctx)
}

func (d *drag) heldMove(to Aim) *reply {
	return d.mouse(input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseMoved, X: to.X, Y: to.Y, Button: leftButton.name, Buttons: leftButton.bit})
}

func (d *drag) dragEvent(kind input.DispatchDragEventType) *reply {
	return send(d.tabs.tab().session, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: d.at.X, Y: d.at.Y, Data: d.data})
}

func (aim Aim) distanceTo(other Aim) float64 { return math.Hypot(other.X-aim.X, other.Y-aim.Y) }

// toward returns the point some pixels nearer to another, or that one if it is as near.
func (aim Aim) toward(other Aim, pixels float64) Aim {
	distance := aim.distanceTo(other)
	if distance <= pixels {
		return other
	}
	return Aim{X: aim.X + (other.X-aim.X)*pixels/distance, Y: aim.Y + (other.Y-aim.Y)*pixels/distance}
}
