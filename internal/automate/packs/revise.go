package packs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"rote/db"
	"rote/internal/automate/library"
	"rote/internal/model/correction"
	"rote/internal/model/paging"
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
		err = p.reviseCorrected(ctx, c, got)
	}
	if err != nil {
		got.note("The skill was not changed: " + p.cause(err))
	}
	if got.Active {
		revised, err := p.lend(ctx, got.Host, []correction.Correction{got.Correction.Correction}, c.Source.Person)
		if got.Revised = append(got.Revised, revised...); err != nil {
			got.note("A quarantined skill was not changed: " + p.cause(err))
		}
	}
}

// cause puts an error in words that may be shown, and logs one that may not.
func (p *Packs) cause(err error) string {
	if safe, ok := errors.AsType[*fault.Error](err); ok {
		return safe.Error()
	}
	p.options.Log.Error("cannot capture a correction in full", "error", err)
	return "Something went wrong inside Rote. Its log has the cause."
}

func (p *Packs) reviseCorrected(ctx context.Context, c Capture, got *Captured) error {
	s, err := p.store.Skills.Get(ctx, c.SkillID)
	if err != nil || got.Host != "" && got.Host != s.Host {
		return err
	}
	script, err := p.options.Library.Script(ctx, s.ID, s.Rev)
	if err != nil {
		return err
	}
	matches := func(step skill.Step) bool { return got.Matches(step, c.Values) }
	at, base := c.Index, *c.Step
	switch inPlace := at < len(script.Steps); {
	case inPlace && matches(script.Steps[at]):
		base = script.Steps[at]
	case inPlace && matches(base) && script.Steps[at].Action == base.Action && len(script.Steps[at].Corrected) > 0:
		// A person has thought better of a fix that no good run has borne out yet.
		if slices.Contains(script.Steps[at].Corrected, got.ID) {
			return nil
		}
	default: // the skill has changed since the run
		if at = slices.IndexFunc(script.Steps, matches); at < 0 {
			return nil
		}
		base = script.Steps[at]
	}
	step, changed := got.Revise(base, c.Values)
	if !changed {
		if got.Type == correction.Other || got.Merged {
			return nil
		}
		return unchanged(got.Fix, base, at)
	}
	edit := editOf(s.Skill, script, at, step, got.Fix)
	edit.By, edit.RunID = c.Source.Person, c.Source.SessionID
	revised, err := p.options.Library.Revise(ctx, edit)
	if err == nil {
		got.Revised = append(got.Revised, revised)
	}
	return err
}

// unchanged says why a fix leaves a step as it is.
func unchanged(fix correction.Fix, step skill.Step, index int) error {
	if fix.Type == correction.ParameterChange && !step.Action.Has(skill.Clicks) && skill.HasSlot(step.Value+step.URL+step.Text) {
		return fault.Invalid("", "This step takes its value from the task, so change the task. A correction never replaces a slot.")
	}
	return fault.Invalid("", "That would not change step %d. Choose another step, or another kind of change.", index+1)
}

// lend revises each quarantined skill of a host whose failed step one of some corrections answers. It goes on after an error.
func (p *Packs) lend(ctx context.Context, host string, corrections []correction.Correction, by string) (revised []skill.Skill, first error) {
	for filter := (db.SkillFilter{Host: host, State: skill.Quarantine, Limit: paging.MaxSize}); host != ""; {
		page, err := p.store.Skills.List(ctx, filter)
		for _, s := range page.Items {
			mended, err := p.mend(ctx, s.Skill, corrections, by)
			if first = cmp.Or(first, err); mended != nil {
				revised = append(revised, *mended)
			}
		}
		if first, filter.After = cmp.Or(first, err), page.Next; page.Next == "" {
			break
		}
	}
	return revised, first
}

// mend returns nil if no correction answers the step at which the skill last failed. The step keeps its learned write.
func (p *Packs) mend(ctx context.Context, s skill.Skill, corrections []correction.Correction, by string) (*skill.Skill, error) {
	failed, err := p.lastMiss(ctx, s.ID, s.Rev)
	if err != nil || failed == nil {
		return nil, err
	}
	if failed.failure.HeldFields() {
		if mended, err := p.mendContract(ctx, s, failed, corrections, by); mended != nil || err != nil {
			return mended, err
		}
	}
	for _, c := range correction.Matching(corrections, failed.step(), failed.values) {
		if step, changed := c.Lend(failed.step(), failed.values); changed {
			edit := editOf(s, failed.script, failed.index, step, c.Fix)
			edit.By = by
			if s, err = p.options.Library.Revise(ctx, edit); err != nil {
				return nil, err
			}
			return &s, nil
		}
	}
	return nil, nil
}

func editOf(s skill.Skill, script skill.Script, at int, step skill.Step, fix correction.Fix) library.Edit {
	script.Steps = fix.Put(script.Steps, at, step)
	return library.Edit{
		SkillID: s.ID, BaseRev: s.Rev, Script: script, Origin: skill.FromCorrection,
		Why: fmt.Sprintf("A correction changed step %d: %s.", at+1, fix.Filled(step, nil).Summary()),
	}
}
