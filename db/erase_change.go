package db

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

// DeleteHolders deletes holders by their keys, with all that hangs from them. Call it with their hosts locked.
func (q erasureStore) DeleteHolders(ctx context.Context, holder Holder, keys []string) error {
	own := Places[slices.IndexFunc(Places, func(p Place) bool { return p.Holder == holder })]
	deletion := fmt.Sprintf(`DELETE FROM %s AND %s = ANY($1)`, own.rows(), own.key)
	if holder == HolderRun {
		return q.exec(ctx, `WITH gone AS (`+deletion+` RETURNING id, host, idempotency_key),
			kept AS (INSERT INTO erased_keys SELECT idempotency_key, host FROM gone WHERE idempotency_key IS NOT NULL ON CONFLICT DO NOTHING)
			SELECT pg_notify($2, id) FROM gone`, keys, RunChannel)
	}
	return q.exec(ctx, deletion, keys)
}

// A Masker returns a column's texts with a value masked. A column that is no list has one text.
type Masker func(column Column, texts []string) []string

// MaskHolders rewrites the unsealed columns of holders, by their keys. A name that must be unique gains a number if it needs one.
func (q erasureStore) MaskHolders(ctx context.Context, holder Holder, keys []string, mask Masker) error {
	for _, place := range Places {
		for _, column := range place.Columns {
			if place.Holder != holder || column.sealedAs != "" {
				continue
			}
			if err := q.maskColumn(ctx, place, column, keys, mask); err != nil {
				return fmt.Errorf("masking %s.%s: %w", place.Table, column.Name, err)
			}
		}
	}
	return nil
}

func (q erasureStore) maskColumn(ctx context.Context, place Place, column Column, keys []string, mask Masker) error {
	type row struct {
		At    pgtype.TID
		Texts []string
	}
	read, written := `ARRAY[`+column.Name+`]`, `($2::text[])[1]`
	if column.List {
		read, written = column.Name, `$2`
	}
	rows, err := collect(ctx, q, pgx.RowToStructByPos[row], fmt.Sprintf(`SELECT ctid, %s FROM %s AND %s = ANY($1) FOR UPDATE`, read, place.rows(), place.key), keys)
	if err != nil {
		return err
	}
	for _, r := range rows {
		masked := mask(column, r.Texts)
		switch {
		case slices.Equal(masked, r.Texts):
			continue
		case column.cleared:
			masked[0] = ""
		case column.unique:
			if masked[0], err = q.unusedName(ctx, place, column, masked[0]); err != nil {
				return err
			}
		}
		if err := q.exec(ctx, fmt.Sprintf(`UPDATE %s SET %s = %s WHERE ctid = $1`, place.Table, column.Name, written), r.At, masked); err != nil {
			return err
		}
	}
	return nil
}

// unusedName numbers the mask in a name until no row has that name.
func (q erasureStore) unusedName(ctx context.Context, place Place, column Column, masked string) (string, error) {
	taken := fmt.Sprintf(`SELECT EXISTS (SELECT FROM %s WHERE lower(%s COLLATE "default") = lower($1))`, place.Table, column.Name)
	for name, number := masked, 2; ; number++ {
		if used, err := scalar[bool](ctx, q, taken, name); err != nil || !used {
			return name, err
		}
		name = strings.Replace(masked, secret.Hidden, fmt.Sprintf("%s %d", secret.Hidden, number), 1)
	}
}

// ScrubRevisions replaces the scripts of revisions, by their keys, with what scrub makes of them. Nil erases an earlier revision's
// script, and leaves a current one as it is. Call it with their hosts locked.
func (q erasureStore) ScrubRevisions(ctx context.Context, keys []string, scrub func(skill.Script) *skill.Script) error {
	type revision struct {
		SkillID string
		Rev     int
		Current bool
		Script  skill.Script
	}
	revisions, err := collect(ctx, q, pgx.RowToStructByPos[revision], `SELECT skill_id, rev, `+currentRevision+`, script FROM revisions
		WHERE `+revisionKey+` = ANY($1) AND script IS NOT NULL`, keys)
	if err != nil {
		return err
	}
	for _, r := range revisions {
		script := scrub(r.Script)
		if script == nil && r.Current {
			continue
		}
		if err := q.exec(ctx, `UPDATE revisions SET script = $3 WHERE skill_id = $1 AND rev = $2`,
			r.SkillID, r.Rev, script); err != nil {
			return err
		}
	}
	return nil
}

// UnlinkDocuments prepares for the deletion of documents. It takes some words out of what the links on their shelves said of
// other documents, and has every process read those shelves again.
func (q erasureStore) UnlinkDocuments(ctx context.Context, ids []string, words string) error {
	return q.exec(ctx, `WITH shelves AS (
			UPDATE document_shelves SET version = $2 WHERE id IN (SELECT shelf_id FROM documents WHERE id = ANY($1)) RETURNING id)
		UPDATE documents SET terms = ts_filter(terms, '{a,b}') || ts_delete(ts_filter(terms, '{c}'),
			tsvector_to_array(to_tsvector(`+textSearch+`, regexp_replace($3, '[\W_]', ' ', 'g'))))
		WHERE shelf_id IN (TABLE shelves)`, ids, NewID(), words)
}

// DeleteOtherScreenshots erases the screenshots of the other runs on these runs' hosts.
func (q erasureStore) DeleteOtherScreenshots(ctx context.Context, ids []string) error {
	return q.exec(ctx, `DELETE FROM `+otherScreenshots, ids)
}
