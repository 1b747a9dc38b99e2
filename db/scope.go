package db

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"rote/internal/model/scope"
)

// hostTables are hosts and all the tables that hang from it. A test compares them with the schema.
var hostTables = strings.Fields(`audit_objects batch_rows batches chat_ties checkpoints correction_sources correction_uses corrections counted_batches
	erased_keys erased_skills feedback foundations host_people host_secrets host_tokens hosts mcp_tools rasa_actions revisions row_marks
	run_events run_files run_tallies run_writes runs scenes sign_ins skill_events skill_tallies skills webhook_deliveries wordings`)

var hostTable = regexp.MustCompile(`\b(?:` + strings.Join(hostTables, "|") + `)\b`)

// scopedConn carries every statement of the stores. It refuses one that names a host's table if its context has no scope.
type scopedConn struct{ unchecked querier }

func requireScope(ctx context.Context, sql string) error {
	_, err := scope.Of(ctx)
	if err == nil || !hostTable.MatchString(sql) {
		return nil
	}
	return fmt.Errorf("a statement on %s: %w", hostTable.FindString(sql), err)
}

func (c scopedConn) Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error) {
	if err := requireScope(ctx, sql); err != nil {
		return pgconn.CommandTag{}, err
	}
	return c.unchecked.Exec(ctx, sql, args...)
}

func (c scopedConn) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	if err := requireScope(ctx, sql); err != nil {
		return nil, err
	}
	return c.unchecked.Query(ctx, sql, args...)
}

func (c scopedConn) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	if err := requireScope(ctx, sql); err != nil {
		return refusedRow{err}
	}
	return c.unchecked.QueryRow(ctx, sql, args...)
}

type refusedRow struct{ err error }

func (r refusedRow) Scan(...any) error { return r.err }

// hiddenHosts is the argument for SQL that says host <> ALL($1), and so is never nil.
// A missing scope is left to scopedConn, which refuses the statement.
func hiddenHosts(ctx context.Context) []string {
	s, _ := scope.Of(ctx)
	return append([]string{}, s.Hidden...)
}

// These take an id as $1 and the hidden hosts as $2, and give the id back if its record may be seen.
const (
	visibleRun   = `(SELECT id FROM runs WHERE id = $1 AND ` + runVisible + `)`
	visibleSkill = `(SELECT id FROM skills WHERE id = $1 AND host <> ALL($2))`
)

// visible keeps the rows of hidden hosts out of a list. The column may be null.
func (c *conditions) visible(ctx context.Context, column string) {
	if hosts := hiddenHosts(ctx); len(hosts) > 0 {
		c.and("coalesce("+column+", '') <> ALL(?)", hosts)
	}
}
