package packs

import (
	"cmp"
	"context"
	"slices"

	"rote/db"
	"rote/internal/model/correction"
	"rote/internal/model/pack"
	"rote/internal/model/skill"
)

// MaxFailures is how many failed uses in a row switch off a correction that has once worked.
const MaxFailures = 3

// ForHost lists the corrections that may match on a host, without their sources. It is one indexed query.
func (p *Packs) ForHost(ctx context.Context, host string) ([]correction.Correction, error) {
	return p.store.Corrections.Active(ctx, host)
}

// StepCorrection is a correction that matches one of a skill's steps.
type StepCorrection struct {
	// Step counts from 0.
	Step int `json:"step"`
	correction.Correction
}

// ForSteps lists the corrections that match a skill's steps, by step and then best first. The steps are templates.
// With a run's values, each correction's slots are filled.
func (p *Packs) ForSteps(ctx context.Context, host string, steps []skill.Step, values []string) ([]StepCorrection, error) {
	all, err := p.ForHost(ctx, host)
	found := []StepCorrection{}
	for i, step := range steps {
		for _, c := range correction.Matching(all, step, values) {
			c.Fix = c.Filled(step, values)
			found = append(found, StepCorrection{Step: i, Correction: c})
		}
	}
	return found, err
}

// Count records the uses of one run, in the transaction that ends it. It returns the corrections that this switched off.
func (p *Packs) Count(ctx context.Context, q *db.Queries, uses []correction.Use) (switchedOff []string, err error) {
	var failed []string
	for _, use := range inLockOrder(uses) {
		if err := q.Corrections.CountUse(ctx, use); err != nil {
			return nil, err
		}
		if !use.OK {
			failed = append(failed, use.CorrectionID)
		}
	}
	if len(failed) == 0 {
		return nil, nil
	}
	return q.Corrections.FlagFailing(ctx, failed, MaxFailures)
}

// inLockOrder sorts uses, since a correction with no host is used under the locks of different hosts.
func inLockOrder(uses []correction.Use) []correction.Use {
	return slices.SortedStableFunc(slices.Values(uses), func(a, b correction.Use) int { return cmp.Compare(a.CorrectionID, b.CorrectionID) })
}

// Flagged lists the newest corrections that were switched off because they kept failing.
func (p *Packs) Flagged(ctx context.Context, limit int) ([]pack.Correction, error) {
	page, err := p.store.Corrections.List(ctx, db.CorrectionFilter{State: pack.CorrectionFlagged, Limit: limit})
	return page.Items, err
}
