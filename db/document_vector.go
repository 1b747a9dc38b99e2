package db

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// SectionsToEmbed returns the next sections, after an id, that have no vector from a model.
func (q documentStore) SectionsToEmbed(ctx context.Context, model string, after int64, limit int) ([]Passage, error) {
	return collect(ctx, q, pgx.RowToStructByPos[Passage], selectPassages+`
		WHERE s.id > $2 AND NOT EXISTS (SELECT FROM document_vectors WHERE section_id = s.id AND model = $1) ORDER BY s.id LIMIT $3`, model, after, limit)
}

// PutVectors stores the vectors of those of the sections that still exist.
func (q documentStore) PutVectors(ctx context.Context, model string, sections []int64, vectors [][]byte) error {
	return q.exec(ctx, `INSERT INTO document_vectors (section_id, model, vector)
		SELECT id, $1, coalesce(vector, '') FROM unnest($2::bigint[], $3::bytea[]) AS given (id, vector) JOIN document_sections s USING (id)
		FOR KEY SHARE OF s SKIP LOCKED ON CONFLICT DO NOTHING`, model, sections, vectors)
}

// PublishVectors tells every process that a shelf has new vectors.
func (q documentStore) PublishVectors(ctx context.Context, shelf string) error {
	return q.exec(ctx, `UPDATE document_shelves SET vectors_version = $2 WHERE id = $1`, shelf, NewID())
}

// ShelfVectors returns a shelf's vectors from one model, by section.
func (q documentStore) ShelfVectors(ctx context.Context, shelf, model string) (map[int64][]byte, error) {
	return collectMap[int64, []byte](ctx, q, `SELECT s.id, v.vector FROM documents d JOIN document_sections s ON s.document_id = d.id
		JOIN document_vectors v ON v.section_id = s.id WHERE d.shelf_id = $1 AND v.model = $2 AND v.vector <> ''`, shelf, model)
}

// CountVectors counts a shelf's sections, and those of them that a model has been through.
func (q documentStore) CountVectors(ctx context.Context, shelf, model string) (sections, embedded int, err error) {
	err = q.conn.QueryRow(ctx, `SELECT count(*), count(v.section_id) FROM documents d JOIN document_sections s ON s.document_id = d.id
		LEFT JOIN document_vectors v ON v.section_id = s.id AND v.model = $2 WHERE d.shelf_id = $1`, shelf, model).Scan(&sections, &embedded)
	return sections, embedded, err
}
