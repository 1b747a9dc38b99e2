// Package db holds the pool, transactions and all of Rote's SQL. It seals what must not be stored in clear.
package db

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

const defaultMaxConnections = 16

// DB is an open, migrated database.
type DB struct {
	*Queries
	pool *pgxpool.Pool
}

// Queries runs statements on the pool, or inside one transaction.
type Queries struct {
	conn   querier
	sealer *secret.Sealer
}

type querier interface {
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
}

// Open connects, migrates, and checks that the sealing key is the one that the database was made with.
func Open(ctx context.Context, url string, sealer *secret.Sealer) (*DB, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		// The parser's own error may quote the password.
		return nil, errors.New("DATABASE_URL is not a Postgres address, such as postgres://rote@localhost/rote")
	}
	config.MaxConns = max(config.MaxConns, defaultMaxConnections)
	config.AfterConnect = limitIdleTransactions
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	db := &DB{Queries: &Queries{conn: pool, sealer: sealer}, pool: pool}
	if err = db.Ping(ctx); err != nil {
		err = fmt.Errorf("cannot reach Postgres: %w", err)
	} else {
		err = db.migrate(ctx)
	}
	if err != nil {
		pool.Close()
		return nil, err
	}
	return db, nil
}

// Close closes every connection.
func (db *DB) Close() { db.pool.Close() }

// Ping checks that the database answers.
func (db *DB) Ping(ctx context.Context) error { return db.pool.Ping(ctx) }

// Tx runs work in one transaction, which commits if work returns nil.
func (db *DB) Tx(ctx context.Context, work func(*Queries) error) error {
	return pgx.BeginFunc(ctx, db.pool, func(tx pgx.Tx) error { return work(&Queries{conn: tx, sealer: db.sealer}) })
}

// Hash returns a keyed hash, for finding a value that is not stored.
func (q *Queries) Hash(purpose string, parts ...string) []byte {
	return q.sealer.Hash(purpose, parts...)
}

func (q *Queries) exec(ctx context.Context, sql string, args ...any) error {
	_, err := q.conn.Exec(ctx, sql, args...)
	return err
}

// changed runs a guarded statement and reports whether it touched a row.
func (q *Queries) changed(ctx context.Context, sql string, args ...any) (bool, error) {
	tag, err := q.conn.Exec(ctx, sql, args...)
	return tag.RowsAffected() > 0, err
}

func collect[T any](ctx context.Context, q *Queries, scan pgx.RowToFunc[T], sql string, args ...any) ([]T, error) {
	rows, err := q.conn.Query(ctx, sql, args...)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, scan)
}

// one returns a query's first row, or a not-found fault that names what was looked for.
func one[T any](ctx context.Context, q *Queries, what string, scan pgx.RowToFunc[T], sql string, args ...any) (T, error) {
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

func (q *Queries) sealJSON(place string, value any) ([]byte, error) {
	plain, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return q.sealer.Seal(place, plain), nil
}

func (q *Queries) openJSON(place string, sealed []byte, into any) error {
	plain, err := q.sealer.Open(place, sealed)
	if err != nil {
		return fmt.Errorf("%s: %w", place, err)
	}
	return json.Unmarshal(plain, into)
}
