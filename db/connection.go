package db

import (
	"context"
	"database/sql/driver"
	"encoding/json"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

// connection is what the stores share.
type connection struct {
	conn   scopedConn
	sealer *secret.Sealer
	// all lets one store call another, in the same transaction.
	all *Queries
}

type querier interface {
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
}

// rowSource is a connection, or any store.
type rowSource interface {
	query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
}

func (q *connection) query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	return q.conn.Query(ctx, sql, args...)
}

// Hash returns a keyed hash, for finding a value that is not stored.
func (q *connection) Hash(purpose string, parts ...string) []byte {
	return q.sealer.Hash(purpose, parts...)
}

func (q *connection) exec(ctx context.Context, sql string, args ...any) error {
	_, err := q.conn.Exec(ctx, sql, args...)
	return err
}

// changed runs a guarded statement and reports whether it touched a row.
func (q *connection) changed(ctx context.Context, sql string, args ...any) (bool, error) {
	tag, err := q.conn.Exec(ctx, sql, args...)
	return tag.RowsAffected() > 0, err
}

func collect[T any](ctx context.Context, q rowSource, scan pgx.RowToFunc[T], sql string, args ...any) ([]T, error) {
	rows, err := q.query(ctx, sql, args...)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, scan)
}

// one returns a query's first row, or a not-found fault that names what was looked for.
func one[T any](ctx context.Context, q rowSource, what string, scan pgx.RowToFunc[T], sql string, args ...any) (T, error) {
	found, err := collect(ctx, q, scan, sql, args...)
	if err == nil && len(found) > 0 {
		return found[0], nil
	}
	if err == nil {
		err = fault.NotFound("There is no such %s.", what)
	}
	var none T
	return none, err
}

// scalar returns the value of a query that always has one row and one column, such as a count.
func scalar[T any](ctx context.Context, q rowSource, sql string, args ...any) (T, error) {
	return one(ctx, q, "value", pgx.RowTo[T], sql, args...)
}

// sealedArg is an argument that fails its statement if it could not be made. Its zero value is NULL.
type sealedArg struct {
	bytes []byte
	err   error
}

func (s sealedArg) Value() (driver.Value, error) { return s.bytes, s.err }

// sealed is sealJSON for an argument. It seals at once, because pgx quotes an argument that it cannot encode.
func (q *connection) sealed(place string, value any) sealedArg {
	bytes, err := q.sealJSON(place, value)
	return sealedArg{bytes, err}
}

func (q *connection) sealJSON(place string, value any) ([]byte, error) {
	plain, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return q.sealer.Seal(place, plain), nil
}

func (q *connection) openJSON(place string, sealed []byte, into any) error {
	plain, err := q.sealer.Open(place, sealed)
	if err != nil {
		return fmt.Errorf("%s: %w", place, err)
	}
	return json.Unmarshal(plain, into)
}
