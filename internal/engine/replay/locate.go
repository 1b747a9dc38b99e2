package replay

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// locator finds a step's element, and heals or borrows a target that has changed.
type locator struct {
	finder      browser.Finder
	tabs        *browser.Tabs
	task        skill.Task
	values      *skill.Values
	blanker     *skill.Blanker
	log         eventLog
	waiter      *waiter
	signIn      *signIn
	corrections *corrections
	gatekeeper  *gatekeeper
	further     *further
	interposed  *interposed

	// record is as in browser.Subject.
	record []string
	heals  []say.Text
	// revised is set if a heal changed a step.
	revised bool
}

// located is what the locator knows of one step.
type located struct {
	// describe is set if the step only points, and Rote must describe the element for itself.
	describe bool
	pointed  *browser.Element
	// floating is the text of the dialog or banner around the element.
	floating            string
	healed, redescribed bool
	// positional says why the step cannot be learned, if only its position or a secret identifies its element.
	positional say.Text
}

// search is the state of one step's wait for its target.
type search struct {
	began time.Time
	// lastHeal spaces out the attempts to heal, which cost more than a look.
	lastHeal time.Time
	// loadingAt is when the page was last seen to load something that it had begun before the step.
	loadingAt time.Time
	// standIn is the description of the element that a heal chose.
	standIn *skill.Target
}

// locate finds the step's element afresh, into a.el.
func (l *locator) locate(ctx context.Context, a *attempt, search *search, last bool) error {
	el, err := a.located.pointed, error(nil)
	if el == nil {
		el, err = l.finder.Find(ctx, cmp.Or(search.standIn, l.values.FillTarget(a.Template.Target)))
	}
	if miss, missed := errors.AsType[*browser.Miss](err); missed {
		return l.missed(ctx, a, search, miss, last)
	}
	if errors.Is(err, browser.ErrBadSelector) {
		return run.Fail(run.TargetNotFound, "The target %q is not a valid CSS selector.", a.Values.FillTarget(a.Template.Target).CSS)
	}
	if a.el = el; err != nil {
		return err
	}
	if !a.located.describe {
		return l.redescribe(ctx, a)
	}
	err = l.describe(ctx, a)
	if errors.Is(err, browser.ErrStale) && a.located.pointed != nil {
		return run.Fail(run.TargetNotFound, "That element is no longer on the page.")
	}
	return err
}

// describe replaces a pointer by Rote's own description, which from then on is what finds the element.
func (l *locator) describe(ctx context.Context, a *attempt) error {
	described, err := a.el.Describe(ctx, a.Template.Action, l.subject(a.Template))
	if err != nil {
		return err
	}
	l.record = append(l.record, described.Record...)
	a.el, a.located.floating, a.located.describe = described.Element, described.Floating, false
	a.Template.Target = l.blanker.Target(a.Template, described.Target, described.Offered)
	if a.located.pointed = nil; !described.Unique {
		a.located.pointed = a.el
		a.located.positional = say.Textf("nothing but its position tells %s in step %d from others like it", a.Target(), a.Index+1)
	}
	if l.blanker.LosesTarget(described.Target) {
		a.located.pointed = a.el
		a.located.positional = say.Textf("the element in step %d is known only by a text that gives a secret away", a.Index+1)
	}
	return nil
}

func (l *locator) subject(step skill.Step) browser.Subject {
	return browser.Subject{Values: l.blanker.Pointing(step), Wording: l.task.Wording, Record: l.record}
}

// redescribe gives a corrected target, which is only a role and a name or a selector, Rote's own description.
func (l *locator) redescribe(ctx context.Context, a *attempt) error {
	if !a.Corrected && !a.fixes.borrowed || a.Template.Target.Described() || a.located.redescribed {
		return nil
	}
	step, described, err := l.described(ctx, a.Template, a.el)
	if err != nil {
		return err
	}
	if a.el, a.located.redescribed = described.Element, true; described.Unique && keepsSlots(a.Template, step) {
		a.Template = step
	}
	return nil
}

// described returns a template with an element, in Rote's own description, in place of its target.
func (l *locator) described(ctx context.Context, step skill.Step, el *browser.Element) (skill.Step, browser.Description, error) {
	described, err := el.Describe(ctx, step.Action, l.subject(step))
	if err == nil {
		step.Target = l.blanker.Target(step, described.Target, step.Target != nil && skill.HasSlot(step.Target.Name))
	}
	return step, described, err
}

// keepsSlots reports whether a step still uses every slot. One that lost a slot would pick this run's element for every value.
func keepsSlots(before, after skill.Step) bool {
	return !slices.ContainsFunc(before.Slots(), func(slot int) bool { return !slices.Contains(after.Slots(), slot) })
}

func ignoreMiss(err error) error {
	if _, missed := errors.AsType[*browser.Miss](err); missed {
		return nil
	}
	return err
}
