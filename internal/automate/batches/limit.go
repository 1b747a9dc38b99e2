package batches

import (
	"cmp"
	"context"

	"rote/db"
	"rote/internal/model/scope"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// How many runs a host is given at once before batches wait.
const (
	DefaultHostLimit = 2
	MaxHostLimit     = 8
)

// hasRoom leaves half of the workers to single runs, which also count towards their host's limit.
// A host's first row starts regardless of them, so that they cannot starve a batch either.
func hasRoom(load db.BatchLoad, workers int) bool {
	return load.Rows < max(workers/2, 1) && (load.HostRows == 0 || load.HostRows+load.HostSingles < cmp.Or(load.Limit, DefaultHostLimit))
}

// HostLimit returns how many runs a host is given at once before batches wait.
func (b *Batches) HostLimit(ctx context.Context, host string) (int, error) {
	host, err := visibleHost(ctx, host)
	if err != nil {
		return 0, err
	}
	load, err := b.store.Batches.Load(ctx, host)
	return cmp.Or(load.Limit, DefaultHostLimit), err
}

// SetHostLimit changes that number for all of the host's batches, those that are running too.
func (b *Batches) SetHostLimit(ctx context.Context, host string, limit int) error {
	host, err := visibleHost(ctx, host)
	if err != nil {
		return err
	}
	if limit < 1 || limit > MaxHostLimit {
		return fault.Invalid("limit", "must be from 1 to %d", MaxHostLimit)
	}
	found, err := b.store.Batches.SetLimit(ctx, host, limit)
	if err == nil && !found {
		return errNoSuchHost
	}
	return err
}

var errNoSuchHost = fault.NotFound("There is no such host.")

func visibleHost(ctx context.Context, host string) (string, error) {
	host, err := skill.ParseHost(host)
	if err == nil {
		err = scope.CheckHost(ctx, host)
	}
	if fault.Is(err, fault.KindForbidden) {
		return "", errNoSuchHost
	}
	return host, err
}
