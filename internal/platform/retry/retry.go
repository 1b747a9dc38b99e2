// Package retry waits between tries, and reads how long a server asked to be left alone.
package retry

import (
	"context"
	"net/http"
	"strconv"
	"time"
)

// After reads a Retry-After header, which holds seconds or a date. It returns 0 and false if there is none that it can read.
func After(header http.Header, now time.Time) (time.Duration, bool) {
	const day = 24 * time.Hour // a cap that keeps the arithmetic from overflowing
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds >= 0 {
		return time.Duration(min(seconds, day.Seconds()) * float64(time.Second)), true
	}
	date, err := http.ParseTime(value)
	if err != nil {
		return 0, false
	}
	// The server's own clock, where it gives one, cancels out any skew.
	if sent, err := http.ParseTime(header.Get("Date")); err == nil {
		now = sent
	}
	return min(max(date.Sub(now), 0), day), true
}

// Sleep waits for a time. It returns ctx.Err() if ctx ends first.
func Sleep(ctx context.Context, wait time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(wait):
		return nil
	}
}
