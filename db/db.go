// Package db holds the pool, transactions and all of Rote's SQL. It seals what must not be stored in clear.
package db

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"rote/internal/platform/secret"
)

const defaultMaxConnections = 16

// DB is an open, migrated database.
type DB struct {
	*Queries
	pool *pgxpool.Pool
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
	db := &DB{Queries: newQueries(pool, sealer), pool: pool}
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
	return pgx.BeginFunc(ctx, db.pool, func(tx pgx.Tx) error { return work(newQueries(tx, db.sealer)) })
}
