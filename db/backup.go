package db

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/jackc/pgx/v5"
)

// Contents lists what a backup holds. Its JSON is part of the backup's format.
type Contents struct {
	Schema    int64      `json:"schema"`
	KeyProof  []byte     `json:"key_proof"`
	Tables    []Table    `json:"tables"`
	Sequences []Sequence `json:"sequences"`
}

// Table is a table with the columns that Postgres does not compute.
type Table struct {
	Name    string   `json:"name"`
	Columns []string `json:"columns"`
}

// Sequence is the last number that a sequence gave out.
type Sequence struct {
	Name string `json:"name"`
	Last int64  `json:"last"`
}

func quoted(name string) string { return pgx.Identifier{name}.Sanitize() }

func (t Table) withColumns() string {
	columns := make([]string, len(t.Columns))
	for i, name := range t.Columns {
		columns[i] = quoted(name)
	}
	return quoted(t.Name) + " (" + strings.Join(columns, ", ") + ")"
}

const (
	// lasting leaves out what is unlogged, an extension's, goose's or River's. A job only points at a run, and a restore ends every run.
	lasting = `c.relnamespace = current_schema()::text::regnamespace AND c.relpersistence = 'p' AND c.relname !~ '^(river|goose)_'
		AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')`
	// copySettings make rows read the same on any server, and lift the limits that would cut a long copy short.
	copySettings = `SET client_encoding = 'UTF8'; SET DateStyle = ISO; SET IntervalStyle = postgres; SET extra_float_digits = 3;
		SET idle_in_transaction_session_timeout = 0; ` + noTimeouts
)

func (q *Queries) lastingTables(ctx context.Context) ([]Table, error) {
	return collect(ctx, q, pgx.RowToStructByPos[Table], `SELECT c.relname::text, ARRAY(SELECT attname::text FROM pg_attribute
			WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum)
		FROM pg_class c WHERE c.relkind = 'r' AND `+lasting+` ORDER BY c.relname`)
}

// Snapshot is the database at one moment. It holds up no reader or writer, but a migration waits for it.
type Snapshot struct {
	Contents
	conn *pgx.Conn
}

// Snapshot calls read with the database as it is now.
func (b *Bare) Snapshot(ctx context.Context, read func(Snapshot) error) error {
	q := b.queries()
	// The lock is held only until the tables are, so that another Rote can start during a long backup.
	if err := q.exec(ctx, fmt.Sprintf(`%s; SELECT pg_advisory_lock_shared(%d, 0)`, copySettings, lockMigration)); err != nil {
		return err
	}
	return pgx.BeginTxFunc(ctx, b.conn, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(pgx.Tx) error {
		contents, err := q.holdContents(ctx)
		if unlocked := q.exec(ctx, `SELECT pg_advisory_unlock_shared($1, 0)`, lockMigration); err == nil {
			err = unlocked
		}
		if err != nil {
			return err
		}
		return read(Snapshot{contents, b.conn})
	})
}

func (q *Queries) holdContents(ctx context.Context) (c Contents, err error) {
	state, err := q.state(ctx)
	if err != nil {
		return c, err
	}
	if state.KeyProof == nil {
		return c, errors.New("this database holds no Rote; give the ROTE_DATA or DATABASE_URL that rote serve has")
	}
	if err := CheckSchema("the database", state.Schema); err != nil {
		return c, err
	}
	c.Schema, c.KeyProof = state.Schema, state.KeyProof
	if c.Tables, err = q.lastingTables(ctx); err != nil {
		return c, err
	}
	for _, table := range c.Tables {
		if err := q.exec(ctx, `LOCK TABLE `+quoted(table.Name)+` IN ACCESS SHARE MODE`); err != nil {
			return c, err
		}
	}
	c.Sequences, err = collect(ctx, q, pgx.RowToStructByPos[Sequence], `SELECT c.relname::text, last_value
		FROM pg_class c JOIN pg_sequences ON (schemaname, sequencename) = (current_schema(), c.relname)
		WHERE `+lasting+` AND last_value IS NOT NULL ORDER BY c.relname`)
	return c, err
}

// Copy writes a table's rows in the text format of COPY, and counts them.
func (s Snapshot) Copy(ctx context.Context, table Table, to io.Writer) (int64, error) {
	tag, err := s.conn.PgConn().CopyTo(ctx, to, `COPY `+table.withColumns()+` TO STDOUT`)
	return tag.RowsAffected(), err
}
