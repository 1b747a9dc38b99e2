package db

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"rote/internal/platform/secret"
	"rote/migrations"
)

// Advisory locks are taken in these classes, so that their keys never collide.
const (
	lockMigration = 0x726f7400 + iota
	lockHost
	lockProcess
	lockWorkers
)

// ErrWrongKey means that the database was sealed with another key.
var ErrWrongKey = errors.New("the sealing key is not the one that this database was made with; restore the key file in ROTE_DATA, or set ROTE_KEY")

// noTimeouts lifts the limits that a server, a database or a role may set on statements, for work that is long by nature.
const noTimeouts = `SET statement_timeout = 0; SET lock_timeout = 0`

// migrate does all its work in one session, which holds the lock until it ends. The lock is therefore never idle while
// a statement runs, and a migration cannot go on once its lock is lost. The session is a pool of one, since River takes a pool.
func (db *DB) migrate(ctx context.Context) error {
	config := db.pool.Config()
	config.MaxConns, config.MinConns, config.MinIdleConns = 1, 0, 0
	config.AfterConnect = lockForMigration
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return err
	}
	defer pool.Close()
	locked := &DB{Queries: newQueries(pool, db.sealer), pool: pool}
	return locked.migrateLocked(ctx)
}

// lockForMigration waits for any other migration. It keeps the limit on idle transactions, which ends a frozen one.
func lockForMigration(ctx context.Context, conn *pgx.Conn) error {
	if _, err := conn.Exec(ctx, noTimeouts); err != nil {
		return err
	}
	if err := limitIdleTransactions(ctx, conn); err != nil {
		return err
	}
	_, err := conn.Exec(ctx, `SELECT pg_advisory_lock($1, 0)`, lockMigration)
	return err
}

func (db *DB) migrateLocked(ctx context.Context) error {
	// Both checks come first, so that a start which they refuse changes nothing.
	state, err := db.state(ctx)
	if err != nil {
		return err
	}
	if err := cmp.Or(CheckSchema("the database", state.Schema), state.CheckKey(db.sealer)); err != nil {
		return err
	}
	if err := db.migrateRote(ctx); err != nil {
		return err
	}
	river, err := rivermigrate.New(riverpgxv5.New(db.pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	if _, err := river.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return fmt.Errorf("migrating the job queue: %w", err)
	}
	return db.exec(ctx, `INSERT INTO sealing_key (proof) VALUES ($1) ON CONFLICT DO NOTHING`, KeyProof(db.sealer))
}

func (db *DB) migrateRote(ctx context.Context) error {
	conn := stdlib.OpenDBFromPool(db.pool)
	defer conn.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, conn, migrations.Files)
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrating: %w", err)
	}
	return nil
}

// LatestSchema returns the number of the last migration that this Rote has.
func LatestSchema() int64 {
	files, _ := migrations.Files.ReadDir(".") // they are embedded, and their names are tested
	version, _ := goose.NumericComponent(files[len(files)-1].Name())
	return version
}

// CheckSchema refuses a schema that a newer Rote made. holder is what has it.
func CheckSchema(holder string, schema int64) error {
	if latest := LatestSchema(); schema > latest {
		return fmt.Errorf("%s has schema %d and this Rote knows only up to %d; run a newer Rote", holder, schema, latest)
	}
	return nil
}

// State is what can be known of a database without its key.
type State struct {
	// Schema is 0, and KeyProof nil, until Rote has started on it.
	Schema   int64
	KeyProof []byte
}

// KeyProof tells one sealing key from another, and gives nothing of it away.
func KeyProof(sealer *secret.Sealer) []byte { return sealer.Hash("key proof") }

// CheckKey returns ErrWrongKey if the database was made with another key.
func (s State) CheckKey(sealer *secret.Sealer) error {
	if s.KeyProof != nil && !bytes.Equal(s.KeyProof, KeyProof(sealer)) {
		return ErrWrongKey
	}
	return nil
}

func (q *Queries) state(ctx context.Context) (s State, err error) {
	var versioned, keyed bool
	err = q.conn.QueryRow(ctx, `SELECT to_regclass('goose_db_version') IS NOT NULL, to_regclass('sealing_key') IS NOT NULL`).Scan(&versioned, &keyed)
	if err == nil && versioned {
		err = q.conn.QueryRow(ctx, `SELECT coalesce(max(version_id), 0) FROM goose_db_version`).Scan(&s.Schema)
	}
	if err == nil && keyed {
		err = q.conn.QueryRow(ctx, `SELECT (SELECT proof FROM sealing_key)`).Scan(&s.KeyProof)
	}
	return s, err
}
