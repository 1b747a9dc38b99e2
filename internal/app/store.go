package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"rote/db"
	"rote/internal/platform/localpg"
)

// Store is an install's database, opened without the rest of Rote.
type Store struct {
	*db.DB
	stopServer func() error
}

// OpenStore opens the database for a command. If a running Rote holds the embedded one, it connects to that.
func OpenStore(ctx context.Context, config Config) (*Store, error) {
	return orRunning(ctx, config, openStore)
}

func orRunning[T any](ctx context.Context, config Config, open func(context.Context, Config) (T, error)) (T, error) {
	opened, err := open(ctx, config)
	if errors.Is(err, localpg.ErrInUse) {
		if config.DatabaseURL = localpg.Running(config.EmbeddedFolder()); config.DatabaseURL != "" {
			return open(ctx, config)
		}
	}
	return opened, err
}

func openStore(ctx context.Context, config Config) (*Store, error) {
	key, err := ReadKey(config)
	if err != nil && !errors.Is(err, ErrNoKey) {
		return nil, err
	}
	url, stopServer, err := startServer(ctx, config)
	if err != nil {
		return nil, err
	}
	store := &Store{stopServer: stopServer}
	if key.Sealer == nil {
		key, err = firstKey(ctx, config, url)
	}
	if err == nil {
		store.DB, err = db.Open(ctx, url, key.Sealer)
	}
	if err != nil {
		return nil, errors.Join(err, stopServer())
	}
	return store, nil
}

// Close closes the connections, and stops the embedded Postgres if opening started it.
func (s *Store) Close() error {
	s.DB.Close()
	return s.stopServer()
}

// BareStore is an install's database as it is, with no migration and no key.
type BareStore struct {
	*db.Bare
	stopServer func() error
}

// OpenBare is OpenStore for a command that must not migrate.
func OpenBare(ctx context.Context, config Config) (*BareStore, error) {
	return orRunning(ctx, config, func(ctx context.Context, config Config) (*BareStore, error) {
		url, stopServer, err := startServer(ctx, config)
		if err != nil {
			return nil, err
		}
		bare, err := db.Connect(ctx, url)
		if err != nil {
			return nil, errors.Join(err, stopServer())
		}
		return &BareStore{bare, stopServer}, nil
	})
}

// Close closes the connection, and stops the embedded Postgres if opening started it.
func (s *BareStore) Close() error {
	s.Bare.Close()
	return s.stopServer()
}

// startServer starts the embedded Postgres, unless the settings name another.
func startServer(ctx context.Context, config Config) (url string, stop func() error, err error) {
	if config.DatabaseURL != "" {
		return config.DatabaseURL, func() error { return nil }, nil
	}
	if err := makeDataFolder(config.Data); err != nil {
		return "", nil, err
	}
	server, err := localpg.Start(ctx, localpg.Options{Dir: config.EmbeddedFolder(), Log: config.Log})
	if err != nil {
		return "", nil, err
	}
	return server.URL(), server.Stop, nil
}

// makeDataFolder leaves the folders above it open, because as root Postgres runs as another user.
func makeDataFolder(folder string) error {
	err := os.MkdirAll(filepath.Dir(filepath.Clean(folder)), 0o755)
	if err == nil {
		err = os.MkdirAll(folder, 0o700)
	}
	if err != nil {
		return fmt.Errorf("ROTE_DATA: %w", err)
	}
	return nil
}

// EmbeddedFolder is where the embedded Postgres keeps its data.
func (c Config) EmbeddedFolder() string { return filepath.Join(c.Data, "postgres") }

// HasDatabase is false where opening the store would make a new embedded database.
func (c Config) HasDatabase() bool {
	entries, err := os.ReadDir(c.EmbeddedFolder())
	return c.DatabaseURL != "" || len(entries) > 0 || err != nil && !errors.Is(err, os.ErrNotExist)
}
