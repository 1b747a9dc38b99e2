// Package pgtest gives each test a real, empty Postgres database.
//
//	func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }
//
//	func TestSomething(t *testing.T) {
//		pool, err := pgxpool.New(t.Context(), pgtest.URL(t))
//		...
//	}
//
// The databases live on one disposable server per test binary, or on the server that ROTE_TEST_DATABASE_URL
// names, whose user must be allowed to create databases. Without Postgres a test fails; it is never skipped.
package pgtest

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// current is how URL finds what Main set up: package testing has no way to pass a value from one to the other.
var current atomic.Pointer[server]

// Main runs the tests and returns their exit status. It stops and removes the server if a test started one.
func Main(m *testing.M) int {
	s := newServer(os.Getenv("ROTE_TEST_DATABASE_URL"))
	current.Store(s)
	status := m.Run()
	if err := s.close(); err != nil {
		fmt.Fprintln(os.Stderr, "pgtest:", err)
		return max(status, 1)
	}
	return status
}

// URL returns the connection string of a new, empty database, which is dropped when the test ends, even if
// connections to it are still open. Parallel tests may call it.
func URL(t testing.TB) string {
	t.Helper()
	return copyOf(t, "template0")
}

// Prepared is URL for a copy of a database that prepare fills, once for all of the package's tests.
// prepare must leave no connection open.
func Prepared(t testing.TB, prepare func(url string) error) string {
	t.Helper()
	s, admin := running(t)
	s.preparing.Do(func() {
		s.template = newName()
		if s.unprepared = Execute(admin, "CREATE DATABASE "+s.template+" TEMPLATE template0"); s.unprepared == nil {
			s.unprepared = prepare(withDatabase(admin, s.template))
		}
	})
	if s.unprepared != nil {
		t.Fatalf("pgtest: prepare a database: %v", s.unprepared)
	}
	return copyOf(t, s.template)
}

func running(t testing.TB) (s *server, adminURL string) {
	t.Helper()
	err := errors.New("add to this package: func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }")
	if s = current.Load(); s != nil {
		adminURL, err = s.url()
	}
	if err != nil {
		t.Fatalf("pgtest: this test needs Postgres; run `make test`, or set ROTE_TEST_DATABASE_URL: %v", err)
	}
	return s, adminURL
}

func newName() string { return "rote_test_" + strings.ToLower(rand.Text()) }

func copyOf(t testing.TB, template string) string {
	t.Helper()
	_, admin := running(t)
	name := newName()
	if err := Execute(admin, "CREATE DATABASE "+name+" TEMPLATE "+template); err != nil {
		t.Fatalf("pgtest: create a database: %v", err)
	}
	t.Cleanup(func() {
		if err := Execute(admin, "DROP DATABASE IF EXISTS "+name+" WITH (FORCE)"); err != nil {
			t.Errorf("pgtest: drop the database: %v", err)
		}
	})
	return withDatabase(admin, name)
}

// DataDir returns a temporary folder to use as ROTE_DATA. As root, t.TempDir will not do: it lies inside a
// folder that Postgres's account cannot enter.
func DataDir(t testing.TB) string {
	t.Helper()
	dir, err := tempDir()
	if err != nil {
		t.Fatalf("pgtest: %v", err)
	}
	t.Cleanup(func() {
		if err := os.RemoveAll(dir); err != nil {
			t.Errorf("pgtest: %v", err)
		}
	})
	return dir
}

// Execute runs one statement on a connection of its own.
func Execute(connString, statement string) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	conn, err := pgx.Connect(ctx, connString)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statement)
	return err
}

// withDatabase points either form of connection string at another database.
func withDatabase(connString, name string) string {
	u, err := url.Parse(connString)
	if err != nil || (u.Scheme != "postgres" && u.Scheme != "postgresql") {
		return connString + " dbname=" + name
	}
	u.Path, u.RawPath = "/"+name, ""
	if query := u.Query(); query.Has("dbname") {
		query.Del("dbname")
		u.RawQuery = query.Encode()
	}
	return u.String()
}
