package packs

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"rote/db"
	"rote/internal/automate/library"
	"rote/internal/model/correction"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// Setback is what came of a failed use of a correction.
type Setback struct {
	correction.Use
	// Withdrawn is set if the use has switched the correction off.
	Withdrawn bool
	// Revised lists the skills that have gone back to what they were before it.
	Revised []skill.Skill
}

// Withdraw takes each correction that has failed in a run out of that run's skill. One that has never worked is also switched off,
// and leaves every skill of the host that took it untried. q's transaction must hold the host's lock.
func (p *Packs) Withdraw(ctx context.Context, q *db.Queries, uses []correction.Use, by string) (setbacks []Setback, err error) {
	for _, use := range inLockOrder(uses) {
		if use.OK {
			continue
		}
		setback, err := p.withdraw(ctx, q, use, by)
		if err != nil {
			return nil, err
		}
		setbacks = append(setbacks, setback)
	}
	return setbacks, nil
}

// Untested returns the corrections that a coach made in a run, as the uses of a run that has stopped. It takes their host's lock, for Withdraw.
func (p *Packs) Untested(ctx context.Context, q *db.Queries, runID string) ([]correction.Use, error) {
	uses, err := q.Corrections.MadeIn(ctx, runID, string(FromCoaching))
	if err != nil || len(uses) == 0 {
		return nil, err
	}
	for i := range uses {
		uses[i].Cause = correction.Stopped
	}
	return uses, q.Hosts.Lock(ctx, uses[0].Host)
}

func (p *Packs) withdraw(ctx context.Context, q *db.Queries, use correction.Use, by string) (setback Setback, err error) {
	setback.Use = use
	if setback.Withdrawn, err = q.Corrections.Withdraw(ctx, use.CorrectionID, use.Cause); err != nil {
		return setback, err
	}
	c, err := markedBy(ctx, q, use.CorrectionID)
	if err != nil {
		return setback, err
	}
	takers := []string{use.SkillID}
	if c.Succeeded == 0 {
		untried, err := q.Corrections.UntriedIn(ctx, c.ID, use.Host)
		if err != nil {
			return setback, err
		}
		takers = append(takers, untried...)
	}
	for _, id := range distinct(takers) {
		// A run that reported success has already made the skill keep the correction.
		kept := id == use.SkillID && use.Cause == correction.Incorrect
		revised, err := p.exchange(ctx, q, id, exchange{former: c, kept: kept, why: use.Cause.Words(), by: by, runID: use.RunID})
		if err != nil {
			return setback, err
		}
		setback.Revised = append(setback.Revised, revised...)
	}
	return setback, nil
}

func distinct(ids []string) []string { return slices.Compact(slices.Sorted(slices.Values(ids))) }

// markedBy returns the correction that a step's mark names. One that has been deleted has only its id.
func markedBy(ctx context.Context, q *db.Queries, id string) (correction.Correction, error) {
	c, err := q.Corrections.Get(ctx, id)
	c.ID = id
	return c.Correction, fault.IgnoreNotFound(err)
}

// exchange takes a correction out of a skill, and may put another in its place.
type exchange struct {
	former correction.Correction
	// next is nil if the skill only goes back.
	next *correction.Correction
	// kept is as in correction.TakeBack.
	kept bool
	// madeHere is set for the skill in which a person made the former correction, which its marks no longer say once it is kept.
	madeHere bool
	// why completes "…, because" and speaks of the former correction.
	why       string
	by, runID string
}

// exchange makes a skill's next revision, and returns it. It returns none if the skill does not have the former correction, or cannot be changed.
func (p *Packs) exchange(ctx context.Context, q *db.Queries, skillID string, e exchange) ([]skill.Skill, error) {
	s, history, err := p.options.Library.LockedHistory(ctx, q, skillID)
	if err != nil {
		return nil, fault.IgnoreRefusal(fault.IgnoreNotFound(err))
	}
	steps, takings := e.former.TakeBack(history, e.kept)
	if len(takings) == 0 {
		return nil, nil
	}
	at := takings[0].At
	edit := library.Edit{SkillID: s.ID, BaseRev: s.Rev, Script: *history[0].Script, Origin: skill.FromRollback, By: e.by, RunID: e.runID}
	edit.Why = fmt.Sprintf("Step %d is back as it was before a correction, because %s.", at+1, e.why)
	if e.next != nil && cmp.Or(e.next.Host, s.Host) == s.Host {
		for i := range takings {
			takings[i].Own = takings[i].Own || e.madeHere
		}
		steps = e.next.TakePlaceOf(e.former.Fix, steps, takings)
		if slices.Contains(correction.Marks(steps[at]), e.next.ID) {
			edit.Origin = skill.FromCorrection
			edit.Why = fmt.Sprintf("Step %d follows its correction, because %s: %s.", at+1, e.why, e.next.SummaryAt(steps[at], edit.Script.Inputs))
		}
	}
	edit.Script.Steps = steps
	revised, err := p.options.Library.ReviseIn(ctx, q, edit)
	if err != nil {
		return nil, fault.IgnoreRefusal(err)
	}
	return []skill.Skill{revised}, nil
}
