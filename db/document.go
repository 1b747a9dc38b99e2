package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"rote/internal/format/document"
)

// Document is a stored page, without its text.
type Document struct {
	ID string `json:"id"`
	// Shelf is an assistant's id, SharedShelf or ManualShelf.
	Shelf   string `json:"-"`
	Path    string `json:"path"`
	Title   string `json:"title"`
	Summary string `json:"summary"`
	// URL is the page's public address, if it has one.
	URL string `json:"url"`
	// Source is the name of the upload, or the address, that it came from.
	Source string `json:"source"`
	// Plain is true for plain text, and false for Markdown.
	Plain bool `json:"plain"`
	// Size is that of its text, in bytes.
	Size    int       `json:"size"`
	AddedAt time.Time `json:"added_at"`
}

const documentColumns = `d.id, d.shelf_id, d.path, d.title, d.summary, d.url, d.source, d.plain, d.size, d.added_at`

// Document returns one of the documents that builders added.
func (q *Queries) Document(ctx context.Context, id string) (Document, error) {
	return one(ctx, q, "document", pgx.RowToStructByPos[Document],
		`SELECT `+documentColumns+` FROM documents d WHERE id = $1 AND shelf_id <> $2`, id, ManualShelf)
}

// DocumentSections returns a document's text in order.
func (q *Queries) DocumentSections(ctx context.Context, id string) ([]document.Section, error) {
	return collect(ctx, q, pgx.RowToStructByPos[document.Section],
		`SELECT level, headings, anchor, content FROM document_sections WHERE document_id = $1 ORDER BY position`, id)
}

// DocumentIDs maps those of the paths that are on a shelf to their documents' ids.
func (q *Queries) DocumentIDs(ctx context.Context, shelf string, paths []string) (map[string]string, error) {
	return documentMap[string, string](ctx, q, `SELECT path, id FROM documents WHERE shelf_id = $1 AND path = ANY($2)`, shelf, paths)
}

// DocumentDigests maps the path of each document on a shelf to its digest.
func (q *Queries) DocumentDigests(ctx context.Context, shelf string) (map[string]string, error) {
	return documentMap[string, string](ctx, q, `SELECT path, digest FROM documents WHERE shelf_id = $1`, shelf)
}

// documentMap makes a map of a query's two columns.
func documentMap[K comparable, V any](ctx context.Context, q *Queries, sql string, args ...any) (map[K]V, error) {
	rows, err := q.conn.Query(ctx, sql, args...)
	if err != nil {
		return nil, err
	}
	found := map[K]V{}
	var key K
	var value V
	_, err = pgx.ForEachRow(rows, []any{&key, &value}, func() error {
		found[key] = value
		return nil
	})
	return found, err
}

// DocumentFilter chooses a page of one shelf's documents.
type DocumentFilter struct {
	Shelf, Source, After string
	Limit                int
}

// Documents lists documents by path.
func (q *Queries) Documents(ctx context.Context, filter DocumentFilter) (Page[Document], error) {
	var c conditions
	c.and("shelf_id = ?", filter.Shelf)
	if filter.Source != "" {
		c.and("source = ?", filter.Source)
	}
	if filter.After != "" {
		c.and("path > ?", filter.After)
	}
	size := pageSize(filter.Limit)
	found, err := collect(ctx, q, pgx.RowToStructByPos[Document], `SELECT `+documentColumns+` FROM documents d`+c.where("path", size), c.args...)
	return paged(found, size, func(d Document) string { return d.Path }), err
}

// DocumentSource is an upload or an address, with what remains of it on a shelf.
type DocumentSource struct {
	Name            string
	Documents, Size int
	AddedAt         time.Time
}

// DocumentSources lists where a shelf's documents came from, the largest first.
func (q *Queries) DocumentSources(ctx context.Context, shelf string) ([]DocumentSource, error) {
	return collect(ctx, q, pgx.RowToStructByPos[DocumentSource],
		`SELECT source, count(*), sum(size), max(added_at) FROM documents WHERE shelf_id = $1 GROUP BY source ORDER BY 2 DESC, 4 DESC`, shelf)
}

// Passage is a section with its document.
type Passage struct {
	Document
	SectionID int64
	Position  int
	document.Section
}

const selectPassages = `SELECT ` + documentColumns + `, s.id, s.position, s.level, s.headings, s.anchor, s.content
	FROM document_sections s JOIN documents d ON d.id = s.document_id`

// Passages returns those of the sections that still exist, in the order in which their documents have them.
func (q *Queries) Passages(ctx context.Context, ids []int64) ([]Passage, error) {
	return collect(ctx, q, pgx.RowToStructByPos[Passage], selectPassages+` WHERE s.id = ANY($1) ORDER BY s.position`, ids)
}
