package localpg

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"

	"rote/internal/platform/retry"

	"github.com/gofrs/flock"
)

// ErrInUse is wrapped by the error that Start returns when another Rote holds the folder.
var ErrInUse = errors.New("another Rote is using this folder")

// lockFolder takes the lock that says which Rote owns dir. It ends with the process that holds it.
func lockFolder(dir string) (*flock.Flock, error) {
	lock := flock.New(dir + ".lock")
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("lock %s: %w", dir, err)
	}
	if !locked {
		return nil, fmt.Errorf("%s: %w: stop it, set ROTE_DATA to another folder, or share a server through DATABASE_URL", dir, ErrInUse)
	}
	return lock, nil
}

// waitUntilIdle waits out any Postgres left from before, and returns a second lock for the next one to inherit.
// Every Postgres process holds that lock until it exits, so it is free exactly when none is left, which a
// process id cannot tell. It is taken by hand because package flock does not give up its file.
func (c *cluster) waitUntilIdle(ctx context.Context) (*os.File, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	busy, err := os.OpenFile(c.dir+".busy", os.O_CREATE|os.O_RDONLY, 0o600)
	if err != nil {
		return nil, err
	}
	// The old supervisor stops its Postgres at once. If it has not by then, it was killed too.
	orphanedAt := time.Now().Add(time.Second)
	for {
		err := syscall.Flock(int(busy.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
		if err == nil {
			return busy, nil
		}
		if !errors.Is(err, syscall.EWOULDBLOCK) {
			busy.Close()
			return nil, fmt.Errorf("lock %s: %w", busy.Name(), err)
		}
		if time.Now().After(orphanedAt) {
			orphanedAt = time.Now().Add(5 * time.Second) // a busy one may not have answered
			c.interruptOrphan()
		}
		if retry.Sleep(ctx, pollInterval) != nil {
			busy.Close()
			return nil, fmt.Errorf("an earlier Postgres is still running on %s: %w", c.dir, ctx.Err())
		}
	}
}
