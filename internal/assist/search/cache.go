package search

import (
	"context"
	"slices"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"

	"rote/db"
)

const (
	cachedShelves = 32
	maxLoadTime   = 2 * time.Minute
)

// cache keeps what was read of the shelves that were searched last, each at one version.
type cache[T any] struct {
	entries *lru.Cache[string, versioned[T]]
	loading singleflight.Group
}

type versioned[T any] struct {
	version string
	value   T
}

func newCache[T any]() *cache[T] {
	entries, _ := lru.New[string, versioned[T]](cachedShelves) // fails only for a size below 1
	return &cache[T]{entries: entries}
}

// get calls load unless it has that version. Callers share one load, which goes on if the first of them gives up.
func (c *cache[T]) get(ctx context.Context, shelf, version string, load func(context.Context) (T, error)) (T, error) {
	if entry, ok := c.entries.Get(shelf); ok && entry.version == version {
		return entry.value, nil
	}
	loaded := c.loading.DoChan(shelf+" "+version, func() (any, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), maxLoadTime)
		defer cancel()
		value, err := load(ctx)
		if err == nil {
			c.entries.Add(shelf, versioned[T]{version, value})
		}
		return value, err
	})
	select {
	case <-ctx.Done():
		var none T
		return none, ctx.Err()
	case result := <-loaded:
		return result.Val.(T), result.Err
	}
}

// keepOnly forgets the shelves of assistants that are gone.
func (c *cache[T]) keepOnly(shelves []db.Shelf) {
	for _, id := range c.entries.Keys() {
		if !slices.ContainsFunc(shelves, func(shelf db.Shelf) bool { return shelf.ID == id }) {
			c.entries.Remove(id)
		}
	}
}
