package db_test

import (
	"context"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/platform/secret"
)

// slowStart is a Rote whose migration waits for a table that the test holds.
type slowStart struct {
	t *testing.T
	// watcher is in no transaction, in which it would see the sessions as they first were.
	watcher *pgx.Conn
	holder  pgx.Tx
	opened  chan error
}

func startSlowly(t *testing.T, settings string) slowStart {
	url := dbtest.URL(t)
	connect := func() *pgx.Conn {
		conn, err := pgx.Connect(t.Context(), url)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = conn.Close(context.Background()) })
		return conn
	}
	s := slowStart{t: t, watcher: connect(), opened: make(chan error, 1)}
	var err error
	if s.holder, err = connect().Begin(t.Context()); err != nil {
		t.Fatal(err)
	}
	if _, err := s.holder.Exec(t.Context(), `LOCK TABLE river_migration`); err != nil {
		t.Fatal(err)
	}
	if _, err := s.watcher.Exec(t.Context(), `ALTER DATABASE `+pgx.Identifier{s.watcher.Config().Database}.Sanitize()+` `+settings); err != nil {
		t.Fatal(err)
	}
	sealer, err := secret.NewSealer(secret.NewKey())
	if err != nil {
		t.Fatal(err)
	}
	go func() {
		store, err := db.Open(t.Context(), url, sealer)
		if err == nil {
			store.Close()
		}
		s.opened <- err
	}()
	for s.sessions(`count(*)`, `wait_event_type = 'Lock' AND query_start < now() - interval '50 ms'`) == 0 {
		select {
		case err := <-s.opened:
			t.Fatalf("the start did not wait: %v", err)
		case <-time.After(10 * time.Millisecond):
		}
	}
	return s
}

// sessions counts among the sessions of the Rote.
func (s slowStart) sessions(count, where string) (n int) {
	err := s.watcher.QueryRow(s.t.Context(), `SELECT `+count+` FROM pg_stat_activity WHERE datname = current_database()
		AND backend_type = 'client backend' AND pid NOT IN (pg_backend_pid(), $1) AND `+where, s.holder.Conn().PgConn().PID()).Scan(&n)
	if err != nil {
		s.t.Fatal(err)
	}
	return n
}

func (s slowStart) finish() {
	if err := s.holder.Rollback(s.t.Context()); err != nil {
		s.t.Fatal(err)
	}
	if err := <-s.opened; err != nil {
		s.t.Errorf("the start failed: %v", err)
	}
}

func TestALongMigrationKeepsItsLock(t *testing.T) {
	s := startSlowly(t, `RESET ALL`)
	// This is what Postgres does once idle_in_transaction_session_timeout has passed.
	s.sessions(`count(pg_terminate_backend(pid))`, `state = 'idle in transaction'`)
	if s.sessions(`count(*)`, `wait_event_type = 'Lock' AND pid IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND granted)`) != 1 {
		t.Error("the session that migrates does not hold the lock, so another Rote could migrate beside it")
	}
	s.finish()
}

func TestAMigrationOutlastsTheDatabasesOwnTimeouts(t *testing.T) {
	startSlowly(t, `SET lock_timeout = '10ms'`).finish()
}
