package replay

import (
	"cmp"
	"context"

	"rote/internal/engine/browser"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// performer does a step's action. What the action brought about is learned or checked afterwards.
type performer func(context.Context, *attempt) error

// performers has the code for each row of the table of actions. An action that is not here cannot run.
type performers map[skill.Action]performer

func newPerformers(act *actor, read *reader) performers {
	all := performers{
		skill.Navigate: act.navigate,
		skill.Back:     act.back,
		skill.Forward:  act.forward,
		skill.Click:    act.click,
		skill.Fill:     act.fill,
		skill.Select:   act.choose,
		skill.Check:    act.check,
		skill.Hover:    act.hover,
		skill.Drag:     act.drag,
		skill.Press:    act.press,
		skill.Scroll:   act.scroll,
		skill.Upload:   act.upload,
		skill.Expect:   read.expect,
		skill.Read:     read.read,
	}
	for action, perform := range all {
		all[action] = act.allowingAbsence(perform)
	}
	return all
}

func (all performers) of(action skill.Action) (performer, error) {
	perform, known := all[action]
	if !known {
		return nil, fault.Invalid("action", "%.40q is not an action that Rote can perform", action)
	}
	return perform, nil
}

func (act *actor) click(ctx context.Context, a *attempt) error {
	click := act.page.Pointer.Click
	switch {
	case a.Template.Button == skill.RightButton:
		click = act.page.Pointer.RightClick
	case a.Template.Count == 2:
		click = act.page.Pointer.DoubleClick
	}
	return act.use(ctx, a, func(ctx context.Context, aim browser.Aim) error { return click(ctx, a.el, aim) })
}

func (act *actor) hover(ctx context.Context, a *attempt) error {
	return act.use(ctx, a, func(ctx context.Context, aim browser.Aim) error { return act.page.Pointer.Hover(ctx, a.el, aim) })
}

func (act *actor) scroll(ctx context.Context, a *attempt) error {
	right, down := scrollDistance(a.Template)
	return act.use(ctx, a, func(ctx context.Context, _ browser.Aim) error { return act.page.Pointer.Scroll(ctx, a.el, right, down) })
}

func scrollDistance(step skill.Step) (right, down int) {
	const defaultAmount = 600
	amount := cmp.Or(step.Amount, defaultAmount)
	switch step.Direction {
	case "up":
		return 0, -amount
	case "left":
		return -amount, 0
	case "right":
		return amount, 0
	}
	return 0, amount
}
