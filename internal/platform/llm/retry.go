package llm

import (
	"math/rand/v2"
	"net/http"
	"time"

	"rote/internal/platform/retry"
)

const (
	maxRetries   = 3
	firstBackoff = time.Second
	// maxRetryAfter is the longest Retry-After to wait out. Beyond it, an early retry would fail and a person should be told.
	maxRetryAfter = time.Minute
)

// retryPolicy decides on the retries of one call.
type retryPolicy struct {
	limit, made int
	timedOut    bool
}

// next returns how long to wait before trying again, or false to give up.
func (p *retryPolicy) next(failed *failure, header http.Header) (time.Duration, bool) {
	// Each timeout has already cost a long wait, so a second one is final.
	if p.made == p.limit || !failed.mayPass() || (failed.kind == KindTimeout && p.timedOut) {
		return 0, false
	}
	p.timedOut = p.timedOut || failed.kind == KindTimeout
	backoff := firstBackoff << p.made
	p.made++
	// Jitter keeps runs that failed together from coming back together.
	if asked, ok := retry.After(header, time.Now()); ok {
		return asked + jitter(asked/10), asked <= maxRetryAfter
	}
	return backoff/2 + jitter(backoff/2), true
}

func (f *failure) mayPass() bool {
	switch f.kind {
	case KindRateLimited, KindServer, KindTimeout, KindUnreachable, KindCutStream:
		return !f.lasting
	default:
		return false
	}
}

func jitter(limit time.Duration) time.Duration {
	return rand.N(limit + 1) //nolint:gosec // spreads load; it guards nothing
}
