package packs

import (
	"context"
	"slices"

	"rote/db"
	"rote/internal/model/correction"
	"rote/internal/model/pack"
	"rote/internal/model/paging"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// historyLength is how many of a correction's sources and uses its detail has.
const historyLength = 20

// Corrections returns a page of corrections, newest first.
func (p *Packs) Corrections(ctx context.Context, filter db.CorrectionFilter) (page paging.Page[pack.Correction], err error) {
	switch {
	case filter.Type != "" && !slices.Contains(correction.Types, filter.Type):
		return page, correction.ErrUnknownType("type")
	case filter.State != "" && !slices.Contains(pack.CorrectionStates, filter.State):
		return page, fault.Invalid("state", "must be on, off, flagged or withdrawn")
	case filter.Host != "":
		if filter.Host, err = skill.ParseHost(filter.Host); err != nil {
			return page, err
		}
	}
	return p.store.Corrections.List(ctx, filter)
}

// Detail is a correction with its latest sources and uses, newest first.
type Detail struct {
	pack.Correction
	Sources []pack.CorrectionSource `json:"sources"`
	Uses    []pack.CorrectionUse    `json:"uses"`
}

// Correction returns one correction.
func (p *Packs) Correction(ctx context.Context, id string) (d Detail, err error) {
	if d.Correction, err = p.store.Corrections.Get(ctx, id); err != nil {
		return d, err
	}
	if d.Sources, err = p.store.Corrections.Sources(ctx, id, historyLength); err != nil {
		return d, err
	}
	d.Uses, err = p.store.Corrections.Uses(ctx, id, historyLength)
	return d, err
}

// CorrectionChange changes a correction. What it leaves out stays as it is.
type CorrectionChange struct {
	// Fix replaces all that the correction says.
	Fix     *correction.Fix
	Enabled *bool
	// Pack is the id or name of the pack to move it to.
	Pack string
}

// Change edits, switches and moves a correction, all or nothing. One that is moved to a pack with the same fix becomes part of that,
// so the result may have another id. The skills that took it follow an edit, and quarantined skills that it now mends get their next revision.
func (p *Packs) Change(ctx context.Context, id string, change CorrectionChange, by string) (Captured, error) {
	var got Captured
	before, err := p.store.Corrections.Get(ctx, id)
	if err != nil {
		return got, err
	}
	if change.Fix != nil {
		fix, notice, err := Capture{Fix: *change.Fix, Source: before.Source}.storable()
		if err != nil {
			return got, err
		}
		change.Fix, got.Notice = &fix, notice
	}
	worked, err := p.store.Corrections.WorkedIn(ctx, id) // an edit starts the record again
	if err != nil {
		return got, err
	}
	if err = p.store.Tx(ctx, func(q *db.Queries) (err error) {
		if id, err = change.apply(ctx, q, id); err == nil {
			got.Correction, err = q.Corrections.Get(ctx, id)
		}
		return err
	}); err != nil {
		return got, err
	}
	got.Merged = id != before.ID
	edited := got.Identity() != before.Identity()
	if edited {
		got.add(p.followEdit(ctx, before, got.Correction, worked, by))
	}
	if edited || !before.Active {
		got.add(p.mendQuarantined(ctx, by, got.Correction))
	}
	return got, nil
}

func (c CorrectionChange) apply(ctx context.Context, q *db.Queries, id string) (string, error) {
	if c.Fix != nil {
		if err := claimHost(ctx, q, c.Fix.Host); err != nil {
			return "", err
		}
		if err := q.Corrections.SaveFix(ctx, id, *c.Fix); err != nil {
			return "", err
		}
	}
	if c.Pack != "" {
		packID, err := holdNamed(ctx, q, c.Pack)
		if err != nil {
			return "", err
		}
		if id, err = q.Corrections.Move(ctx, id, packID); err != nil {
			return "", err
		}
	}
	if c.Enabled != nil {
		return id, q.Corrections.Switch(ctx, id, *c.Enabled)
	}
	return id, nil
}

// DeleteCorrection erases a correction, and returns it as it was. Skills keep the revisions that they took from it.
func (p *Packs) DeleteCorrection(ctx context.Context, id string) (pack.Correction, error) {
	c, err := p.store.Corrections.Get(ctx, id)
	if err != nil {
		return c, err
	}
	return c, p.store.Corrections.Delete(ctx, id)
}

// Move puts corrections in a pack, all or nothing, and returns that pack. Quarantined skills that they now mend get their next revision.
func (p *Packs) Move(ctx context.Context, ids []string, packName, by string) (to ChangedPack, err error) {
	var fresh []pack.Correction
	err = p.store.Tx(ctx, func(q *db.Queries) error {
		packID, err := holdNamed(ctx, q, packName)
		if err != nil {
			return err
		}
		for _, id := range distinct(ids) {
			moved, wasActive, err := move(ctx, q, id, packID)
			if err != nil {
				return err
			}
			if !wasActive {
				fresh = append(fresh, moved)
			}
		}
		to.Pack, err = q.Packs.Get(ctx, packID)
		return err
	})
	if err == nil {
		to.Reach = p.mendQuarantined(ctx, by, fresh...)
	}
	return to, err
}

func move(ctx context.Context, q *db.Queries, id, packID string) (moved pack.Correction, wasActive bool, err error) {
	before, err := q.Corrections.Get(ctx, id)
	if err != nil {
		return moved, false, err
	}
	if id, err = q.Corrections.Move(ctx, id, packID); err != nil {
		return moved, false, err
	}
	moved, err = q.Corrections.Get(ctx, id)
	return moved, before.Active, err
}
