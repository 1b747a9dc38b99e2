// Package dbtest gives tests a migrated database on real Postgres. The package's TestMain must call pgtest.Main.
package dbtest

import (
	"log/slog"
	"testing"

	"rote/db"
	"rote/internal/platform/localpg/pgtest"
	"rote/internal/platform/secret"
)

// New returns an empty, migrated database that is closed when the test ends.
func New(t testing.TB) *db.DB {
	t.Helper()
	return Open(t, URL(t), secret.NewKey())
}

// URL returns the address of an empty, migrated database that has no sealing key yet. Copying one is far quicker than migrating.
func URL(t testing.TB) string {
	t.Helper()
	return pgtest.Prepared(t, func(url string) error {
		sealer, err := secret.NewSealer(secret.NewKey())
		if err != nil {
			return err
		}
		store, err := db.Open(t.Context(), url, sealer)
		if err != nil {
			return err
		}
		store.Close()
		return pgtest.Execute(url, "DELETE FROM sealing_key")
	})
}

// Open opens a given database with a given sealing key.
func Open(t testing.TB, url, key string) *db.DB {
	t.Helper()
	sealer, err := secret.NewSealer(key)
	if err != nil {
		t.Fatal(err)
	}
	store, err := db.Open(t.Context(), url, sealer)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(store.Close)
	return store
}

// Join adds a process to the database until the test ends.
func Join(t testing.TB, store *db.DB) *db.Process {
	t.Helper()
	process, err := store.Join(t.Context(), slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(process.Close)
	return process
}
