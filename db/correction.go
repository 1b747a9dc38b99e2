package db

import (
	"context"
	"crypto/sha256"
	"strings"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/correction"
	"rote/internal/model/pack"
	"rote/internal/model/paging"
	"rote/internal/platform/fault"
)

const (
	activeCorrection  = `c.enabled AND p.enabled AND (c.host IS NOT NULL OR p.everywhere)`
	selectCorrections = `SELECT c.id, c.pack_id, c.fix,
		coalesce(s.session_id, ''), coalesce(s.workflow_id, ''), coalesce(s.node_id, ''), coalesce(s.made_by, ''), c.applied, c.succeeded,
		p.name, c.enabled, c.flagged, coalesce(c.withdrawn::text, ''), ` + activeCorrection + `,
		(SELECT count(*) FROM correction_sources WHERE correction_id = c.id), c.created_at, c.updated_at
		FROM corrections c JOIN packs p ON p.id = c.pack_id
		LEFT JOIN LATERAL (SELECT * FROM correction_sources WHERE correction_id = c.id ORDER BY id LIMIT 1) s ON true`
)

func scanCorrection(row pgx.CollectableRow) (c pack.Correction, err error) {
	err = row.Scan(&c.ID, &c.PackID, &c.Fix, &c.SessionID, &c.WorkflowID, &c.NodeID, &c.Person, &c.Applied, &c.Succeeded,
		&c.PackName, &c.Enabled, &c.Flagged, &c.Withdrawn, &c.Active, &c.SourceCount, &c.CreatedAt, &c.UpdatedAt)
	return c, err
}

// Get returns one correction.
func (q correctionStore) Get(ctx context.Context, id string) (pack.Correction, error) {
	return one(ctx, q, "correction", scanCorrection, selectCorrections+` WHERE c.id = $1 AND coalesce(c.host, '') <> ALL($2)`, id, hiddenHosts(ctx))
}

// Active lists the corrections that may match on a host, without their sources.
func (q correctionStore) Active(ctx context.Context, host string) ([]correction.Correction, error) {
	return collect(ctx, q, func(row pgx.CollectableRow) (c correction.Correction, err error) {
		err = row.Scan(&c.ID, &c.PackID, &c.Fix, &c.Applied, &c.Succeeded)
		return c, err
	}, `SELECT c.id, c.pack_id, c.fix, c.applied, c.succeeded FROM corrections c JOIN packs p ON p.id = c.pack_id
		WHERE (c.host = $1 OR c.host IS NULL) AND $1 <> ALL($2::text[]) AND `+activeCorrection, host, hiddenHosts(ctx))
}

// OfPack lists all of a pack's corrections, oldest first.
func (q correctionStore) OfPack(ctx context.Context, packID string) ([]pack.Correction, error) {
	return collect(ctx, q, scanCorrection, selectCorrections+` WHERE c.pack_id = $1 AND coalesce(c.host, '') <> ALL($2) ORDER BY c.id`, packID, hiddenHosts(ctx))
}

// CorrectionFilter narrows a list of corrections.
type CorrectionFilter struct {
	PackID, Host string
	Type         correction.Type
	State        pack.CorrectionState
	// IDs lists only these, unless it is nil.
	IDs []string
	// Search is words that its targets, values, description or host must all contain.
	Search, After string
	Limit         int
}

var correctionStates = map[pack.CorrectionState]string{
	pack.CorrectionOn: `c.enabled`, pack.CorrectionOff: `NOT c.enabled`, pack.CorrectionFlagged: `c.flagged`, pack.CorrectionWithdrawn: `c.withdrawn IS NOT NULL`,
}

// List lists corrections, newest first.
func (q correctionStore) List(ctx context.Context, filter CorrectionFilter) (paging.Page[pack.Correction], error) {
	var c conditions
	c.visible(ctx, "c.host")
	c.andGiven(`c.pack_id = ?`, filter.PackID)
	c.andGiven(`c.host = ?`, filter.Host)
	c.andGiven(`c.type = ?`, string(filter.Type))
	c.andGiven(`c.id < ?`, filter.After)
	if filter.IDs != nil {
		c.and(`c.id = ANY(?)`, filter.IDs)
	}
	if clause := correctionStates[filter.State]; clause != "" {
		c.and(clause)
	}
	c.holdsWords(`c.words`, filter.Search)
	found, err := collect(ctx, q, scanCorrection, selectCorrections+c.page("c.id DESC", filter.Limit), c.args...)
	return paged(found, filter.Limit, func(c pack.Correction) string { return c.ID }), err
}

