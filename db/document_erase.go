package db

import "context"

// documentsHolding selects the builders' documents that match the pattern $1.
const documentsHolding = `SELECT id FROM documents d WHERE shelf_id <> '` + ManualShelf + `' AND $1 <> '' AND (
	concat_ws(E'\n', path, title, summary, url, source) ~* $1 OR EXISTS (
		SELECT FROM document_sections WHERE document_id = d.id AND array_to_string(headings || content, E'\n') ~* $1))`

// DocumentsHolding counts the documents that have a value as whole words, in any letter case.
func (q *Queries) DocumentsHolding(ctx context.Context, value string) (count int, err error) {
	err = q.conn.QueryRow(ctx, `SELECT count(*) FROM (`+documentsHolding+`) holding`, wholePattern(value)).Scan(&count)
	return count, err
}

// EraseDocuments deletes the documents that have a value, and counts them. The value's words also go from what those
// documents' links said of others.
func (q *Queries) EraseDocuments(ctx context.Context, value string) (count int, err error) {
	err = q.conn.QueryRow(ctx, `
		WITH erased AS (
			DELETE FROM documents WHERE id IN (`+documentsHolding+`) RETURNING id, shelf_id
		), shelves AS (
			UPDATE document_shelves SET version = $2 WHERE id IN (SELECT shelf_id FROM erased)
		), linked AS (
			UPDATE documents SET terms = ts_filter(terms, '{a,b}') || ts_delete(ts_filter(terms, '{c}'),
				tsvector_to_array(to_tsvector(`+textSearch+`, regexp_replace($3, '[\W_]', ' ', 'g'))))
			WHERE shelf_id IN (SELECT shelf_id FROM erased) AND id NOT IN (SELECT id FROM erased)
		)
		SELECT count(*) FROM erased`, wholePattern(value), NewID(), value).Scan(&count)
	return count, err
}
