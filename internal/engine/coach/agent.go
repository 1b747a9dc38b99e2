package coach

import (
	"context"
	"errors"

	"rote/internal/engine/browser"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// ErrTakenOver means that a person has taken a run from the agent, and is to teach the rest.
var ErrTakenOver = errors.New("a person takes over")

// Review has a person approve, skip or correct a step that the agent has chosen. It returns the step to do, or nil to skip it.
func (c *Coach) Review(ctx context.Context, step skill.Step, el *browser.Element) (*skill.Step, *browser.Element, error) {
	c.approved = false
	if !c.options.Stepwise {
		return &step, el, nil
	}
	template, err := c.session.Draft(ctx, step, el)
	if errors.Is(err, browser.ErrStale) {
		return nil, nil, nil // there is nothing to show, and nothing is done unseen
	}
	if err != nil {
		return nil, nil, err
	}
	d := &draft{index: len(c.session.Steps()), base: template, step: template, el: el}
	verdict, err := c.review(ctx, d)
	switch {
	case err != nil:
		return nil, nil, err
	case verdict == run.Stop:
		return nil, nil, c.stopped()
	case verdict == run.TakeOver:
		c.note(-1, run.TakeOver, "took over from the agent.")
		return nil, nil, ErrTakenOver
	case verdict == run.Skip:
		c.note(d.index, run.Skip, "skipped the agent's step: %s", c.session.StepText(template))
		return nil, nil, nil
	}
	c.approved = true
	if len(d.fixes) > 0 {
		target := step.Target
		step = c.filled(d.step)
		step.Target, step.Corrected = target, nil
	}
	return &step, d.el, nil
}
