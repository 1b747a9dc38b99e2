package packs

import (
	"context"
	"slices"

	"rote/db"
	"rote/internal/model/correction"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// OverEarlier prepares a capture at a step that had taken corrections when revision rev ran: those that it is marked with,
// and those that the run used. A fix that replaces one of them speaks of the step as it was before, which is how other skills have it.
func (p *Packs) OverEarlier(ctx context.Context, c Capture, rev int, used []string) (Capture, error) {
	ran := *c.Step
	c.ran, c.used = &ran, used
	if len(correction.Marks(ran))+len(used) == 0 {
		return c, nil
	}
	_, history, err := p.options.Library.History(ctx, p.store.Queries, c.SkillID)
	if err != nil {
		return c, fault.IgnoreRefusal(fault.IgnoreNotFound(err))
	}
	history = slices.DeleteFunc(history, func(r skill.Revision) bool { return r.Rev > rev })
	if len(history) == 0 || history[0].Script == nil || c.Index >= len(history[0].Script.Steps) {
		return c, nil
	}
	steps, replaced, err := c.withoutReplaced(ctx, p.store.Queries, history)
	if err != nil || len(replaced) == 0 || !c.Fix.At(ran, c.Values).Matches(ran, c.Values) {
		return c, err
	}
	c.Step, c.Fix.OriginalTarget, c.Fix.OriginalParams = &steps[c.Index], nil, nil
	return c, nil
}

// withoutReplaced returns a skill's steps without the corrections that the capture replaces at its step, and those corrections.
func (c Capture) withoutReplaced(ctx context.Context, q *db.Queries, h correction.History) ([]skill.Step, []correction.Correction, error) {
	var replaced []correction.Correction
	step := h.Steps()[c.Index]
	for _, id := range distinct(slices.Concat(correction.Marks(step), c.used)) {
		earlier, err := markedBy(ctx, q, id)
		if err != nil {
			return nil, nil, err
		}
		if !c.Fix.Replaces(earlier.Fix, step) {
			continue
		}
		if steps, taken := earlier.TakeBackAt(h, c.Index, slices.Contains(c.used, id)); taken {
			h, replaced = h.With(steps), append(replaced, earlier)
		}
	}
	return h.Steps(), replaced, nil
}

// retire withdraws a correction that a second fix has replaced before it ever worked. The skills that took it untried get the second.
func (p *Packs) retire(ctx context.Context, q *db.Queries, former correction.Correction, c Capture, got *Captured) error {
	if _, err := q.Corrections.Withdraw(ctx, former.ID, correction.Replaced); err != nil || former.Succeeded > 0 {
		return err
	}
	takers, err := q.Corrections.UntriedIn(ctx, former.ID, got.Host)
	if err != nil {
		return err
	}
	e := exchange{former: former, why: correction.Replaced.Words(), by: c.Source.Person, runID: c.Source.SessionID}
	if got.Active {
		e.next = &got.Correction.Correction
	}
	for _, id := range takers {
		revised, err := p.exchange(ctx, q, id, e)
		if err != nil {
			return err
		}
		got.Revised = append(got.Revised, revised...)
	}
	return nil
}
