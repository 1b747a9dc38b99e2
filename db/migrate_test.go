package db_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"rote/db"
	"rote/internal/platform/localpg/pgtest"
	"rote/internal/platform/secret"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func TestOpening(t *testing.T) {
	url, key := pgtest.URL(t), secret.NewKey()
	open := func(url, key string) error {
		sealer, err := secret.NewSealer(key)
		if err != nil {
			return err
		}
		store, err := db.Open(t.Context(), url, sealer)
		if err == nil {
			store.Close()
		}
		return err
	}
	var processes errgroup.Group
	for range 3 {
		processes.Go(func() error { return open(url, key) })
	}
	if err := processes.Wait(); err != nil {
		t.Fatalf("several at once on an empty database: %v", err)
	}
	if err := open(url, secret.NewKey()); !errors.Is(err, db.ErrWrongKey) {
		t.Errorf("with another key: %v", err)
	}
	if err := open(url, key); err != nil {
		t.Errorf("with the first key again: %v", err)
	}
	if err := open("postgres://ann:madeup@:port/", key); err == nil || strings.Contains(err.Error(), "madeup") {
		t.Errorf("with a bad address: %v", err)
	}

	conn, err := pgx.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(t.Context())
	if _, err := conn.Exec(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`); err != nil {
		t.Fatal(err)
	}
	if err := open(url, key); err == nil || !strings.Contains(err.Error(), "run a newer Rote") {
		t.Errorf("with a newer schema: %v", err)
	}
}
