package db

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
)

// textSearch is the configuration of Postgres full text. This one stems Latin letters as English, and Cyrillic as Russian.
const textSearch = `'russian'`

// weighed is the SQL for one tsvector of up to four columns, with the weights A to D.
func weighed(columns ...string) string {
	vectors := make([]string, len(columns))
	for i, column := range columns {
		vectors[i] = fmt.Sprintf(`setweight(to_tsvector(%s, %s), '%c')`, textSearch, column, 'A'+i)
	}
	return strings.Join(vectors, " || ")
}

// Term is one occurrence of a stemmed word.
type Term struct {
	Lexeme string
	// Field is from 0 to 3, for the weights A to D.
	Field int
}

// appendTerms reads a tsvector's text, such as 'run':1A,7 'skill':2. Its lexemes are words, so none is escaped.
func appendTerms(terms []Term, vector string) []Term {
	for entry := range strings.FieldsSeq(vector) {
		lexeme, positions, _ := strings.Cut(entry[1:], "':")
		for position := range strings.SplitSeq(positions, ",") {
			term := Term{Lexeme: lexeme, Field: 3}
			if number := strings.TrimRight(position, "ABC"); number != position {
				term.Field = int(position[len(number)] - 'A')
			}
			terms = append(terms, term)
		}
	}
	return terms
}

// Terms stems each of the texts, as documents are stemmed. The texts hold only words and spaces.
func (q documentStore) Terms(ctx context.Context, texts []string) ([][]Term, error) {
	return collect(ctx, q, func(row pgx.CollectableRow) ([]Term, error) {
		var vector string
		err := row.Scan(&vector)
		return appendTerms(nil, vector), err
	}, `SELECT to_tsvector(`+textSearch+`, words)::text FROM unnest($1::text[]) WITH ORDINALITY AS t (words, n) ORDER BY n`, texts)
}

// ShelfTerms passes on the terms of each document of a shelf, with the section 0, and after each those of its sections.
// The terms are good only until each returns.
func (q documentStore) ShelfTerms(ctx context.Context, shelf string, each func(section int64, terms []Term)) error {
	rows, err := q.conn.Query(ctx, `SELECT s.id, CASE WHEN s.position = 0 THEN d.terms::text END, s.terms::text
		FROM documents d, LATERAL (SELECT id, position, terms FROM document_sections WHERE document_id = d.id ORDER BY position) s
		WHERE d.shelf_id = $1 ORDER BY d.path, s.position`, shelf)
	if err != nil {
		return err
	}
	var (
		id        int64
		opening   *string
		ofSection string
		terms     []Term
	)
	_, err = pgx.ForEachRow(rows, []any{&id, &opening, &ofSection}, func() error {
		if opening != nil {
			each(0, appendTerms(terms[:0], *opening))
		}
		terms = appendTerms(terms[:0], ofSection)
		each(id, terms)
		return nil
	})
	return err
}
