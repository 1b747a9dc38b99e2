package batches

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"rote/db/dbtest"
	"rote/internal/model/run"
	"rote/internal/model/scope"
)

const (
	addEve = `WITH eve AS (INSERT INTO people (id, name, role, password_hash) VALUES ('e', 'eve', 'builder', ''))
		INSERT INTO api_tokens (id, name, hash, person_id, role) VALUES ('t', 'nightly', '', 'e', 'builder')`
	restrict = `UPDATE hosts SET restricted = true`
	demote   = `UPDATE people SET role = 'viewer'`
)

func (n node) as(holder scope.Holder) context.Context {
	return scope.With(n.t.Context(), must(n.store.Hosts.ScopeOf(n.t.Context(), holder)))
}

func TestABatchPausesWhenItsHolderLosesAccess(t *testing.T) {
	for name, c := range map[string]struct {
		holder    scope.Holder
		loss, why string
	}{
		"a restricted host": {scope.Person("e"), restrict, "no longer has access to its host"},
		"a disabled person": {scope.Person("e"), `UPDATE people SET disabled = true`, "access has ended"},
		"a revoked token":   {scope.Token("t"), `DELETE FROM api_tokens`, "token was revoked"},
		"a lowered role":    {scope.Person("e"), demote, "only a viewer"},
		"a lowered maker":   {scope.Token("t"), demote, "only a viewer"},
	} {
		t.Run(name, func(t *testing.T) {
			n := start(t)
			n.sql(addEve)
			id := n.upload("Order\n1\n2\n3")
			check(n.Begin(n.as(c.holder), id, "eve"))
			n.goOn()
			if claim := must(n.store.Runs.Claim(dbtest.Context(t), n.runOf(id, 2), n.options.Process.ID)); claim.Holder != c.holder {
				t.Errorf("a row's run works for %q", claim.Holder)
			}

			n.sql(c.loss)
			n.end(id, 2, wrote)
			n.stands(id, "paused: done running pending")
			if why := must(n.Get(dbtest.Context(t), id)).Why; !strings.Contains(why, c.why) {
				t.Errorf("it was paused with %q", why)
			}

			check(n.Resume(n.as(scope.AdminToken), id, "admin token"))
			n.goOn()
			n.stands(id, "running: done running running")
		})
	}
}

func TestARowThatLostItsAccessWaitsForWhoeverTakesOver(t *testing.T) {
	n := start(t)
	n.sql(addEve)
	id := n.upload("Order\n1\n2")
	check(n.Begin(n.as(scope.Person("e")), id, "eve"))
	n.goOn()

	n.sql(demote)
	check(n.runner.CancelWithoutAccess(dbtest.Context(t)))
	n.goOn()
	n.stands(id, "paused: pending pending")

	check(n.Resume(n.as(scope.AdminToken), id, "admin token"))
	n.goOn()
	n.end(id, 2, wrote)
	n.end(id, 3, wrote)
	n.stands(id, "finished: done done")
}

func TestARowShowsNothingThatAHiddenHostsSkillRead(t *testing.T) {
	const bank, read = "bank.test", "quincetree"
	n, ctx := start(t), dbtest.Context(t)
	id := n.begin("1")
	runID := n.runOf(id, 2)
	check(n.store.Hosts.Add(ctx, bank))
	check(n.store.Runs.SetOtherHost(ctx, runID, bank))
	n.end(id, 2, run.Result{Outputs: map[string]run.Output{"balance": {Text: read}}, Failure: run.Fail(run.ValueNotOnPage, "It says %s.", read)})
	seenBy := func(ctx context.Context) string {
		file, err := n.Results(ctx, id)
		check(err)
		return fmt.Sprint(string(file.Content), must(n.Rows(ctx, id, RowFilter{Limit: 1})))
	}
	for _, when := range []string{"while its run is kept", "once its run is deleted"} {
		if seen := seenBy(ctx); !strings.Contains(seen, read) {
			t.Errorf("%s, an insider sees only %s", when, seen)
		}
		seen := seenBy(dbtest.Hiding(t, bank))
		if strings.Contains(seen, read) || strings.Contains(seen, "balance") || strings.Contains(seen, runID) || !strings.Contains(seen, "failed") {
			t.Errorf("%s, an outsider sees %s", when, seen)
		}
		n.sql(`DELETE FROM runs`)
	}
}
