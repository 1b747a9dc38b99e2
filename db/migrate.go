package db

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"rote/migrations"
)

// Advisory locks are taken in these classes, so that their keys never collide.
const (
	lockMigration = 0x726f7400 + iota
	lockHost
	lockProcess
)

// ErrWrongKey means that the database was sealed with another key.
var ErrWrongKey = errors.New("the sealing key is not the one that this database was made with; restore the key file in ROTE_DATA, or set ROTE_KEY")

func (db *DB) migrate(ctx context.Context) error {
	return db.Tx(ctx, func(lock *Queries) error {
		if err := lock.exec(ctx, `SELECT pg_advisory_xact_lock($1, 0)`, lockMigration); err != nil {
			return err
		}
		if err := db.checkKey(ctx); err != nil {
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
		return db.exec(ctx, `INSERT INTO sealing_key (proof) VALUES ($1) ON CONFLICT DO NOTHING`, db.Hash("key proof"))
	})
}

func (db *DB) migrateRote(ctx context.Context) error {
	conn := stdlib.OpenDBFromPool(db.pool)
	defer conn.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, conn, migrations.Files)
	if err != nil {
		return err
	}
	current, latest, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if current > latest {
		return fmt.Errorf("the database has schema %d and this Rote knows only up to %d; run a newer Rote", current, latest)
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrating: %w", err)
	}
	return nil
}

// checkKey runs before any migration, so that starting with the wrong key changes nothing.
func (db *DB) checkKey(ctx context.Context) error {
	var made bool
	if err := db.conn.QueryRow(ctx, `SELECT to_regclass('sealing_key') IS NOT NULL`).Scan(&made); err != nil || !made {
		return err
	}
	var proof []byte
	if err := db.conn.QueryRow(ctx, `SELECT (SELECT proof FROM sealing_key)`).Scan(&proof); err != nil {
		return err
	}
	if proof != nil && !bytes.Equal(proof, db.Hash("key proof")) {
		return ErrWrongKey
	}
	return nil
}
