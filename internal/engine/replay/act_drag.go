package replay

import (
	"context"
	"errors"
	"slices"

	"rote/internal/engine/browser"
	"rote/internal/engine/contract"
	"rote/internal/engine/observed"
	"rote/internal/engine/subject"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// dragStep is one drag under way.
type dragStep struct {
	*actor
	a *attempt
	// describe is set while the step only points at its destination.
	describe bool
	to       *browser.Destination
	// words are the card's.
	words string
	drop  observed.Drop
}

func (act *actor) drag(ctx context.Context, a *attempt) error {
	d := &dragStep{actor: act, a: a, describe: a.located.describe}
	return act.use(ctx, a, func(ctx context.Context, _ browser.Aim) error { return d.carry(ctx) })
}

func (d *dragStep) destination() say.Text { return d.a.Values.FillTarget(d.a.Template.To).Words() }

// carry drags the step's element, once its destination is ready too.
func (d *dragStep) carry(ctx context.Context) error {
	if err := d.find(ctx); err != nil {
		return err
	}
	if aim, err := d.to.Aim(ctx); err != nil || aim.State != browser.Ready {
		return d.outOfReach(aim, err)
	}
	grip, err := d.a.el.Grip(ctx)
	if err != nil {
		return err
	}
	from, err := grip.Element.AimAt(ctx, d.a.Template.Action, d.a.Template.Offset)
	if err != nil || from.State != browser.Ready {
		return d.outOfReach(from, err)
	}
	if d.drop.Before, err = d.to.Standing(ctx, grip.Words); err != nil {
		return err
	}
	if err := d.noteValues(ctx); err != nil {
		return err
	}
	d.words, d.a.outcome.confirm = grip.Words, d.confirm
	dropped, err := d.page.Pointer.Drag(ctx, grip, from, d.to, d.drop.Before.Gap != 0)
	if errors.Is(err, browser.ErrDragLost) {
		return run.Fail(run.TargetUnstable, "%s went out of reach during the drag, so Rote put %s back.", d.destination().Capital(), d.a.Target())
	}
	if err == nil { // the page's time to answer begins with the drop
		d.drop.Native, d.a.input.at = dropped.Native, dropped.At
	}
	return err
}

func (d *dragStep) outOfReach(aim browser.Aim, err error) error {
	switch {
	case err != nil:
		return err
	case aim.State == browser.Covered:
		return wait.For(say.Textf("the way to %s to be clear", d.destination()), run.TargetCovered, "Something covers the way to %s, so nothing was dragged.", d.destination())
	case aim.State == browser.Hidden:
		return wait.For(say.Textf("%s to be visible", d.destination()), run.TargetNotFound, "%s cannot be brought into view, so nothing was dragged.", d.destination().Capital())
	}
	return browser.ErrStale
}

// find finds the destination afresh. In teaching, it replaces the pointer to it by Rote's own description.
func (d *dragStep) find(ctx context.Context) (err error) {
	a := d.a
	d.to, err = d.page.Finder.FindDestination(ctx, d.values.FillTarget(a.Template.To), a.el)
	if miss, missed := errors.AsType[*browser.Miss](err); missed {
		return d.missed(miss)
	}
	if errors.Is(err, browser.ErrBadSelector) {
		return run.Fail(run.TargetNotFound, "The destination %q is not a valid CSS selector.", a.Values.FillTarget(a.Template.To).CSS)
	}
	if err != nil || !d.describe {
		return err
	}
	return d.describeEnds(ctx)
}

// describeEnds describes the destination without the values that name the card, and the card without those of the destination.
// The two often stand in one list, where each would otherwise be taken for the other's row.
func (d *dragStep) describeEnds(ctx context.Context) error {
	a := d.a
	described, err := d.to.Describe(ctx, d.subjectWithout(skill.Step{Value: a.Template.Target.Name}.Slots()))
	switch {
	case err != nil:
		return err
	case d.blanker.LosesTarget(described.Target):
		a.located.positional = say.Textf("the destination in step %d is known only by a text that gives a secret away", a.Index+1)
	case !described.Unique:
		a.located.positional = say.Textf("nothing but its position tells the destination in step %d from others like it", a.Index+1)
	default:
		a.Template.To, d.describe = d.blanker.Destination(a.Template, described.Target), false
		return d.describeCard(ctx)
	}
	return nil
}

func (d *dragStep) describeCard(ctx context.Context) error {
	a := d.a
	taken := skill.Step{Value: a.Template.To.Name}.Slots()
	if !slices.ContainsFunc(subject.FoundByValue(a.Template.Target), func(slot int) bool { return slices.Contains(taken, slot) }) {
		return nil
	}
	described, err := a.el.Describe(ctx, a.Template.Action, d.subjectWithout(taken))
	if err == nil && described.Unique {
		a.Template.Target = d.blanker.Target(a.Template, described.Target, described.Offered)
	}
	return err
}

// subjectWithout is what describing needs to know of the task, less the values of some slots.
func (d *dragStep) subjectWithout(slots []int) browser.Subject {
	about := browser.Subject{Wording: d.locator.task.Wording}
	for slot, value := range d.values.Slots {
		if value != "" && !slices.Contains(slots, slot) {
			about.Values = append(about.Values, value)
		}
	}
	return about
}

// missed waits for a destination. One that the task names is the caller's to get right.
func (d *dragStep) missed(miss *browser.Miss) error {
	none, several := run.TargetNotFound, run.TargetAmbiguous
	if len(d.a.Template.To.SlotTexts()) > 0 {
		none, several = run.ValueNotOnPage, run.ValueAmbiguous
	}
	to := d.destination()
	if miss.Count > 1 {
		return wait.For(say.Textf("only one match for %s", to), several, "%d elements match %s, so nothing was dragged.", miss.Count, to)
	}
	return wait.For(say.Textf("%s to appear", to), none, "%s is not on the page, so nothing was dragged.", to.Capital())
}

// noteValues lets a contract explain what a write says of the drag. A destination that the task names counts as an option that was chosen.
func (d *dragStep) noteValues(ctx context.Context) error {
	t, at := d.trail, d.trail.placeOf(d.a)
	if at < 0 || d.a.outcome.confirm != nil { // an earlier try has noted them
		return nil
	}
	values, err := d.to.Values(ctx)
	if err != nil {
		return err
	}
	t.amend(d.a, func(note *contract.Note) {
		note.Step.To, note.Row.Own = d.a.Template.To, slices.Concat(note.Row.Own, values.From, values.Places)
	})
	own := t.scene.Notes[at]
	choice := contract.Note{Step: skill.Step{Action: own.Step.Action, Target: own.Step.To}, From: own.From, At: own.At, Page: own.Page}
	choice.Row.Own, choice.Row.Option = values.To, true
	t.scene.Notes, t.attempts = slices.Insert(t.scene.Notes, at, choice), slices.Insert(t.attempts, at, &attempt{})
	d.gatekeeper.see(t.scene)
	return nil
}

// confirm fails a drop that the page has not taken, whatever else the step has brought about.
func (d *dragStep) confirm(ctx context.Context) error {
	a := d.a
	return d.waiter.until(ctx, a, func(ctx context.Context, _ bool) error {
		activity := d.page.Monitor.Since(a.input.since, a.el)
		if activity.Navigated || activity.TabOpened {
			return nil
		}
		d.drop.Acted = a.Learned.Wrote() || a.Seen.Wrote() || len(activity.Dialogs)+len(activity.Downloads) > 0
		if err := d.look(ctx); err != nil {
			return err
		}
		if d.drop.Taken() {
			d.widenLesson()
			return nil
		}
		return wait.For(say.Textf("%s to take the drop", d.destination()), run.EffectMissing, "The page did not take the drop: %s is not at %s.", a.Target(), d.destination())
	})
}

// widenLesson takes out of a new effect what only holds for this card and this destination.
func (d *dragStep) widenLesson() {
	seen := &d.a.Seen
	var narrated []uint32
	for _, text := range d.a.After.Texts {
		if slices.Contains(d.drop.After.Narration, text.Text) {
			narrated = append(narrated, text.Place)
		}
	}
	seen.Signs = seen.Signs.AfterDrag(narrated, d.drop.Arrived())
	if d.drop.Arrived() {
		seen.Removes, seen.Shows = false, nil
	}
	if len(narrated) > 0 && seen.Signs == nil {
		seen.Notices = nil
	}
}

// look notes how the card now stands, on a page that may have been drawn afresh.
func (d *dragStep) look(ctx context.Context) (err error) {
	if err := d.page.Screen.NextFrame(ctx); err != nil {
		return err
	}
	if d.drop.After, err = d.to.Standing(ctx, d.words); err != nil || !d.drop.After.Gone {
		return err
	}
	redrawn, err := d.page.Finder.FindDestination(ctx, d.values.FillTarget(d.a.Template.To), d.a.el)
	if err != nil {
		return ignoreMiss(err)
	}
	d.drop.After, err = redrawn.Standing(ctx, d.words)
	return err
}
