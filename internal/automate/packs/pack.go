package packs

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rote/db"
	"rote/internal/format/filein"
	"rote/internal/model/pack"
	"rote/internal/model/paging"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

// The limits of a pack's own fields.
const (
	maxNameLength        = 100
	maxDescriptionLength = 2000
	maxLabelLength       = 50
	maxTags              = 20
)

// PackChange sets some of a pack's fields. A nil one stays as it is.
type PackChange struct {
	Name        *string   `json:"name,omitempty"`
	Description *string   `json:"description,omitempty"`
	Tags        *[]string `json:"tags,omitempty"`
	Category    *string   `json:"category,omitempty"`
	Enabled     *bool     `json:"enabled,omitempty"`
	Everywhere  *bool     `json:"match_everywhere,omitempty"`
}

// onto returns the fields with the change made, tidied and checked.
func (c PackChange) onto(f pack.Fields) (pack.Fields, error) {
	f.Name, f.Category = oneLine(*cmp.Or(c.Name, &f.Name)), oneLine(*cmp.Or(c.Category, &f.Category))
	f.Description = secret.RedactCredentials(strings.TrimSpace(filein.UnixLines(*cmp.Or(c.Description, &f.Description))))
	f.Enabled, f.Everywhere = *cmp.Or(c.Enabled, &f.Enabled), *cmp.Or(c.Everywhere, &f.Everywhere)
	given := *cmp.Or(c.Tags, &f.Tags)
	f.Tags = []string{}
	for _, tag := range given {
		if tag = oneLine(tag); tag == "" || slices.ContainsFunc(f.Tags, func(kept string) bool { return strings.EqualFold(kept, tag) }) {
			continue
		}
		if f.Tags = append(f.Tags, tag); len(f.Tags) > maxTags {
			return f, fault.Invalid("tags", "has more than %d tags", maxTags)
		}
		if err := checkText("tags", tag, maxLabelLength); err != nil {
			return f, err
		}
	}
	if f.Name == "" {
		return f, fault.Invalid("name", "is empty; give the pack a name")
	}
	return f, cmp.Or(checkText("name", f.Name, maxNameLength), checkText("description", f.Description, maxDescriptionLength),
		checkText("category", f.Category, maxLabelLength))
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// List returns a page of packs, by name.
func (p *Packs) List(ctx context.Context, search, after string, limit int) (paging.Page[pack.Pack], error) {
	return p.store.Packs.List(ctx, search, after, limit)
}

// Get returns one pack.
func (p *Packs) Get(ctx context.Context, id string) (pack.Pack, error) {
	return p.store.Packs.Get(ctx, id)
}

// Create makes a pack, which is enabled unless the fields say otherwise.
func (p *Packs) Create(ctx context.Context, given PackChange) (pack.Pack, error) {
	fields, err := given.onto(pack.Fields{Enabled: true})
	if err != nil {
		return pack.Pack{}, err
	}
	id := db.NewID()
	if added, err := p.store.Packs.Add(ctx, id, fields); err != nil || !added {
		return pack.Pack{}, cmp.Or(err, error(db.ErrPackNameTaken))
	}
	return p.store.Packs.Get(ctx, id)
}

// ChangedPack is a pack after a change that may have let corrections match.
type ChangedPack struct {
	pack.Pack
	Reach
}

// Update changes a pack. Quarantined skills that its corrections now mend get their next revision.
func (p *Packs) Update(ctx context.Context, id string, change PackChange, by string) (changed ChangedPack, err error) {
	var before pack.Fields
	err = p.store.Tx(ctx, func(q *db.Queries) error {
		if err := q.Packs.Lock(ctx, id); err != nil {
			return err
		}
		if changed.Pack, err = q.Packs.Get(ctx, id); err != nil {
			return err
		}
		before = changed.Fields
		fields, err := change.onto(before)
		if err == nil && fields.Enabled != before.Enabled {
			err = checkWholePack(ctx, q, id)
		}
		if err != nil {
			return err
		}
		changed.Fields = fields
		return q.Packs.Save(ctx, id, fields)
	})
	matchesMore := changed.Enabled && !before.Enabled || changed.Everywhere && !before.Everywhere
	if err != nil || !matchesMore {
		return changed, err
	}
	fresh, err := p.store.Corrections.OfPack(ctx, id)
	changed.Reach = p.mendQuarantined(ctx, by, fresh...)
	return changed, err
}

// Delete erases a pack with its corrections, and returns it as it was. Skills keep the revisions that they took from it.
func (p *Packs) Delete(ctx context.Context, id string) (pack.Pack, error) {
	pack, err := p.store.Packs.Get(ctx, id)
	if err == nil {
		err = checkWholePack(ctx, p.store.Queries, id)
	}
	if err != nil {
		return pack, err
	}
	return pack, p.store.Packs.Delete(ctx, id)
}

// checkWholePack refuses an action that would reach corrections which the caller may not see.
func checkWholePack(ctx context.Context, q *db.Queries, id string) error {
	hidden, err := q.Packs.HasHidden(ctx, id)
	if hidden {
		return fault.New(fault.KindForbidden, "This pack also holds corrections of a restricted host. An admin can do this.")
	}
	return err
}

// StatisticsDays is how far back a pack's uses are given by day.
const StatisticsDays = 30

// Statistics sums up a pack.
func (p *Packs) Statistics(ctx context.Context, id string) (pack.Statistics, error) {
	if _, err := p.store.Packs.Get(ctx, id); err != nil {
		return pack.Statistics{}, err
	}
	return p.store.Packs.Statistics(ctx, id, StatisticsDays)
}
