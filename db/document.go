package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/format/document"
	"rote/internal/model/assistant"
	"rote/internal/model/paging"
)

const documentColumns = `d.id, d.shelf_id, d.path, d.title, d.summary, d.url, d.source, d.plain, d.size, d.added_at`

// Get returns one of the documents that builders added.
func (q documentStore) Get(ctx context.Context, id string) (assistant.Document, error) {
	return one(ctx, q, "document", pgx.RowToStructByPos[assistant.Document],
		`SELECT `+documentColumns+` FROM documents d WHERE id = $1 AND shelf_id <> $2`, id, ManualShelf)
}

// Sections returns a document's text in order.
func (q documentStore) Sections(ctx context.Context, id string) ([]document.Section, error) {
	return collect(ctx, q, pgx.RowToStructByPos[document.Section],
		`SELECT level, headings, anchor, content FROM document_sections WHERE document_id = $1 ORDER BY position`, id)
}

// IDs maps those of the paths that are on a shelf to their documents' ids.
func (q documentStore) IDs(ctx context.Context, shelf string, paths []string) (map[string]string, error) {
	return collectMap[string, string](ctx, q, `SELECT path, id FROM documents WHERE shelf_id = $1 AND path = ANY($2)`, shelf, paths)
}

// Digests maps the path of each document on a shelf to its digest.
func (q documentStore) Digests(ctx context.Context, shelf string) (map[string]string, error) {
	return collectMap[string, string](ctx, q, `SELECT path, digest FROM documents WHERE shelf_id = $1`, shelf)
}

// collectMap makes a map of a query's two columns.
func collectMap[K comparable, V any](ctx context.Context, q rowSource, sql string, args ...any) (map[K]V, error) {
	rows, err := q.query(ctx, sql, args...)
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

// List lists documents by path.
func (q documentStore) List(ctx context.Context, filter DocumentFilter) (paging.Page[assistant.Document], error) {
	var c conditions
	c.and("shelf_id = ?", filter.Shelf)
	if filter.Source != "" {
		c.and("source = ?", filter.Source)
	}
	if filter.After != "" {
		c.and("path > ?", filter.After)
	}
	size := pageSize(filter.Limit)
	found, err := collect(ctx, q, pgx.RowToStructByPos[assistant.Document], `SELECT `+documentColumns+` FROM documents d`+c.where("path", size), c.args...)
	return paged(found, size, func(d assistant.Document) string { return d.Path }), err
}

// Sources lists where a shelf's documents came from, the largest first.
func (q documentStore) Sources(ctx context.Context, shelf string) ([]assistant.DocumentSource, error) {
	return collect(ctx, q, pgx.RowToStructByPos[assistant.DocumentSource],
		`SELECT source, count(*), sum(size), max(added_at) FROM documents WHERE shelf_id = $1 GROUP BY source ORDER BY 2 DESC, 4 DESC`, shelf)
}

// Passage is a section with its document.
type Passage struct {
	assistant.Document
	SectionID int64
	Position  int
	document.Section
}

const selectPassages = `SELECT ` + documentColumns + `, s.id, s.position, s.level, s.headings, s.anchor, s.content
	FROM document_sections s JOIN documents d ON d.id = s.document_id`

// Passages returns those of the sections that still exist, in the order in which their documents have them.
func (q documentStore) Passages(ctx context.Context, ids []int64) ([]Passage, error) {
	return collect(ctx, q, pgx.RowToStructByPos[Passage], selectPassages+` WHERE s.id = ANY($1) ORDER BY s.position`, ids)
}
