package db

import (
	"context"
	"encoding/json"

	"github.com/jackc/pgx/v5"
)

// The shelves that are no assistant's. An assistant's shelf has the assistant's id.
const (
	SharedShelf = "shared"
	ManualShelf = "manual"
)

// Shelf is a set of documents that are searched together. Its versions change with its text and with its embeddings.
type Shelf struct{ ID, Version, VectorsVersion string }

// Shelves returns those of the shelves that were ever used. With nil it returns all.
func (q documentStore) Shelves(ctx context.Context, ids []string) ([]Shelf, error) {
	return collect(ctx, q, pgx.RowToStructByPos[Shelf],
		`SELECT id, version, vectors_version FROM document_shelves WHERE $1::text[] IS NULL OR id = ANY($1) ORDER BY id`, ids)
}

// ChangeShelf gives a shelf a new version, and locks it until the transaction ends. It comes before any change to its documents.
func (q documentStore) ChangeShelf(ctx context.Context, id, version string) error {
	return q.exec(ctx, `INSERT INTO document_shelves (id, assistant_id, version) VALUES ($1, nullif(nullif($1, $3), $4), $2)
		ON CONFLICT (id) DO UPDATE SET version = $2`, id, version, SharedShelf, ManualShelf)
}

// NewDocument is a page that is ready to store. The fields named Words hold its text as it is indexed.
type NewDocument struct {
	Path         string       `json:"path"`
	Title        string       `json:"title"`
	Summary      string       `json:"summary"`
	URL          string       `json:"url"`
	Plain        bool         `json:"plain"`
	Size         int          `json:"size"`
	Digest       string       `json:"digest"`
	TitleWords   string       `json:"title_words"`
	SummaryWords string       `json:"summary_words"`
	LinkWords    string       `json:"link_words"`
	Sections     []NewSection `json:"sections"`
}

// NewSection is a part of a NewDocument.
type NewSection struct {
	Position     int      `json:"position"`
	Level        int      `json:"level"`
	Headings     []string `json:"headings"`
	Anchor       string   `json:"anchor"`
	Content      string   `json:"content"`
	HeadingWords string   `json:"heading_words"`
	ParentWords  string   `json:"parent_words"`
	CodeWords    string   `json:"code_words"`
	ProseWords   string   `json:"prose_words"`
}

// Put stores pages of distinct paths. One whose path is on the shelf takes that document's place and id.
func (q documentStore) Put(ctx context.Context, shelf, source string, pages []NewDocument) error {
	ids, paths := make([]string, len(pages)), make([]string, len(pages))
	for i, page := range pages {
		ids[i], paths[i] = NewID(), page.Path
	}
	rows, err := json.Marshal(pages)
	if err == nil {
		err = q.exec(ctx, `DELETE FROM document_sections WHERE document_id IN (SELECT id FROM documents WHERE shelf_id = $1 AND path = ANY($2))`, shelf, paths)
	}
	if err != nil {
		return err
	}
	return q.exec(ctx, `
		WITH pages AS (
			SELECT * FROM ROWS FROM (unnest($3::text[]), jsonb_to_recordset($4) AS (path text, title text, summary text, url text, plain boolean,
				size int, digest text, title_words text, summary_words text, link_words text, sections jsonb)) AS page (id)
		), stored AS (
			INSERT INTO documents (id, shelf_id, path, title, summary, url, source, plain, size, digest, terms)
			SELECT id, $1, path, title, summary, url, $2, plain, size, digest, `+weighed("title_words", "summary_words", "link_words")+` FROM pages
			ON CONFLICT (shelf_id, path) DO UPDATE SET (title, summary, url, source, plain, size, digest, terms, added_at) = (excluded.title,
				excluded.summary, excluded.url, excluded.source, excluded.plain, excluded.size, excluded.digest, excluded.terms, now())
			RETURNING id, path
		)
		INSERT INTO document_sections (document_id, position, level, headings, anchor, content, terms)
		SELECT stored.id, s.position, s.level, coalesce(s.headings, '{}'), s.anchor, s.content,
			`+weighed("heading_words", "parent_words", "code_words", "prose_words")+`
		FROM stored JOIN pages ON pages.path = stored.path, jsonb_to_recordset(pages.sections) AS s (position int, level int, headings text[],
			anchor text, content text, heading_words text, parent_words text, code_words text, prose_words text)`, shelf, source, ids, rows)
}

// DeleteAt removes the documents at some paths of a shelf.
func (q documentStore) DeleteAt(ctx context.Context, shelf string, paths []string) error {
	return q.exec(ctx, `DELETE FROM documents WHERE shelf_id = $1 AND path = ANY($2)`, shelf, paths)
}

// DeleteFrom removes all that came to a shelf from one source, and counts it.
func (q documentStore) DeleteFrom(ctx context.Context, shelf, source string) (int, error) {
	tag, err := q.conn.Exec(ctx, `DELETE FROM documents WHERE shelf_id = $1 AND source = $2`, shelf, source)
	return int(tag.RowsAffected()), err
}

// ShelfSize returns the number of a shelf's documents, and the bytes of their text.
func (q documentStore) ShelfSize(ctx context.Context, shelf string) (documents, size int, err error) {
	err = q.conn.QueryRow(ctx, `SELECT count(*), coalesce(sum(size), 0) FROM documents WHERE shelf_id = $1`, shelf).Scan(&documents, &size)
	return documents, size, err
}
