package hosts_test

import (
	"slices"
	"testing"

	"rote/db/dbtest"
	"rote/internal/automate/hosts"
)

func TestAnOutsiderLeavesAHiddenIdentityProviderInPlace(t *testing.T) {
	insider, outsider := dbtest.Context(t), dbtest.Hiding(t, "sso.test")
	service := hosts.New(dbtest.New(t), nil, nil, nil, nil)
	check(service.SetIdentityProviders(insider, "shop.test", []string{"old.test", "sso.test"}))
	check(service.SetIdentityProviders(outsider, "shop.test", []string{"new.test"}))
	if got := must(service.Get(insider, "shop.test")).IdentityProviders; !slices.Equal(got, []string{"new.test", "sso.test"}) {
		t.Errorf("the providers are %v", got)
	}
}
