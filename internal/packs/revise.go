package packs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"rote/db"
	"rote/internal/fault"
	"rote/internal/library"
	"rote/internal/skill"
)

// reviseSkills gives a captured correction to the skills that take it at once. The correction is kept whatever happens here.
func (p *Packs) reviseSkills(ctx context.Context, c Capture, got *Captured) {
	if c.SkillID != "" && c.Step != nil {
		if err := p.reviseCorrected(ctx, c, got); err != nil {
			got.note("The skill was not changed: " + p.cause(err))
		}
	}
	if got.Active && got.Host != "" {
		if err := p.reviseQuarantined(ctx, c, got); err != nil {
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
	s, err := p.store.Skill(ctx, c.SkillID)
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
		return nil
	}
	return p.revise(ctx, s.Skill, script, at, step, c, got)
}

func (p *Packs) reviseQuarantined(ctx context.Context, c Capture, got *Captured) (first error) {
	filter := db.SkillFilter{Host: got.Host, State: skill.Quarantine, Limit: db.MaxPageSize}
	for {
		page, err := p.store.Skills(ctx, filter)
		if err != nil {
			return err
		}
		for _, s := range page.Items {
			first = cmp.Or(first, p.lend(ctx, s.Skill, c, got))
		}
		if filter.After = page.Next; page.Next == "" {
			return first
		}
	}
}

// lend revises a quarantined skill if the correction answers the step at which it last failed. The step keeps its learned write.
func (p *Packs) lend(ctx context.Context, s skill.Skill, c Capture, got *Captured) error {
	failed, err := p.lastMiss(ctx, s.ID, s.Rev)
	if err != nil || failed == nil || !got.Matches(failed.step(), failed.values) {
		return err
	}
	step, changed := got.Apply(failed.step(), failed.values)
	if !changed {
		return nil
	}
	return p.revise(ctx, s, failed.script, failed.index, step, c, got)
}

func (p *Packs) revise(ctx context.Context, s skill.Skill, script skill.Script, at int, step skill.Step, c Capture, got *Captured) error {
	script.Steps = slices.Clone(script.Steps)
	script.Steps[at] = step
	edit := library.Edit{
		SkillID: s.ID, BaseRev: s.Rev, Script: script, Origin: skill.FromCorrection, By: c.Source.Person,
		Why: fmt.Sprintf("A correction changed step %d: %s.", at+1, got.Filled(step, nil).Summary()),
	}
	if c.SkillID != "" {
		edit.RunID = c.Source.SessionID
	}
	revised, err := p.options.Library.Revise(ctx, edit)
	if err == nil {
		got.Revised = append(got.Revised, revised)
	}
	return err
}
