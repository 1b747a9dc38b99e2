package db_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/model/scope"
	"rote/internal/platform/localpg/pgtest"
	"rote/internal/platform/secret"
	"rote/migrations"
)

func TestAQueryOnAHostsDataNeedsAScope(t *testing.T) {
	t.Parallel()
	bare, store := t.Context(), dbtest.New(t)
	_, listing := store.Runs.List(bare, db.RunFilter{})
	_, counting := store.Runs.QueueHolds(bare, 1)
	changing := store.Tx(bare, func(q *db.Queries) error { return q.Runs.AskCancel(bare, "r") })
	for _, err := range []error{listing, counting, changing, store.Hosts.Add(bare, "shop.test")} {
		if !errors.Is(err, scope.ErrMissing) {
			t.Errorf("got %v", err)
		}
	}
	if _, err := store.People.Any(bare); err != nil {
		t.Errorf("a query on other data: %v", err)
	}
}

func TestWhatEachHolderMaySee(t *testing.T) {
	t.Parallel()
	url := dbtest.URL(t)
	store := dbtest.Open(t, url, secret.NewKey())
	must(0, pgtest.Execute(url, `INSERT INTO hosts (name, restricted) VALUES ('open', false), ('bank', true);
		INSERT INTO people (id, name, role, password_hash, disabled) VALUES
			('boss', 'a', 'admin', '', false), ('named', 'b', 'builder', '', false), ('other', 'c', 'viewer', '', false), ('gone', 'd', 'admin', '', true);
		INSERT INTO api_tokens (id, name, hash, person_id, role) VALUES ('boss', 'a', 'a', 'boss', 'admin'), ('lesser', 'b', 'b', 'boss', 'builder'),
			('of named', 'c', 'c', 'named', 'builder'), ('named', 'd', 'd', 'other', 'viewer'), ('of demoted', 'e', 'e', 'other', 'admin');
		INSERT INTO host_people VALUES ('bank', 'named');
		INSERT INTO host_tokens VALUES ('bank', 'named')`))
	const all, open, ended = "[]", "[bank]", "ended"
	for holder, want := range map[scope.Holder]string{
		scope.AdminToken: all, scope.Rote: all, "": ended,
		scope.Person("boss"): all, scope.Person("named"): all, scope.Person("other"): open, scope.Person("gone"): ended, scope.Person("erased"): ended,
		scope.Token("boss"): all, scope.Token("named"): all, scope.Token("revoked"): ended,
		scope.Token("lesser"): open, scope.Token("of named"): open, scope.Token("of demoted"): open,
	} {
		found, err := store.Hosts.ScopeOf(t.Context(), holder)
		got := fmt.Sprint(found.Hidden)
		if errors.Is(err, scope.ErrAccessEnded) {
			got = ended
		} else if err != nil {
			t.Fatal(err)
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", holder, got, want)
		}
	}
}

// Schema 13 knew the maker of waiting work by name, and kept a list of hidden hosts in its sealed JSON.
func TestWaitingWorkOfSchema13FindsItsHolder(t *testing.T) {
	t.Parallel()
	ctx, url, key := dbtest.Context(t), pgtest.URL(t), secret.NewKey()
	sealer, old := must(secret.NewSealer(key)), stdlib.OpenDB(*must(pgx.ParseConfig(url)))
	defer old.Close()
	must(must(goose.NewProvider(goose.DialectPostgres, old, migrations.Files)).UpTo(ctx, 2))
	must(old.ExecContext(ctx, firstInstall))
	must(must(goose.NewProvider(goose.DialectPostgres, old, migrations.Files)).UpTo(ctx, 13))
	must(old.ExecContext(ctx, `INSERT INTO api_tokens (id, name, hash, person_id, created_at) VALUES ('again', 'remade', 'x', 'p', now() + interval '1 day')`))
	holders := map[string]scope.Holder{
		"ada": scope.Person("p"), "token script": scope.Token("t"), "admin token": scope.AdminToken, "token revoked": "", "token remade": "",
	}
	for maker := range holders {
		must(old.ExecContext(ctx, `INSERT INTO runs (id, host, status, via, subject, terms, made_by, request) VALUES ($1, 'shop.test', 'queued', 'replay', '', '{}', $2, $3)`,
			maker, maker, sealer.Seal("run request "+maker, []byte(`{"task": "Refund", "hidden": ["bank.test"]}`))))
		must(old.ExecContext(ctx, `INSERT INTO batches (id, host, skill_id, task, status, terms, made_by, content) VALUES ($1, 'shop.test', 's', '', 'running', '{}', $2, $3)`,
			maker, maker, sealer.Seal("batch "+maker, []byte(`{"name": "refunds.csv", "hidden": ["bank.test"]}`))))
	}

	store := dbtest.Open(t, url, key)
	for maker, want := range holders {
		if claim := must(store.Runs.Claim(ctx, maker, 1)); claim.Holder != want || claim.Task != "Refund" {
			t.Errorf("the run of %s: %+v", maker, claim)
		}
		if b := must(store.Batches.Get(ctx, maker)); b.Holder != want || b.Name != "refunds.csv" {
			t.Errorf("the batch of %s: %+v", maker, b)
		}
	}
}

func TestEveryTableThatHangsFromHostsNeedsAScope(t *testing.T) {
	t.Parallel()
	conn := must(pgx.Connect(t.Context(), dbtest.URL(t)))
	defer conn.Close(t.Context())
	tables := must(pgx.CollectRows(must(conn.Query(t.Context(), `WITH RECURSIVE below (id) AS (
			SELECT 'hosts'::regclass::oid UNION SELECT conrelid FROM pg_constraint JOIN below ON confrelid = id WHERE contype = 'f')
		SELECT id::regclass::text COLLATE "C" FROM below ORDER BY 1`)), pgx.RowTo[string]))
	if !slices.Equal(tables, db.HostTables) {
		t.Errorf("hostTables should be %v", tables)
	}
}
