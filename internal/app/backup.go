package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"rote/db"
	"rote/internal/admin/backup"
	"rote/internal/model/scope"
	"rote/internal/platform/secret"
)

// Backup writes an install to a stream, and counts its rows. It migrates nothing, so it may be newer than the Rote that is serving.
// With no passphrase, the backup holds no key.
func Backup(ctx context.Context, config Config, to io.Writer, passphrase string) (rows int64, err error) {
	if !config.HasDatabase() {
		return 0, fmt.Errorf("there is no database in %s; give the ROTE_DATA or DATABASE_URL that rote serve has, as the same user", config.Data)
	}
	key, err := ReadKey(config)
	if err != nil {
		return 0, err
	}
	store, err := OpenBare(ctx, config)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	return backup.Write(scope.EveryHost(ctx), store.Bare, to, backup.Options{Key: key.Text, Passphrase: passphrase})
}

// VerifyBackup reads a backup to its end, and touches no database.
func VerifyBackup(config Config, file *backup.Reader) error {
	key, err := keyOf(file, config)
	if err != nil {
		return err
	}
	return file.Verify(key.Sealer)
}

// keyOf returns the key that a backup holds, which has no Source, or else the install's if that fits.
func keyOf(file *backup.Reader, config Config) (Key, error) {
	if file.Key != "" {
		sealer, err := secret.NewSealer(file.Key)
		return Key{Text: file.Key, Sealer: sealer}, err
	}
	key, err := ReadKey(config)
	if errors.Is(err, ErrNoKey) {
		return key, fmt.Errorf("%w, and this backup holds none; put the key of the install that made it there", err)
	} else if err != nil {
		return key, err
	}
	if err = file.CheckKey(key.Sealer); errors.Is(err, backup.ErrWrongKey) {
		err = fmt.Errorf("%s: %w; put that key in its place", key.Source, err)
	}
	return key, err
}

// Restored says what a restore did.
type Restored struct {
	db.Restored
	// KeyFile is where the backup's key was written, and OldKeyFile where the key of the unused install went. Either may be empty.
	KeyFile, OldKeyFile string
}

// Restore loads a backup into an install that nobody has used, and gives the install the backup's key if it lacks it.
func Restore(ctx context.Context, config Config, file *backup.Reader) (done Restored, err error) {
	key, err := keyOf(file, config)
	if err != nil {
		return done, err
	}
	own, err := ReadKey(config)
	if err != nil && !errors.Is(err, ErrNoKey) {
		return done, err
	}
	otherKey := own.Sealer != nil && own.Text != key.Text
	errOtherKey := fmt.Errorf("%s: %w; move it away or unset it, and the backup's own is used", own.Source, backup.ErrWrongKey)
	if otherKey && (config.Key != "" || !config.HasDatabase()) {
		return done, errOtherKey
	}
	store, err := OpenBare(ctx, config)
	if err != nil {
		return done, err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	state, err := store.State(ctx)
	if err != nil {
		return done, err
	}
	// Another key is set aside only if it is this unused database's own. Any other may be all that opens some other database.
	if otherKey && (state.KeyProof == nil || state.CheckKey(own.Sealer) != nil) {
		return done, errOtherKey
	}
	done.Restored, err = file.Restore(scope.EveryHost(ctx), store.Bare, key.Sealer, func() (err error) {
		if own.Text == key.Text {
			return nil
		}
		if done.KeyFile = config.KeyPath(); otherKey {
			done.OldKeyFile = done.KeyFile + time.Now().UTC().Format(".until-20060102T150405Z")
			err = os.Rename(done.KeyFile, done.OldKeyFile)
		}
		if err != nil {
			return err
		}
		return adoptKey(config, key)
	})
	return done, err
}

// adoptKey reads the file back, because writeKey gives way to a Rote that has started meanwhile.
func adoptKey(config Config, key Key) error {
	if err := writeKey(config, key.Text); err != nil {
		return err
	}
	written, err := ReadKey(config)
	if err == nil && written.Text != key.Text {
		err = fmt.Errorf("a Rote was started during the restore and made %s; stop it, move that file away, and restore again", written.Source)
	}
	return err
}
