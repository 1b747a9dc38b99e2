package db

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"rote/migrations"
)

// Bare is one connection to a database as it is: connecting migrates nothing, and needs no key.
type Bare struct {
	conn   *pgx.Conn
	driver *stdlib.Conn
}

// Connect opens a Bare.
func Connect(ctx context.Context, url string) (*Bare, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		// The parser's own error may quote the password.
		return nil, errors.New("DATABASE_URL is not a Postgres address, such as postgres://rote@localhost/rote")
	}
	opened, err := stdlib.GetConnector(*config.ConnConfig).Connect(ctx)
	if err != nil {
		return nil, fmt.Errorf("cannot reach Postgres: %w", err)
	}
	conn := opened.(*stdlib.Conn)
	return &Bare{conn: conn.Conn(), driver: conn}, nil
}

// Close closes the connection.
func (b *Bare) Close() { _ = b.driver.Close() }

func (b *Bare) queries() *Queries { return newQueries(b.conn, nil) }

// State reads the schema's version and the key's proof.
func (b *Bare) State(ctx context.Context) (State, error) { return b.queries().state(ctx) }

// Server describes the Postgres behind a connection.
type Server struct {
	Version, Encoding string
	// FoldsCase is false under the locale C, where a search tells Ж from ж.
	FoldsCase bool
	// Writable is false on a standby, and for a user who may not create tables.
	Writable bool
	Bytes    int64
	// Processes counts the Rotes that work on the database now.
	Processes int
}

// Server describes the Postgres.
func (b *Bare) Server(ctx context.Context) (Server, error) {
	return one(ctx, b.queries(), "server", pgx.RowToStructByPos[Server], `SELECT split_part(current_setting('server_version'), ' ', 1),
		current_setting('server_encoding'), CASE current_setting('server_encoding') WHEN 'UTF8' THEN lower(chr(1046)) = chr(1078) ELSE false END,
		current_setting('transaction_read_only') = 'off' AND coalesce(has_schema_privilege(current_schema(), 'CREATE'), false),
		pg_database_size(current_database()), (SELECT count(*) FROM (`+liveProcesses+`) live)`)
}

// migrateTo moves the schema up or down inside the connection's own transaction, so that a rollback undoes it.
func (b *Bare) migrateTo(ctx context.Context, version int64) error {
	lent := sql.OpenDB(lentConn{b.driver})
	defer lent.Close()
	// With this option goose begins no transaction of its own.
	provider, err := goose.NewProvider(goose.DialectPostgres, lent, migrations.Files, goose.WithIsolateDDL(true))
	if err != nil {
		return err
	}
	current, err := provider.GetDBVersion(ctx)
	if err == nil && current < version {
		_, err = provider.UpTo(ctx, version)
	} else if err == nil && current > version {
		_, err = provider.DownTo(ctx, version)
	}
	if err != nil {
		return fmt.Errorf("migrating to schema %d: %w", version, err)
	}
	return nil
}

// lentConn lends a connection to database/sql, which can then neither close it nor reset its transaction.
type lentConn struct{ statementRunner }

type statementRunner interface {
	driver.Conn
	driver.ExecerContext
	driver.QueryerContext
}

func (c lentConn) Connect(context.Context) (driver.Conn, error) { return c, nil }
func (lentConn) Driver() driver.Driver                          { return stdlib.GetDefaultDriver() }
func (lentConn) Close() error                                   { return nil }
