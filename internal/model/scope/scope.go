// Package scope says whom a piece of work is for, and which hosts it may therefore not see.
// A scope travels in the context. Work that has none sees nothing: it fails with ErrMissing.
package scope

import (
	"context"
	"errors"
	"slices"

	"rote/internal/platform/fault"
)

// ErrMissing is a mistake in Rote, and so is not a fault that a person is shown.
var ErrMissing = errors.New("work on a host's data has no scope")

// Scope is what a holder may see at one moment. Work that is left for later stores the Holder alone, and asks again.
type Scope struct {
	Holder Holder
	// Hidden lists the restricted hosts that the holder has no access to.
	Hidden []string
}

// Hides reports whether a host is out of the scope.
func (s Scope) Hides(host string) bool { return slices.Contains(s.Hidden, host) }

// HidesMoreThan reports whether this scope hides a host that another shows.
func (s Scope) HidesMoreThan(other Scope) bool {
	return slices.ContainsFunc(s.Hidden, func(host string) bool { return !other.Hides(host) })
}

type contextKey struct{}

// With returns a context that has a scope, in place of any that it had.
func With(ctx context.Context, s Scope) context.Context {
	return context.WithValue(ctx, contextKey{}, s)
}

// EveryHost returns a context for Rote's own work, from which no host is hidden.
func EveryHost(ctx context.Context) context.Context { return With(ctx, Scope{Holder: Rote}) }

// Of returns a context's scope, or ErrMissing.
func Of(ctx context.Context) (Scope, error) {
	s, ok := ctx.Value(contextKey{}).(Scope)
	if !ok {
		return s, ErrMissing
	}
	return s, nil
}

// CheckHost refuses a host that a context may not see.
func CheckHost(ctx context.Context, host string) error {
	s, err := Of(ctx)
	if err != nil {
		return err
	}
	if s.Hides(host) {
		return fault.New(fault.KindForbidden, "This host is restricted. An admin can give you access on its page.")
	}
	return nil
}
