package db

import (
	"context"
	"slices"

	"rote/internal/platform/fault"
)

type hiddenKey struct{}

// Hiding returns a context whose queries do not see some hosts, or anything that came from them.
func Hiding(ctx context.Context, hosts []string) context.Context {
	return context.WithValue(ctx, hiddenKey{}, hosts)
}

// Hidden lists the hosts that a context may not see. It is never nil, so that SQL can say host <> ALL($1).
func Hidden(ctx context.Context) []string {
	hosts, _ := ctx.Value(hiddenKey{}).([]string)
	return append([]string{}, hosts...)
}

// CheckHost refuses a host that is hidden from a context.
func CheckHost(ctx context.Context, host string) error {
	if slices.Contains(Hidden(ctx), host) {
		return fault.New(fault.KindForbidden, "This host is restricted. An admin can give you access on its page.")
	}
	return nil
}

// visible keeps the rows of hidden hosts out of a list. The column may be null.
func (c *conditions) visible(ctx context.Context, column string) {
	if hosts := Hidden(ctx); len(hosts) > 0 {
		c.and("coalesce("+column+", '') <> ALL(?)", hosts)
	}
}
