package auth

import (
	"context"
	"strings"
)

// Visit is what is known of a request besides who is behind it.
type Visit struct {
	// ID is in the request's log line and its answer.
	ID string
	// Origin is Rote's own scheme, host and port.
	Origin string
	// Address is the client's, as far as trusted proxies vouch for it.
	Address   string
	UserAgent string
}

// Secure reports whether people reach Rote over https.
func (v Visit) Secure() bool { return strings.HasPrefix(v.Origin, "https://") }

type visitKey struct{}

// WithVisit records a request's circumstances.
func WithVisit(ctx context.Context, visit Visit) context.Context {
	return context.WithValue(ctx, visitKey{}, visit)
}

// VisitOf returns them. Outside a request they are empty.
func VisitOf(ctx context.Context) Visit {
	visit, _ := ctx.Value(visitKey{}).(Visit)
	return visit
}

// Origin begins every absolute link to Rote: it is ROTE_PUBLIC_URL, or else the address that the request came to.
func Origin(ctx context.Context) string { return VisitOf(ctx).Origin }
