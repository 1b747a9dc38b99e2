package app

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"rote/internal/secret"
)

// KeyFile is the name of the sealing key in the data folder.
const KeyFile = "sealing.key"

// loadSealer takes the key from the settings, or else from the data folder, where it makes one the first time.
func loadSealer(config Config) (*secret.Sealer, error) {
	source, key := "ROTE_KEY", config.Key
	if key == "" {
		source = filepath.Join(config.Data, KeyFile)
		stored, err := os.ReadFile(source)
		if errors.Is(err, fs.ErrNotExist) {
			if err = createKey(source); err == nil {
				stored, err = os.ReadFile(source)
			}
		}
		if err != nil {
			return nil, fmt.Errorf("ROTE_DATA: %w", err)
		}
		key = string(stored)
	}
	sealer, err := secret.NewSealer(key)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	return sealer, nil
}

// createKey links a finished file into place, so that a crash leaves no half key and two first starts agree on one.
func createKey(path string) error {
	// Folders above the data folder stay open, because as root Postgres runs as another user.
	folder := filepath.Dir(path)
	if err := errors.Join(os.MkdirAll(filepath.Dir(folder), 0o755), os.MkdirAll(folder, 0o700)); err != nil {
		return err
	}
	file, err := os.CreateTemp(folder, KeyFile+"-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.WriteString(secret.NewKey() + "\n")
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Link(file.Name(), path); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}
