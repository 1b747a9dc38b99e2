package db

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"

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

func (db *DB) migrate(ctx context.Context) error {
	return db.Tx(ctx, func(lock *Queries) error {
		if err := lock.exec(ctx, `SELECT pg_advisory_xact_lock($1, 0)`, lockMigration); err != nil {
			return err
		}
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
	})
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
