package localpg

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

// cluster is a data folder that this process has locked, with everything needed to run Postgres on it.
type cluster struct {
	dir        string
	disposable bool
	log        *slog.Logger
	account    account
	lock       *flock.Flock
	binaries   binaries
	socket     socket
}

// openCluster locks the folder, and creates a cluster in it if it is empty.
func openCluster(ctx context.Context, opts Options, find finder) (*cluster, error) {
	dir, err := realPath(opts.Dir)
	if err != nil {
		return nil, err
	}
	c := &cluster{dir: dir, disposable: opts.Disposable, log: opts.Log}
	if c.lock, err = lockFolder(dir); err != nil {
		return nil, err
	}
	if err := c.prepare(ctx, find); err != nil {
		return nil, errors.Join(err, c.close())
	}
	return c, nil
}

func (c *cluster) prepare(ctx context.Context, find finder) error {
	major, err := clusterVersion(c.dir)
	if err != nil {
		return err
	}
	if c.account, err = chooseAccount(c.dir); err != nil {
		return err
	}
	if err := c.account.openPathTo(ctx, c.dir); err != nil {
		return err
	}
	if c.binaries, err = find.binariesFor(ctx, c, major); err != nil {
		return err
	}
	if major == "" {
		err = c.create(ctx)
	} else {
		err = c.account.adopt(c.dir)
	}
	if err != nil {
		return err
	}
	c.socket, err = newSocket(c.dir, c.account)
	return err
}

// close frees what openCluster took. Postgres must have stopped.
func (c *cluster) close() error {
	return errors.Join(c.socket.remove(), c.binaries.close(), c.lock.Close())
}

// realPath creates dir's parent and resolves symlinks, so that two names for one folder share one lock.
func realPath(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		return resolved, nil
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o711); err != nil {
		return "", err
	}
	parent, err := filepath.EvalSymlinks(filepath.Dir(dir))
	return filepath.Join(parent, filepath.Base(dir)), err
}

// clusterVersion returns the major version that wrote dir, or "" if dir is missing or empty.
func clusterVersion(dir string) (string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if len(entries) == 0 {
		return "", nil
	}
	text, err := os.ReadFile(filepath.Join(dir, "PG_VERSION"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	major := strings.TrimSpace(string(text))
	if major == "" {
		return "", fmt.Errorf("%s holds files but no Postgres cluster: move them away, or set ROTE_DATA to another folder", dir)
	}
	return major, nil
}
