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
	s := current.Load()
	if s == nil {
		t.Fatal("pgtest: add to this package: func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }")
	}
	admin, err := s.url()
	if err != nil {
		t.Fatalf("pgtest: this test needs Postgres; run `make test`, or set ROTE_TEST_DATABASE_URL: %v", err)
	}
	name := "rote_test_" + strings.ToLower(rand.Text())
	if err := execute(admin, "CREATE DATABASE "+name+" TEMPLATE template0"); err != nil {
		t.Fatalf("pgtest: create a database: %v", err)
	}
	t.Cleanup(func() {
		if err := execute(admin, "DROP DATABASE IF EXISTS "+name+" WITH (FORCE)"); err != nil {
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

func execute(connString, statement string) error {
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
