package app

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"rote/db"
	"rote/internal/platform/secret"
)

// KeyFile is the name of the sealing key in the data folder.
const KeyFile = "sealing.key"

// ErrNoKey means that there is neither ROTE_KEY nor a key file.
var ErrNoKey = errors.New("there is no sealing key")

// Key is an install's sealing key.
type Key struct {
	Text string
	// Source is ROTE_KEY or the key file's path.
	Source string
	Sealer *secret.Sealer
}

// KeyPath is where the key file is, or would be.
func (c Config) KeyPath() string { return filepath.Join(c.Data, KeyFile) }

// ReadKey takes the key from the settings, or else from the data folder. It never makes one.
func ReadKey(config Config) (key Key, err error) {
	key.Source, key.Text = "ROTE_KEY", config.Key
	if key.Text == "" {
		stored, err := os.ReadFile(config.KeyPath())
		if errors.Is(err, fs.ErrNotExist) {
			return Key{}, fmt.Errorf("%w in %s or ROTE_KEY", ErrNoKey, config.KeyPath())
		} else if err != nil {
			return Key{}, fmt.Errorf("ROTE_DATA: %w", err)
		}
		key.Source, key.Text = config.KeyPath(), string(stored)
	}
	key.Text = strings.TrimSpace(key.Text)
	if key.Sealer, err = secret.NewSealer(key.Text); err != nil {
		return Key{}, fmt.Errorf("%s: %w", key.Source, err)
	}
	return key, nil
}

// firstKey makes a key only for a database that has none yet. For any other, a new key would be a wrong one in the right one's place.
func firstKey(ctx context.Context, config Config, url string) (Key, error) {
	bare, err := db.Connect(ctx, url)
	if err != nil {
		return Key{}, err
	}
	defer bare.Close()
	state, err := bare.State(ctx)
	if err == nil && state.KeyProof == nil {
		err = writeKey(config, secret.NewKey())
	}
	if err != nil {
		return Key{}, err
	}
	key, err := ReadKey(config)
	if errors.Is(err, ErrNoKey) {
		err = fmt.Errorf("%w, and the database was made with one; put that key back", err)
	}
	return key, err
}

// writeKey links a finished file into place, so that a crash leaves no half key and two first starts agree on one.
func writeKey(config Config, key string) error {
	if err := makeDataFolder(config.Data); err != nil {
		return err
	}
	file, err := os.CreateTemp(config.Data, KeyFile+"-*")
	if err != nil {
		return fmt.Errorf("ROTE_DATA: %w", err)
	}
	defer os.Remove(file.Name())
	_, err = file.WriteString(key + "\n")
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = os.Link(file.Name(), config.KeyPath())
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("ROTE_DATA: %w", err)
	}
	return nil
}
