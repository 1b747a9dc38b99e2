package db

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/jackc/pgx/v5"

	"rote/internal/format/filein"
)

// RunsHolding lists the ids of the runs, newest first, in which a text satisfies holds: the task, the request, the result,
// an event, or a download's name or text. It unseals every run.
func (q *Queries) RunsHolding(ctx context.Context, holds func(string) bool) ([]string, error) {
	ids, err := q.holders(ctx, holds, `SELECT id, kind || id, sealed FROM runs,
			LATERAL (VALUES ('run subject ', subject), ('run request ', request), ('run result ', result)) part (kind, sealed) WHERE sealed IS NOT NULL
		UNION ALL SELECT run_id, 'run event ' || run_id, payload FROM run_events
		UNION ALL SELECT run_id, place || id, sealed FROM run_files,
			LATERAL (VALUES ('file name ', name), ('file ', content)) part (place, sealed) WHERE kind = 'download'`)
	slices.Reverse(ids)
	return ids, err
}

// SignInsHolding is RunsHolding for saved sign-ins, each as its host, a space and its name.
func (q *Queries) SignInsHolding(ctx context.Context, holds func(string) bool) ([]string, error) {
	return q.holders(ctx, holds, `SELECT host || ' ' || name, kind || host || ' ' || name, sealed FROM sign_ins,
		LATERAL (VALUES ('sign-in state ', state), ('sign-in renewal ', renewal)) part (kind, sealed)`)
}

// holders returns, in order, the owners of the sealed values that hold a text. The query gives an owner, a place and a value.
func (q *Queries) holders(ctx context.Context, holds func(string) bool, sql string) ([]string, error) {
	rows, err := q.conn.Query(ctx, sql)
	if err != nil {
		return nil, err
	}
	var owner, place string
	var sealed []byte
	found := map[string]bool{}
	_, err = pgx.ForEachRow(rows, []any{&owner, &place, &sealed}, func() error {
		if found[owner] {
			return nil
		}
		plain, err := q.sealer.Open(place, sealed)
		if err != nil {
			return fmt.Errorf("%s: %w", place, err)
		}
		if isFile := bytes.HasPrefix([]byte(place), []byte("file ")); isFile && fileHolds(plain, holds) || !isFile && TextsHold(plain, holds) {
			found[owner] = true
		}
		return nil
	})
	return slices.Sorted(maps.Keys(found)), err
}

// TextsHold reports whether any string value in a JSON document satisfies holds. Its numbers and names are Rote's own.
func TextsHold(document []byte, holds func(string) bool) bool {
	for decoder := jsontext.NewDecoder(bytes.NewReader(document), jsontext.AllowInvalidUTF8(true)); ; {
		token, err := decoder.ReadToken()
		if err != nil {
			return false
		}
		around, read := decoder.StackIndex(decoder.StackDepth())
		if isName := around == '{' && read%2 == 1; token.Kind() == '"' && !isName && holds(token.String()) {
			return true
		}
	}
}

// fileHolds also searches the bytes as they are, and without the zeros that UTF-16 and UTF-32 put between Latin letters,
// since a site may serve a file that Rote would not import.
func fileHolds(data []byte, holds func(string) bool) bool {
	if holds(string(data)) {
		return true
	}
	for _, form := range [][]byte{data, bytes.ReplaceAll(data, []byte{0}, nil)} {
		if text, err := filein.Text(form); err == nil {
			return holds(text)
		}
	}
	return false
}

// DeleteRuns erases runs with their events, their files and the chats that drew on them.
func (q *Queries) DeleteRuns(ctx context.Context, ids []string) error {
	return q.exec(ctx, `WITH gone AS (DELETE FROM runs WHERE id = ANY($1) RETURNING id) SELECT pg_notify($2, id) FROM gone`, ids, RunChannel)
}

// DeleteSignIns erases saved sign-ins, named as SignInsHolding does.
func (q *Queries) DeleteSignIns(ctx context.Context, names []string) error {
	return q.exec(ctx, `DELETE FROM sign_ins WHERE host || ' ' || name = ANY($1)`, names)
}

// RunsAround is what goes with some runs.
type RunsAround struct {
	// Files counts their own, and Screenshots those of their hosts' other runs.
	Files, Screenshots int
	Unended            []string
}

const otherScreenshots = `run_files WHERE kind = 'screenshot' AND run_id <> ALL($1)
	AND run_id IN (SELECT id FROM runs WHERE host IN (SELECT host FROM runs WHERE id = ANY($1)))`

// AroundRuns counts what goes with some runs.
func (q *Queries) AroundRuns(ctx context.Context, ids []string) (RunsAround, error) {
	return one(ctx, q, "run", pgx.RowToStructByPos[RunsAround], `SELECT (SELECT count(*) FROM run_files WHERE run_id = ANY($1)),
		(SELECT count(*) FROM `+otherScreenshots+`), ARRAY(SELECT id FROM runs WHERE id = ANY($1) AND `+unended+`)`, ids)
}

// DeleteOtherScreenshots erases the screenshots of the other runs on these runs' hosts.
func (q *Queries) DeleteOtherScreenshots(ctx context.Context, ids []string) error {
	return q.exec(ctx, `DELETE FROM `+otherScreenshots, ids)
}
