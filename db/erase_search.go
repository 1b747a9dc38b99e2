package db

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/jackc/pgx/v5"
)

// Stored is one value of a column that erasure searches.
type Stored struct {
	Holder Holder
	// Key tells its holder from others of the kind. Host and Link may be empty.
	Key, Host, Link string
	Column          Column
	// Value is a string, a list of them, a run's event or result, or a pointer to the column's Type.
	Value any
}

// EachStored passes on every value in Places, unsealed and in that order. visit must not use the database.
func (q erasureStore) EachStored(ctx context.Context, visit func(Stored)) error {
	for _, place := range Places {
		for _, column := range place.Columns {
			if err := q.eachInColumn(ctx, place, column, visit); err != nil {
				return fmt.Errorf("searching %s.%s: %w", place.Table, column.Name, err)
			}
		}
	}
	return nil
}

func (p Place) rows() string { return p.Table + ` WHERE ` + cmp.Or(p.where, "true") }

func (q erasureStore) eachInColumn(ctx context.Context, place Place, column Column, visit func(Stored)) error {
	distinct := ""
	if place.key == "" {
		distinct, place.key = "DISTINCT", column.Name+"::text"
	}
	rows, err := q.conn.Query(ctx, fmt.Sprintf(`SELECT %s %s, coalesce(%s, ''), coalesce(%s, ''), %s, %s FROM %s AND %[6]s IS NOT NULL`, distinct,
		place.key, cmp.Or(place.host, "''"), cmp.Or(place.link, "''"), cmp.Or(column.sealedAs, "''"), column.Name, place.rows()))
	if err != nil {
		return err
	}
	stored := Stored{Holder: place.Holder, Column: column}
	var sealedAs string
	var raw []byte
	var list []string
	var value any = &raw
	if column.List {
		value = &list
	}
	_, err = pgx.ForEachRow(rows, []any{&stored.Key, &stored.Host, &stored.Link, &sealedAs, value}, func() (err error) {
		stored.Value = list
		if !column.List {
			stored.Value, err = q.opened(column, sealedAs, raw)
		}
		if err == nil {
			visit(stored)
		}
		return err
	})
	return err
}

func (q erasureStore) opened(column Column, sealedAs string, raw []byte) (_ any, err error) {
	if sealedAs != "" {
		if raw, err = q.sealer.Open(sealedAs, raw); err != nil {
			return nil, err
		}
	}
	if column.Type == nil {
		return string(raw), nil
	}
	value := reflect.New(column.Type).Interface()
	err = json.Unmarshal(raw, value)
	switch stored := value.(type) {
	case *storedEvent:
		return stored.whole(), err
	case *storedResult:
		return stored.whole(), err
	}
	return value, err
}

// TiedChat is a chat with a run or a conversation that it drew on.
type TiedChat struct{ ChatID, SourceID string }

// ChatsTiedTo lists the chats that drew on any of these runs and conversations.
func (q erasureStore) ChatsTiedTo(ctx context.Context, ids []string) ([]TiedChat, error) {
	return collect(ctx, q, pgx.RowToStructByPos[TiedChat], `SELECT chat_id, coalesce(run_id, tracker_id) FROM chat_ties
		WHERE run_id = ANY($1) OR tracker_id = ANY($1) ORDER BY 1, 2`, ids)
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
func (q erasureStore) AroundRuns(ctx context.Context, ids []string) (RunsAround, error) {
	return one(ctx, q, "run", pgx.RowToStructByPos[RunsAround], `SELECT (SELECT count(*) FROM run_files WHERE run_id = ANY($1)),
		(SELECT count(*) FROM `+otherScreenshots+`), ARRAY(SELECT id FROM runs WHERE id = ANY($1) AND `+unended+` ORDER BY status)`, ids)
}
