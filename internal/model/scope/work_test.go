package scope_test

import (
	"errors"
	"testing"

	"rote/internal/model/scope"
)

func TestWorkNeedsAHolderWhoCouldAskForItNow(t *testing.T) {
	person, token := scope.Scope{Holder: scope.Person("p")}, scope.Scope{Holder: scope.Token("t")}
	hiding := func(host string) scope.Scope { return scope.Scope{Holder: person.Holder, Hidden: []string{host}} }
	for name, c := range map[string]struct {
		standing scope.Standing
		want     error
	}{
		"a builder":                    {scope.Standing{Scope: person}, nil},
		"another host is restricted":   {scope.Standing{Scope: hiding("wiki.test")}, nil},
		"its host is restricted":       {scope.Standing{Scope: hiding("shop.test")}, scope.HostRestricted},
		"its other host is restricted": {scope.Standing{Scope: hiding("bank.test")}, scope.HostRestricted},
		"a viewer":                     {scope.Standing{Scope: person, Viewer: true}, scope.RoleLowered},
		"a disabled person":            {scope.Standing{Scope: person, Ended: true}, scope.PersonDisabled},
		"a revoked token":              {scope.Standing{Scope: token, Ended: true}, scope.TokenRevoked},
	} {
		if got := c.standing.CheckWork("shop.test", "bank.test"); !errors.Is(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
