package db_test

import (
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/platform/localpg/pgtest"
	"rote/internal/platform/secret"
	"rote/migrations"
)

// firstInstall is what a Rote with schema 2 has stored. It stays as it is when migrations are added.
const firstInstall = `
	INSERT INTO hosts (name) VALUES ('shop.test');
	INSERT INTO skills VALUES ('s', 'shop.test', 'Refund', 'trusted', '', 1, 3, 0, 3, 0, 0, 3, false, 'an obstacle', '', 0, '', '', 0, 0, 0, 0);
	INSERT INTO revisions VALUES ('s', 1, '{}', 'demonstration', 'r', 'ada');
	INSERT INTO runs (id, host, status, via, subject, terms, made_by) VALUES ('r', 'shop.test', 'succeeded', 'replay', '', '{}', 'ada');
	INSERT INTO people VALUES ('p', 'ada', 'admin', 'a hash');
	INSERT INTO sessions VALUES ('a', 'p', 'infinity'), ('b', 'p', 'infinity');
	INSERT INTO api_tokens VALUES ('t', 'script', '', 'p')`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func oldDatabase(t *testing.T, key string) (url string) {
	url = pgtest.URL(t)
	conn := stdlib.OpenDB(*must(pgx.ParseConfig(url)))
	defer conn.Close()
	must(must(goose.NewProvider(goose.DialectPostgres, conn, migrations.Files)).UpTo(t.Context(), 2))
	must(conn.ExecContext(t.Context(), firstInstall))
	must(conn.ExecContext(t.Context(), `INSERT INTO sealing_key (proof) VALUES ($1)`, db.KeyProof(must(secret.NewSealer(key)))))
	return url
}

func checkMigrated(t *testing.T, url, key string) {
	t.Helper()
	conn := must(pgx.Connect(t.Context(), url))
	defer conn.Close(t.Context())
	got := must(pgx.CollectOneRow(must(conn.Query(t.Context(), `SELECT concat_ws(', ',
		(SELECT max(version_id) = $1 AND count(*) = count(DISTINCT version_id) FROM goose_db_version), (SELECT obstacle FROM revisions),
		(SELECT role FROM api_tokens), (SELECT count(DISTINCT id) FROM sessions), (SELECT last_seen_at = created_at FROM people))`, db.LatestSchema())), pgx.RowTo[string]))
	host := must(dbtest.Open(t, url, key).Hosts.Get(dbtest.Context(t), "shop.test"))
	if got != "t, an obstacle, admin, 2, t" || host.Trusted != 1 || host.Runs != 1 {
		t.Errorf("after migrating: %s; %+v", got, host)
	}
}

func TestTwoProcessesMigrateDataAtOnce(t *testing.T) {
	if url := os.Getenv("ROTE_TEST_MIGRATE"); url != "" {
		must(io.ReadAll(os.Stdin)) // the starting gun
		dbtest.Open(t, url, os.Getenv("ROTE_KEY"))
		return
	}
	t.Parallel()
	key := secret.NewKey()
	url := oldDatabase(t, key)
	waiting, gun, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer waiting.Close()
	var processes [2]*exec.Cmd
	for i := range processes {
		processes[i] = exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		processes[i].Env = append(os.Environ(), "ROTE_TEST_MIGRATE="+url, "ROTE_KEY="+key)
		processes[i].Stdin, processes[i].Stdout = waiting, new(bytes.Buffer)
		if err := processes[i].Start(); err != nil {
			t.Fatal(err)
		}
	}
	gun.Close()
	for _, process := range processes {
		if err := process.Wait(); err != nil {
			t.Errorf("%v: %s", err, process.Stdout)
		}
	}
	checkMigrated(t, url, key)
}

func connect(t *testing.T, url string) *db.Bare {
	bare := must(db.Connect(t.Context(), url))
	t.Cleanup(bare.Close)
	return bare
}

func TestAnOldSchemaIsBackedUpAsItIsAndMigratedByTheRestore(t *testing.T) {
	t.Parallel()
	ctx, key := dbtest.Context(t), secret.NewKey()
	from, to := oldDatabase(t, key), pgtest.URL(t)
	if _, err := db.Open(ctx, from, must(secret.NewSealer(secret.NewKey()))); err == nil {
		t.Fatal("it opened with another key")
	}
	nothing := func() error { return nil }
	err := connect(t, from).Snapshot(ctx, func(s db.Snapshot) error {
		if s.Schema != 2 {
			t.Errorf("the wrong key, or the backup, migrated it to %d", s.Schema)
		}
		_, err := connect(t, to).Restore(ctx, db.Restoration{
			Contents: s.Contents, Sealer: must(secret.NewSealer(key)), Loaded: nothing, Ready: nothing,
			Rows: func(table db.Table) io.Reader { return copied(ctx, s, table) },
		})
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	checkMigrated(t, to, key)
}

func copied(ctx context.Context, s db.Snapshot, table db.Table) io.Reader {
	var rows bytes.Buffer
	must(s.Copy(ctx, table, &rows))
	return &rows
}
