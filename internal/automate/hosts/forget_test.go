package hosts_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/automate/hosts"
	"rote/internal/automate/library"
	"rote/internal/model/audit"
)

func TestForgettingRemovesAHostsNameOrSaysWhereItStays(t *testing.T) {
	ctx, store := dbtest.Context(t), dbtest.New(t)
	skills := must(library.New(ctx, store, dbtest.Join(t, store)))
	service := hosts.New(store, skills, hosts.NewVault(store, ""), []string{"SSO.test"}, func(context.Context, string) error { return nil })
	check(service.SetIdentityProviders(ctx, "wiki.test:81", []string{"sso.test:8443", "crm.test", "other.test"}))
	for _, entry := range []string{"sso.test:8443", "sso.test:9000", "sso.test", "crm.test", "crm.test:443", "wiki.test"} {
		must(service.Allow(ctx, entry, "ada"))
		check(store.Audit.Add(ctx, audit.Entry{Outcome: audit.Done, Subject: audit.Subject{Object: entry, Page: "/settings"}}))
	}
	for host, want := range map[string]string{
		"sso.test:8443": "[sso.test stays in the allowed hosts, because it also covers other ports. ROTE_ALLOW_HOSTS still names it, and Rote cannot change that.]",
		"wiki.test":     "[wiki.test stays in the allowed hosts, because it also covers other ports.]",
		"crm.test":      "[]",
	} {
		if got := fmt.Sprint(must(service.Forget(ctx, host)).Staying); got != want {
			t.Errorf("forgetting %s: %s", host, got)
		}
	}
	allowed := slices.Sorted(slices.Values(must(store.AllowedHosts.Entries(ctx))))
	if got := fmt.Sprint(must(store.Hosts.IdentityProviders(ctx, "wiki.test:81")), allowed); got != "[other.test] [sso.test sso.test:9000 wiki.test]" {
		t.Errorf("there is left %s", got)
	}
	if left := must(store.Audit.List(ctx, db.AuditFilter{Search: "crm.test"})).Items; len(left) > 0 {
		t.Errorf("the audit log has %v", left)
	}
}
