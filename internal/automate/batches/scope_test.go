package batches

import (
	"context"
	"strings"
	"testing"

	"rote/db/dbtest"
	"rote/internal/model/scope"
)

const (
	addEve = `WITH eve AS (INSERT INTO people (id, name, role, password_hash) VALUES ('e', 'eve', 'builder', ''))
		INSERT INTO api_tokens (id, name, hash, person_id, role) VALUES ('t', 'nightly', '', 'e', 'builder')`
	restrict = `UPDATE hosts SET restricted = true`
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
		"a revoked token":   {scope.Token("t"), `DELETE FROM api_tokens`, "access has ended"},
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
