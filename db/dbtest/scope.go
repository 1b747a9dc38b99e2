package dbtest

import (
	"context"
	"testing"

	"rote/internal/model/scope"
)

// Context is the test's context, with a scope that sees every host.
func Context(t testing.TB) context.Context { return scope.EveryHost(t.Context()) }

// Hiding is the test's context, with the scope of somebody who may not see some hosts.
func Hiding(t testing.TB, hosts ...string) context.Context {
	return scope.With(t.Context(), scope.Scope{Hidden: hosts})
}