func fixIdentity(f correction.Fix) []byte {
	sum := sha256.Sum256([]byte(f.Identity()))
	return sum[:]
}

func fixWords(f correction.Fix) string {
	words := []string{f.Host, f.Action, f.ElementType, f.FailureReason, f.Description, f.Before(), f.After()}
	for _, params := range []correction.Params{f.OriginalParams, f.CorrectedParams} {
		for _, name := range params.Names() {
			words = append(words, params.Text(name))
		}
	}
	return strings.ReplaceAll(strings.ToValidUTF8(strings.Join(words, " "), ""), "\x00", "")
}

// Add stores a fix in a pack, unless the pack has the same fix. Either way it returns the correction's id.
// A new one needs a source before the transaction ends.
func (q correctionStore) Add(ctx context.Context, packID string, f correction.Fix) (id string, added bool, err error) {
	fresh := NewID()
	err = q.conn.QueryRow(ctx, `INSERT INTO corrections (id, pack_id, host, type, fix, identity, words, enabled) VALUES ($1, $2, nullif($3, ''), $4, $5, $6, $7, true)
		ON CONFLICT (pack_id, identity) DO UPDATE SET enabled = corrections.enabled RETURNING id`,
		fresh, packID, f.Host, f.Type, f, fixIdentity(f), fixWords(f)).Scan(&id)
	return id, id == fresh, err
}

// SaveFix replaces what a correction says. If that makes it another fix, its record starts again, and a withdrawal ends.
func (q correctionStore) SaveFix(ctx context.Context, id string, f correction.Fix) error {
	err := q.exec(ctx, `WITH other AS (UPDATE corrections SET applied = 0, succeeded = 0, streak = 0, flagged = false,
			enabled = enabled OR withdrawn IS NOT NULL, withdrawn = NULL WHERE id = $1 AND identity <> $2 RETURNING id)
		DELETE FROM correction_uses WHERE correction_id IN (SELECT id FROM other)`, id, fixIdentity(f))
	if err == nil {
		err = q.exec(ctx, `UPDATE corrections SET host = nullif($2, ''), type = $3, fix = $4, identity = $5, words = $6, updated_at = now() WHERE id = $1`,
			id, f.Host, f.Type, f, fixIdentity(f), fixWords(f))
	}
	if breaksUniqueness(err) {
		return fault.New(fault.KindConflict, "Another correction in this pack is already this same fix.")
	}
	return err
}

// Switch enables or disables a correction, which clears its flag and its withdrawal.
func (q correctionStore) Switch(ctx context.Context, id string, enabled bool) error {
	return q.exec(ctx, `UPDATE corrections SET enabled = $2, flagged = false, withdrawn = NULL, streak = 0, updated_at = now() WHERE id = $1`, id, enabled)
}

// Move puts a correction in another pack, and returns its id there. If that pack has the same fix, the two become one.
func (q correctionStore) Move(ctx context.Context, id, packID string) (string, error) {
	twins, err := collect(ctx, q, pgx.RowTo[string], `UPDATE corrections t SET applied = t.applied + c.applied, succeeded = t.succeeded + c.succeeded, updated_at = now()
		FROM corrections c WHERE c.id = $1 AND t.id <> $1 AND t.pack_id = $2 AND t.identity = c.identity RETURNING t.id`, id, packID)
	if err != nil {
		return "", err
	}
	if len(twins) == 0 {
		return id, q.exec(ctx, `UPDATE corrections SET pack_id = $2, updated_at = now() WHERE id = $1`, id, packID)
	}
	err = q.exec(ctx, `WITH sources AS (UPDATE correction_sources SET correction_id = $2 WHERE correction_id = $1),
			told AS (UPDATE feedback SET correction_id = $2 WHERE correction_id = $1)
		UPDATE correction_uses SET correction_id = $2 WHERE correction_id = $1
			AND run_id NOT IN (SELECT run_id FROM correction_uses WHERE correction_id = $2)`, id, twins[0])
	if err != nil {
		return "", err
	}
	return twins[0], q.Delete(ctx, id)
}

// Delete erases a correction with its sources and uses.
func (q correctionStore) Delete(ctx context.Context, id string) error {
	return q.exec(ctx, `DELETE FROM corrections WHERE id = $1`, id)
}
