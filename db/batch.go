package db

import (
	"context"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"rote/internal/format/sheet"
	"rote/internal/model/run"
)

// BatchStatus is where a batch stands.
type BatchStatus string

// The statuses of a batch. A deleted one is never shown, and only remembers which rows it wrote.
const (
	BatchDraft     BatchStatus = "draft"
	BatchRunning   BatchStatus = "running"
	BatchPaused    BatchStatus = "paused"
	BatchComplete  BatchStatus = "finished"
	BatchCancelled BatchStatus = "cancelled"
	BatchDeleted   BatchStatus = "deleted"
)

// Batch is one skill over the rows of one file.
type Batch struct {
	ID      string      `json:"id"`
	Host    string      `json:"host"`
	SkillID string      `json:"skill_id"`
	Task    string      `json:"task"`
	Status  BatchStatus `json:"status"`
	BatchContent
	// Counts is filled in by Batch and Batches only.
	Counts       BatchCounts `json:"counts"`
	RehearsalRun string      `json:"rehearsal_run,omitempty"`
	RehearsalRow int         `json:"rehearsal_row,omitempty"`
	// By is who uploaded it, and then who last started or resumed it.
	By        string    `json:"by"`
	CreatedAt time.Time `json:"created_at"`
	UpdatedAt time.Time `json:"updated_at"`
	// Turns counts the runs that it has started. Failures in a row count after the turn ResumedAt.
	Turns     int `json:"-"`
	ResumedAt int `json:"-"`
	// Hidden lists the hosts that were restricted from whoever started it, as they are from its runs.
	Hidden []string `json:"-"`
}

// sealedBatch is what a batch's content column holds.
type sealedBatch struct {
	BatchContent
	Hidden []string `json:"hidden,omitempty"`
}

// BatchContent is the part of a batch that is stored sealed.
type BatchContent struct {
	Name   string       `json:"name"`
	Layout sheet.Layout `json:"file"`
	// Inputs has one entry for each slot, in the task's order.
	Inputs  []BatchInput `json:"inputs"`
	Options BatchOptions `json:"options"`
	// SecretColumns are never shown or exported.
	SecretColumns []int `json:"secret_columns"`
	// Why says what paused it.
	Why string `json:"why,omitempty"`
}

// BatchInput is a slot with the column that fills it.
type BatchInput struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	// Column counts from 1, and is 0 until one is chosen.
	Column int `json:"column"`
}

// BatchOptions are given to each row's run, as in run.Request.
type BatchOptions struct {
	URL           string       `json:"url,omitempty"`
	SignIn        string       `json:"sign_in,omitempty"`
	Fallback      run.Fallback `json:"fallback,omitempty"`
	StepTimeoutMS int          `json:"step_timeout_ms,omitempty"`
}

const selectBatches = `SELECT id, host, skill_id, task, status, content, turns, resumed_at, coalesce(rehearsal_run, ''), rehearsal_row,
	made_by, created_at, updated_at FROM batches`

func (q *Queries) scanBatch(row pgx.CollectableRow) (b Batch, err error) {
	var sealed []byte
	err = row.Scan(&b.ID, &b.Host, &b.SkillID, &b.Task, &b.Status, &sealed, &b.Turns, &b.ResumedAt, &b.RehearsalRun, &b.RehearsalRow,
		&b.By, &b.CreatedAt, &b.UpdatedAt)
	var content sealedBatch
	if err == nil {
		err = q.openJSON("batch "+b.ID, sealed, &content)
	}
	b.BatchContent, b.Hidden = content.BatchContent, content.Hidden
	return b, err
}

// SaveBatch stores a new or changed batch, and tells those who watch it. Call it with the host locked.
func (q *Queries) SaveBatch(ctx context.Context, b Batch) error {
	sealed, err := q.sealJSON("batch "+b.ID, sealedBatch{b.BatchContent, b.Hidden})
	if err != nil {
		return err
	}
	return q.exec(ctx, `WITH saved AS (INSERT INTO batches (id, host, skill_id, task, status, content, terms, turns, resumed_at, rehearsal_run, rehearsal_row, made_by)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, (SELECT id FROM runs WHERE id = $10), $11, $12)
		ON CONFLICT (id) DO UPDATE SET task = $4, status = $5, content = $6, terms = $7, turns = $8, resumed_at = $9,
			rehearsal_run = excluded.rehearsal_run, rehearsal_row = $11, made_by = $12, updated_at = clock_timestamp()
		RETURNING id) SELECT pg_notify($13, id) FROM saved`,
		b.ID, b.Host, b.SkillID, b.Task, b.Status, sealed, q.wordTerms(b.Name+" "+b.Task), b.Turns, b.ResumedAt, b.RehearsalRun, b.RehearsalRow, b.By, BatchChannel)
}

// UncountedBatch returns one batch without counting its rows.
func (q *Queries) UncountedBatch(ctx context.Context, id string) (Batch, error) {
	return one(ctx, q, "batch", q.scanBatch, selectBatches+` WHERE id = $1 AND status <> 'deleted' AND host <> ALL($2)`, id, Hidden(ctx))
}

// Batch returns one batch.
func (q *Queries) Batch(ctx context.Context, id string) (Batch, error) {
	b, err := q.UncountedBatch(ctx, id)
	if err != nil {
		return b, err
	}
	found := []Batch{b}
	err = q.countBatchRows(ctx, found)
	return found[0], err
}

// BatchFilter narrows a list of batches.
type BatchFilter struct {
	Host    string
	SkillID string
	Status  BatchStatus
	// Search is whole words of the file's name or of the task.
	Search string
	After  string
	Limit  int
}

// Batches lists batches, newest first.
func (q *Queries) Batches(ctx context.Context, filter BatchFilter) (Page[Batch], error) {
	var c conditions
	c.and(`status <> 'deleted'`)
	c.visible(ctx, "host")
	for _, equal := range [][2]string{{"host = ?", filter.Host}, {"status = ?", string(filter.Status)}, {"skill_id = ?", filter.SkillID}, {"id < ?", filter.After}} {
		if equal[1] != "" {
			c.and(equal[0], equal[1])
		}
	}
	if strings.TrimSpace(filter.Search) != "" {
		c.and(`terms @> ?`, q.wordTerms(filter.Search))
	}
	size := pageSize(filter.Limit)
	batches, err := collect(ctx, q, q.scanBatch, selectBatches+c.where("id DESC", size), c.args...)
	if err != nil {
		return Page[Batch]{}, err
	}
	page := paged(batches, size, func(b Batch) string { return b.ID })
	return page, q.countBatchRows(ctx, page.Items)
}

// EmptyBatch erases the rows of a batch, but for the fingerprints of those that wrote.
func (q *Queries) EmptyBatch(ctx context.Context, id string) error {
	return q.exec(ctx, `WITH gone AS (DELETE FROM batch_rows WHERE batch_id = $1 AND NOT wrote)
		UPDATE batch_rows SET content = NULL, run_id = NULL WHERE batch_id = $1 AND wrote`, id)
}

// BatchOfRun returns the id of the batch that a run is a row of, or "".
func (q *Queries) BatchOfRun(ctx context.Context, runID string) (id string, err error) {
	err = q.conn.QueryRow(ctx, `SELECT coalesce((SELECT batch_id FROM batch_rows WHERE run_id = $1 LIMIT 1), '')`, runID).Scan(&id)
	return id, err
}
