package db

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/jackc/pgx/v5"

	"rote/internal/platform/secret"
)

// Restoration is a backup to be loaded.
type Restoration struct {
	Contents
	Sealer *secret.Sealer
	// Rows is called once for each table, in order, and returns what Snapshot.Copy wrote.
	Rows func(Table) io.Reader
	// Loaded is called after the last table, and Ready just before the commit. An error from either undoes everything.
	Loaded, Ready func() error
}

// Restored says what a restore did.
type Restored struct {
	Rows int64
	// Foreign lists the backup's tables that are not Rote's, and were left out.
	Foreign                        []string
	InterruptedRuns, PausedBatches int
}

// Restore fills an unused database in one transaction: it builds the backup's own schema, loads the rows, and migrates them.
func (b *Bare) Restore(ctx context.Context, r Restoration) (done Restored, err error) {
	q := newQueries(b.conn, r.Sealer)
	if err := q.exec(ctx, copySettings); err != nil {
		return done, err
	}
	err = pgx.BeginFunc(ctx, b.conn, func(pgx.Tx) error {
		for _, step := range []func() error{
			func() error { return q.exec(ctx, `SELECT pg_advisory_xact_lock($1, 0)`, lockMigration) },
			func() error { return b.checkUnused(ctx) },
			func() error { return b.migrateTo(ctx, 0) },
			func() error { return b.load(ctx, r, &done) },
			r.Loaded,
			func() error { return b.migrateTo(ctx, LatestSchema()) },
			func() (err error) { done.InterruptedRuns, err = q.interruptRestoredRuns(ctx); return err },
			func() (err error) { done.PausedBatches, err = q.pauseRestoredBatches(ctx); return err },
			r.Ready,
		} {
			if err := step(); err != nil {
				return err
			}
		}
		return nil
	})
	return done, err
}

// madeByStarting picks out the rows that an install has although nobody has used it. Any other row makes it used.
var madeByStarting = map[string]string{
	"sealing_key": "true", "setup_tokens": "true", "password_attempts": "true",
	"audit_entries": "outcome = 'refused'", "audit_objects": "true",
	"documents": "shelf_id = '" + ManualShelf + "'", "document_shelves": "true", "document_sections": "true", "document_vectors": "true",
}

func (b *Bare) checkUnused(ctx context.Context) error {
	state, err := b.State(ctx)
	if err != nil {
		return err
	}
	if err := CheckSchema("the database", state.Schema); err != nil {
		return err
	}
	tables, err := b.queries().lastingTables(ctx)
	if err != nil {
		return err
	}
	for _, table := range tables {
		var used bool
		rows := `SELECT FROM ` + quoted(table.Name)
		if spare, some := madeByStarting[table.Name]; some {
			rows += ` WHERE NOT (` + spare + `)`
		}
		if err := b.conn.QueryRow(ctx, `SELECT EXISTS (`+rows+`)`).Scan(&used); err != nil {
			return err
		}
		if used {
			return fmt.Errorf("the database is not empty (it has rows in %s); restore into a new ROTE_DATA, or a new database", table.Name)
		}
	}
	server, err := b.Server(ctx)
	if err == nil && server.Processes > 0 {
		err = errors.New("a Rote is running on this database; stop it first")
	}
	return err
}

func (b *Bare) load(ctx context.Context, r Restoration, done *Restored) error {
	q := b.queries()
	if err := b.migrateTo(ctx, r.Schema); err != nil {
		return err
	}
	own, err := q.lastingTables(ctx)
	if err != nil {
		return err
	}
	// Foreign keys and triggers are set aside, so that tables load in any order and tallies are not counted twice. Unlike
	// session_replication_role this needs no superuser, and adding a key again checks it.
	type aside struct{ Before, After string }
	asides, err := collect(ctx, q, pgx.RowToStructByPos[aside], `
		SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname),
			format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(k.oid))
		FROM pg_constraint k JOIN pg_class c ON c.oid = conrelid WHERE contype = 'f' AND `+lasting+`
		UNION ALL SELECT format('ALTER TABLE %1$I DISABLE TRIGGER USER; DELETE FROM %1$I', relname), format('ALTER TABLE %1$I ENABLE TRIGGER USER; ANALYZE %1$I', relname)
		FROM pg_class c WHERE relkind = 'r' AND `+lasting)
	if err != nil {
		return err
	}
	for _, a := range asides {
		if err := q.exec(ctx, a.Before); err != nil {
			return err
		}
	}
	for _, table := range r.Tables {
		if !slices.ContainsFunc(own, func(t Table) bool { return t.Name == table.Name }) {
			done.Foreign = append(done.Foreign, table.Name)
			if _, err := io.Copy(io.Discard, r.Rows(table)); err != nil {
				return err
			}
			continue
		}
		tag, err := b.conn.PgConn().CopyFrom(ctx, r.Rows(table), `COPY `+table.withColumns()+` FROM STDIN`)
		if err != nil {
			return fmt.Errorf("loading %s: %w", table.Name, err)
		}
		done.Rows += tag.RowsAffected()
	}
	for _, a := range asides {
		if err := q.exec(ctx, a.After); err != nil {
			return err
		}
	}
	for _, sequence := range r.Sequences {
		if err := q.exec(ctx, `SELECT setval(to_regclass($1), $2)`, quoted(sequence.Name), sequence.Last); err != nil {
			return err
		}
	}
	return nil
}
