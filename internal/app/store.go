package app

import (
	"context"
	"errors"
	"path/filepath"

	"rote/db"
	"rote/internal/localpg"
)

// Store is an install's database, opened without the rest of Rote.
type Store struct {
	*db.DB
	stopServer func() error
}

// OpenStore opens the database for a command. If a running Rote holds the embedded one, it connects to that.
func OpenStore(ctx context.Context, config Config) (*Store, error) {
	store, err := openStore(ctx, config)
	if url := localpg.Running(embeddedFolder(config)); errors.Is(err, localpg.ErrInUse) && url != "" {
		config.DatabaseURL = url
		return openStore(ctx, config)
	}
	return store, err
}

func openStore(ctx context.Context, config Config) (*Store, error) {
	sealer, err := loadSealer(config)
	if err != nil {
		return nil, err
	}
	url, store := config.DatabaseURL, &Store{stopServer: func() error { return nil }}
	if url == "" {
		server, err := localpg.Start(ctx, localpg.Options{Dir: embeddedFolder(config), Log: config.Log})
		if err != nil {
			return nil, err
		}
		url, store.stopServer = server.URL(), server.Stop
	}
	if store.DB, err = db.Open(ctx, url, sealer); err != nil {
		return nil, errors.Join(err, store.stopServer())
	}
	return store, nil
}

func embeddedFolder(config Config) string { return filepath.Join(config.Data, "postgres") }

// Close closes the connections, and stops the embedded Postgres if opening started it.
func (s *Store) Close() error {
	s.DB.Close()
	return s.stopServer()
}
