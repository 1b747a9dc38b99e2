package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/assistant"
	"rote/internal/model/paging"
)

const selectAssistantFiles = `SELECT path, content, previous, octet_length(content), change, edited, upload_hash FROM assistant_files WHERE assistant_id = $1`

// All returns an assistant's files by path, with those that the latest upload removed.
func (q assistantFileStore) All(ctx context.Context, assistantID string) ([]assistant.File, error) {
	return collect(ctx, q, pgx.RowToStructByPos[assistant.File], selectAssistantFiles+` ORDER BY path`, assistantID)
}

// Get returns one file, which the latest upload may have removed.
func (q assistantFileStore) Get(ctx context.Context, assistantID, path string) (assistant.File, error) {
	return one(ctx, q, "file", pgx.RowToStructByPos[assistant.File], selectAssistantFiles+` AND path = $2`, assistantID, path)
}

// AssistantFileFilter selects some of an assistant's files.
type AssistantFileFilter struct {
	AssistantID string
	// Search is looked for in paths and contents.
	Search  string
	Changed bool
	After   string
	Limit   int
}

// List lists files by path, without their contents.
func (q assistantFileStore) List(ctx context.Context, filter AssistantFileFilter) (paging.Page[assistant.File], error) {
	var c conditions
	c.and("assistant_id = ? AND path > ?", filter.AssistantID, filter.After)
	if filter.Search != "" {
		c.and("("+holds("path")+" OR "+holds("content")+")", filter.Search, filter.Search)
	}
	if filter.Changed {
		c.and("change <> ''")
	}
	size := pageSize(filter.Limit)
	found, err := collect(ctx, q, pgx.RowToStructByPos[assistant.File],
		`SELECT path, '', '', octet_length(content), change, edited, upload_hash FROM assistant_files`+c.where("path", size), c.args...)
	return paged(found, size, func(f assistant.File) string { return f.Path }), err
}

// holds is a clause for a column that has the next argument in it, in any letter case.
func holds(column string) string {
	return `strpos(lower(` + column + ` COLLATE "default"), lower(?)) > 0`
}

// Save adds a file or replaces it.
func (q assistantFileStore) Save(ctx context.Context, assistantID string, f assistant.File) error {
	return q.exec(ctx, `INSERT INTO assistant_files (assistant_id, path, content, previous, change, edited, upload_hash) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (assistant_id, path) DO UPDATE SET content = $3, previous = $4, change = $5, edited = $6, upload_hash = $7`,
		assistantID, f.Path, f.Content, f.Previous, f.Change, f.Edited, f.UploadHash)
}

// Delete erases files, and chats' copies of them. Call it in a transaction.
func (q assistantFileStore) Delete(ctx context.Context, assistantID string, paths ...string) error {
	if err := q.exec(ctx, `DELETE FROM assistant_files WHERE assistant_id = $1 AND path = ANY($2)`, assistantID, paths); err != nil {
		return err
	}
	return q.all.Chats.ClearAll(ctx)
}

// CountUpload records an upload of an assistant's project.
func (q assistantFileStore) CountUpload(ctx context.Context, assistantID string, changed, rasaProject bool) error {
	return q.exec(ctx, `UPDATE assistants SET uploads = uploads + $2::boolean::integer, uploaded_at = now(), rasa_project = $3 WHERE id = $1`,
		assistantID, changed, rasaProject)
}
