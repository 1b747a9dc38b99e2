package localpg

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// superuser is the role that initdb creates and that Rote connects as.
const superuser = "rote"

// create builds a cluster beside c.dir and renames it into place. An initdb that is cut short therefore leaves
// only a draft, which the next start can throw away without wondering whether it holds data.
func (c *cluster) create(ctx context.Context) error {
	c.log.Info("creating the embedded database", "dir", c.dir, "postgres", c.binaries.major)
	busy, err := c.waitUntilIdle(ctx)
	if err != nil {
		return err
	}
	defer busy.Close()

	draft := c.dir + ".draft"
	var failures error
	for _, locale := range utf8Locales() {
		err := c.initdb(ctx, draft, locale, busy)
		if err == nil {
			return moveIntoPlace(draft, c.dir)
		}
		failures = errors.Join(failures, fmt.Errorf("initdb with locale %s: %w", locale, err))
		if ctx.Err() != nil {
			break
		}
	}
	return errors.Join(failures, os.RemoveAll(draft))
}

func (c *cluster) initdb(ctx context.Context, dir, locale string, busy *os.File) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	if err := c.account.own(dir); err != nil {
		return err
	}
	// The socket's folder is the only gate: whoever can enter it can read the data files too.
	args := []string{
		"--pgdata", dir, "--username", superuser, "--auth-local=trust", "--auth-host=reject",
		"--encoding=UTF8", "--locale=C", "--lc-ctype=" + locale,
	}
	if c.disposable {
		args = append(args, "--no-sync")
	}
	initdb, err := c.supervise(busy, "initdb", args)
	if err != nil {
		return err
	}
	select {
	case <-initdb.exited:
		return initdb.stop()
	case <-ctx.Done():
		_ = initdb.stop() // It fails because it was interrupted.
		return ctx.Err()
	}
}

// utf8Locales lists the character classes to try. Plain C knows no letters outside ASCII, which breaks search
// in other scripts. Sorting stays bytewise, so that a system upgrade cannot reorder an index.
func utf8Locales() []string {
	if runtime.GOOS == "darwin" {
		return []string{"en_US.UTF-8"}
	}
	return []string{"C.UTF-8", "en_US.UTF-8"}
}

func moveIntoPlace(draft, dir string) error {
	// Remove refuses a folder that is not empty.
	if err := os.Remove(dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("make room for the cluster (if this is a mount point, mount its parent instead): %w", err)
	}
	if err := os.Rename(draft, dir); err != nil {
		return err
	}
	// Were the rename lost to a power cut, the next start would take a cluster in use for a draft.
	parent, err := os.Open(filepath.Dir(dir))
	if err != nil {
		return err
	}
	defer parent.Close()
	return parent.Sync()
}
