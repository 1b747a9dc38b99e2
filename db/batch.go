package db

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/batch"
	"rote/internal/model/paging"
)

const selectBatches = `SELECT id, host, skill_id, task, status, content, turns, resumed_at, coalesce(rehearsal_run, ''), rehearsal_row,
	made_by, holder, created_at, updated_at FROM batches`

func (q batchStore) scanBatch(row pgx.CollectableRow) (b batch.Batch, err error) {
	var sealed []byte
	err = row.Scan(&b.ID, &b.Host, &b.SkillID, &b.Task, &b.Status, &sealed, &b.Turns, &b.ResumedAt, &b.RehearsalRun, &b.RehearsalRow,
		&b.By, &b.Holder, &b.CreatedAt, &b.UpdatedAt)
	if err == nil {
		err = q.openJSON("batch "+b.ID, sealed, &b.Content)
	}
	return b, err
}

// Save stores a new or changed batch, and tells those who watch it. Call it with the host locked.
func (q batchStore) Save(ctx context.Context, b batch.Batch) error {
	sealed := q.sealed("batch "+b.ID, b.Content)
	return q.exec(ctx, `WITH saved AS (INSERT INTO batches (id, host, skill_id, task, status, content, terms, turns, resumed_at, rehearsal_run, rehearsal_row, made_by, holder)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, (SELECT id FROM runs WHERE id = $10), $11, $12, $14)
		ON CONFLICT (id) DO UPDATE SET task = $4, status = $5, content = $6, terms = $7, turns = $8, resumed_at = $9,
			rehearsal_run = excluded.rehearsal_run, rehearsal_row = $11, made_by = $12, holder = $14, updated_at = clock_timestamp()
		RETURNING id) SELECT pg_notify($13, id) FROM saved`,
		b.ID, b.Host, b.SkillID, b.Task, b.Status, sealed, q.all.Runs.wordTerms(b.Name+" "+b.Task), b.Turns, b.ResumedAt, b.RehearsalRun, b.RehearsalRow, b.By, BatchChannel, b.Holder)
}

// GetUncounted returns one batch without counting its rows.
func (q batchStore) GetUncounted(ctx context.Context, id string) (batch.Batch, error) {
	return one(ctx, q, "batch", q.scanBatch, selectBatches+` WHERE id = $1 AND status <> 'deleted' AND host <> ALL($2)`, id, hiddenHosts(ctx))
}

// Get returns one batch.
func (q batchStore) Get(ctx context.Context, id string) (batch.Batch, error) {
	b, err := q.GetUncounted(ctx, id)
	if err != nil {
		return b, err
	}
	found := []batch.Batch{b}
	err = q.countBatchRows(ctx, found)
	return found[0], err
}

// BatchFilter narrows a list of batches.
type BatchFilter struct {
	Host    string
	SkillID string
	Status  batch.Status
	// Search is whole words of the file's name or of the task.
	Search string
	After  string
	Limit  int
}

// List lists batches, newest first.
func (q batchStore) List(ctx context.Context, filter BatchFilter) (paging.Page[batch.Batch], error) {
	var c conditions
	c.and(`status <> 'deleted'`)
	c.visible(ctx, "host")
	c.andGiven(`host = ?`, filter.Host)
	c.andGiven(`status = ?`, string(filter.Status))
	c.andGiven(`skill_id = ?`, filter.SkillID)
	c.andGiven(`id < ?`, filter.After)
	if strings.TrimSpace(filter.Search) != "" {
		c.and(`terms @> ?`, q.all.Runs.wordTerms(filter.Search))
	}
	batches, err := collect(ctx, q, q.scanBatch, selectBatches+c.page("id DESC", filter.Limit), c.args...)
	if err != nil {
		return paging.Page[batch.Batch]{}, err
	}
	page := paged(batches, filter.Limit, func(b batch.Batch) string { return b.ID })
	return page, q.countBatchRows(ctx, page.Items)
}

// Empty erases the rows of a batch, but for the fingerprints of those that wrote.
func (q batchStore) Empty(ctx context.Context, id string) error {
	return q.exec(ctx, `WITH gone AS (DELETE FROM batch_rows WHERE batch_id = $1 AND NOT wrote)
		UPDATE batch_rows SET content = NULL, run_id = NULL WHERE batch_id = $1 AND wrote`, id)
}

// OfRun returns the id of the batch that a run is a row of, or "".
func (q batchStore) OfRun(ctx context.Context, runID string) (string, error) {
	return scalar[string](ctx, q, `SELECT coalesce((SELECT batch_id FROM batch_rows WHERE run_id = $1 LIMIT 1), '')`, runID)
}
