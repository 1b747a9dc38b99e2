package scope_test

import (
	"errors"
	"testing"

	"rote/internal/model/scope"
	"rote/internal/platform/fault"
)

func TestCheckingAHost(t *testing.T) {
	outsider := scope.With(t.Context(), scope.Scope{Holder: scope.Person("p"), Hidden: []string{"bank.test"}})
	if err := scope.CheckHost(t.Context(), "shop.test"); !errors.Is(err, scope.ErrMissing) {
		t.Errorf("with no scope: %v", err)
	}
	if err := scope.CheckHost(outsider, "bank.test"); !fault.Is(err, fault.KindForbidden) {
		t.Errorf("a hidden host: %v", err)
	}
	if err := scope.CheckHost(outsider, "shop.test"); err != nil {
		t.Errorf("another host: %v", err)
	}
	if err := scope.CheckHost(scope.EveryHost(outsider), "bank.test"); err != nil {
		t.Errorf("Rote's own work: %v", err)
	}
}

func TestHidingMore(t *testing.T) {
	one, two := scope.Scope{Hidden: []string{"a"}}, scope.Scope{Hidden: []string{"b", "a"}}
	if !two.HidesMoreThan(one) || one.HidesMoreThan(two) || one.HidesMoreThan(one) {
		t.Error("only a host that is newly hidden counts")
	}
}

func TestAHolderIsAPersonOrAToken(t *testing.T) {
	for _, c := range []struct {
		holder        scope.Holder
		person, token string
	}{{scope.Person("7"), "7", ""}, {scope.Token("7"), "", "7"}, {"", "", ""}} {
		if c.holder.PersonID() != c.person || c.holder.TokenID() != c.token || c.holder.SeesEveryHost() {
			t.Errorf("%q is the person %q and the token %q", c.holder, c.holder.PersonID(), c.holder.TokenID())
		}
	}
}
