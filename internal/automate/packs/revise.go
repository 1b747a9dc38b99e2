package packs

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"rote/db"
	"rote/internal/automate/library"
	"rote/internal/model/correction"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// reviseSkills gives a captured correction to the skills that take it at once. The correction is kept whatever happens here.
func (p *Packs) reviseSkills(ctx context.Context, c Capture, got *Captured) {
	var err error
	switch {
	case c.SkillID == "":
	case c.held != nil:
		err = p.reviseContract(ctx, c, got)
	case c.Step != nil:
		revised := *got // nothing of a transaction that fails is told
		if err = p.store.Tx(ctx, func(q *db.Queries) error { return p.reviseCorrected(ctx, q, c, &revised) }); err == nil {
			*got = revised
		}
	}
	if err != nil {
		got.note("The skill was not changed: " + p.cause(err))
	}
	got.add(p.mendQuarantined(ctx, c.Source.Person, got.Correction))
}

// cause puts an error in words that may be shown, and logs one that may not.
func (p *Packs) cause(err error) string {
	if safe, ok := errors.AsType[*fault.Error](err); ok {
		return safe.Error()
	}
	p.options.Log.Error("cannot capture a correction in full", "error", err)
	return "Something went wrong inside Rote. Its log has the cause."
}

// reviseCorrected gives a correction to the skill in which it was made, in place of any that it replaces.
func (p *Packs) reviseCorrected(ctx context.Context, q *db.Queries, c Capture, got *Captured) error {
	if got.Type == correction.Other {
		return nil
	}
	s, history, err := p.options.Library.LockedHistory(ctx, q, c.SkillID)
	if err != nil || got.Host != "" && got.Host != s.Host {
		return err
	}
	script := *history[0].Script
	if c.Index < len(script.Steps) && slices.Contains(script.Steps[c.Index].Corrected, got.ID) {
		return nil
	}
	if history, err = c.withWayThere(ctx, q, history); err != nil {
		return err
	}
	at, found, err := c.findStep(ctx, q, history, got.Fix)
	if err != nil || !found {
		return err
	}
	_, err = c.place(at.steps[at.index], at.index).Correct(got.Fix)
	switch unchanged := errors.Is(err, correction.ErrUnchanged); {
	case unchanged && got.Merged:
		return nil
	case unchanged:
		return errUnchanged(at.index)
	case err != nil:
		return err
	}
	step, _ := got.Revise(at.steps[at.index], c.Values)
	own := script.Steps[at.index].Corrected
	script.Steps = at.steps
	edit := editOf(s, script, at.index, step, got.Fix)
	edit.By, edit.RunID = c.Source.Person, c.Source.SessionID
	revised, err := p.options.Library.ReviseIn(ctx, q, edit)
	if err != nil {
		return err
	}
	got.Revised = append(got.Revised, revised)
	for _, former := range at.replaced {
		if former.ID == got.ID {
			continue
		}
		got.Replaced = append(got.Replaced, former.ID)
		if !slices.Contains(own, former.ID) { // one that was only borrowed may be right where it was made
			continue
		}
		if err := p.retire(ctx, q, former, c, got); err != nil {
			return err
		}
	}
	return nil
}

// currentStep is the step of a skill's current revision that a capture is about.
type currentStep struct {
	// steps are the skill's, without the corrections that the capture replaces.
	steps    []skill.Step
	index    int
	replaced []correction.Correction
}

// findStep looks for the capture's step in the skill as it is now, which may have changed since the run.
func (c Capture) findStep(ctx context.Context, q *db.Queries, h correction.History, fix correction.Fix) (at currentStep, found bool, err error) {
	matches := func(step skill.Step) bool { return fix.Matches(step, c.Values) }
	if c.Index < len(h.Steps()) {
		at.index = c.Index
		if at.steps, at.replaced, err = c.withoutReplaced(ctx, q, h); err != nil {
			return at, false, err
		}
		now := at.steps[at.index]
		if matches(now) {
			return at, true, nil
		}
		// Since the run, the step has taken another target, untried. A fix of its value, wait or click point goes with that.
		if taken, err := c.isRetargeted(ctx, q, *c.Step, now); err != nil || taken && matches(*c.Step) {
			return at, taken, err
		}
		// The run had another target, which was withdrawn when the step failed. The person means to keep it, and adds to it.
		if withdrawn, err := c.isRetargeted(ctx, q, now, *c.Step); err != nil || withdrawn && matches(*c.Step) {
			at.steps = slices.Clone(at.steps)
			at.steps[at.index] = *c.Step
			return at, withdrawn, err
		}
	}
	at = currentStep{steps: h.Steps(), index: slices.IndexFunc(h.Steps(), matches)}
	return at, at.index >= 0, nil
}

// isRetargeted reports whether a step is marked with a correction that is about another step's target.
func (c Capture) isRetargeted(ctx context.Context, q *db.Queries, from, to skill.Step) (bool, error) {
	for _, id := range correction.Marks(to) {
		earlier, err := markedBy(ctx, q, id)
		if err != nil {
			return false, err
		}
		if earlier.Type == correction.TargetChange && earlier.Matches(from, c.Values) {
			return true, nil
		}
	}
	return false, nil
}

func editOf(s skill.Skill, script skill.Script, at int, step skill.Step, fix correction.Fix) library.Edit {
	script.Steps = fix.Put(script.Steps, at, step)
	return library.Edit{
		SkillID: s.ID, BaseRev: s.Rev, Script: script, Origin: skill.FromCorrection,
		Why: fmt.Sprintf("A correction changed step %d: %s.", at+1, fix.SummaryAt(step, script.Inputs)),
	}
}
