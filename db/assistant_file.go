package db

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// FileChange is what the latest upload, or an edit since, did to a file. It is empty for no change.
type FileChange string

// The changes to a file.
const (
	FileAdded    FileChange = "added"
	FileModified FileChange = "modified"
	FileRemoved  FileChange = "removed"
)

// AssistantFile is a text file of an assistant's project, with its secrets masked.
type AssistantFile struct {
	Path    string `json:"path"`
	Content string `json:"content,omitempty"`
	// Previous is the content before the change, of a file that was modified or removed.
	Previous string     `json:"previous,omitempty"`
	Size     int        `json:"size"`
	Change   FileChange `json:"change,omitempty"`
	// Edited is set if the file was changed in Rote since it was uploaded.
	Edited     bool   `json:"edited,omitempty"`
	UploadHash []byte `json:"-"`
}

const selectAssistantFiles = `SELECT path, content, previous, octet_length(content), change, edited, upload_hash FROM assistant_files WHERE assistant_id = $1`

// AssistantFiles returns an assistant's files by path, with those that the latest upload removed.
func (q *Queries) AssistantFiles(ctx context.Context, assistantID string) ([]AssistantFile, error) {
	return collect(ctx, q, pgx.RowToStructByPos[AssistantFile], selectAssistantFiles+` ORDER BY path`, assistantID)
}

// AssistantFile returns one file, which the latest upload may have removed.
func (q *Queries) AssistantFile(ctx context.Context, assistantID, path string) (AssistantFile, error) {
	return one(ctx, q, "file", pgx.RowToStructByPos[AssistantFile], selectAssistantFiles+` AND path = $2`, assistantID, path)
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

// AssistantFilePage lists files by path, without their contents.
func (q *Queries) AssistantFilePage(ctx context.Context, filter AssistantFileFilter) (Page[AssistantFile], error) {
	var c conditions
	c.and("assistant_id = ? AND path > ?", filter.AssistantID, filter.After)
	if filter.Search != "" {
		c.and("("+holds("path")+" OR "+holds("content")+")", filter.Search, filter.Search)
	}
	if filter.Changed {
		c.and("change <> ''")
	}
	size := pageSize(filter.Limit)
	found, err := collect(ctx, q, pgx.RowToStructByPos[AssistantFile],
		`SELECT path, '', '', octet_length(content), change, edited, upload_hash FROM assistant_files`+c.where("path", size), c.args...)
	return paged(found, size, func(f AssistantFile) string { return f.Path }), err
}

// holds is a clause for a column that has the next argument in it, in any letter case.
func holds(column string) string {
	return `strpos(lower(` + column + ` COLLATE "default"), lower(?)) > 0`
}

// SaveAssistantFile adds a file or replaces it.
func (q *Queries) SaveAssistantFile(ctx context.Context, assistantID string, f AssistantFile) error {
	return q.exec(ctx, `INSERT INTO assistant_files (assistant_id, path, content, previous, change, edited, upload_hash) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (assistant_id, path) DO UPDATE SET content = $3, previous = $4, change = $5, edited = $6, upload_hash = $7`,
		assistantID, f.Path, f.Content, f.Previous, f.Change, f.Edited, f.UploadHash)
}

// DeleteAssistantFiles erases files, and chats' copies of them. Call it in a transaction.
func (q *Queries) DeleteAssistantFiles(ctx context.Context, assistantID string, paths ...string) error {
	if err := q.exec(ctx, `DELETE FROM assistant_files WHERE assistant_id = $1 AND path = ANY($2)`, assistantID, paths); err != nil {
		return err
	}
	return q.ClearChats(ctx)
}

// CountUpload records an upload of an assistant's project.
func (q *Queries) CountUpload(ctx context.Context, assistantID string, changed, rasaProject bool) error {
	return q.exec(ctx, `UPDATE assistants SET uploads = uploads + $2::boolean::integer, uploaded_at = now(), rasa_project = $3 WHERE id = $1`,
		assistantID, changed, rasaProject)
}
