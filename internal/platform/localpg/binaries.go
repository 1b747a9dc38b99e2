package localpg

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
)

// binaries is a folder that holds postgres and initdb.
type binaries struct {
	dir     string
	major   string
	release func() error // set for a download, whose cache entry is leased
}

func (b binaries) close() error {
	if b.release == nil {
		return nil
	}
	return b.release()
}

// finder says where binaries may come from.
type finder struct {
	path     []string // folders, of which the first that fits wins
	patterns []string // globs of folders, of which the newest version wins
	mirror   string   // replaces the download's address
}

func systemFinder() finder {
	return finder{
		path: filepath.SplitList(os.Getenv("PATH")),
		patterns: []string{
			"/usr/lib/postgresql/*/bin",
			"/usr/pgsql-*/bin",
			"/opt/homebrew/opt/postgresql*/bin",
			"/usr/local/opt/postgresql*/bin",
			"/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
		},
	}
}

// binariesFor finds or downloads binaries of the given major version, or of any if it is "".
func (f finder) binariesFor(ctx context.Context, c *cluster, major string) (binaries, error) {
	if b, ok := f.installed(ctx, c.account, major); ok {
		return b, nil
	}
	if err := ctx.Err(); err != nil {
		return binaries{}, err
	}
	b, err := f.download(ctx, c, major)
	switch {
	case err == nil:
		return b, nil
	case major == "":
		return binaries{}, fmt.Errorf("it is not installed and could not be downloaded (%w). Install it with `%s`, or set DATABASE_URL", err, installCommand(""))
	default:
		return binaries{}, fmt.Errorf("%s was written by Postgres %s, which is not installed and could not be downloaded (%w). The data is untouched. Install that version with `%s`, or convert the folder with pg_upgrade", c.dir, major, err, installCommand(major))
	}
}

func (f finder) installed(ctx context.Context, as account, major string) (binaries, bool) {
	inspectIfFits := func(dir string) (binaries, bool) {
		b, err := inspect(ctx, as, dir)
		return b, err == nil && (major == "" || b.major == major)
	}
	for _, dir := range f.path {
		// A relative entry would run whatever the current folder holds.
		if !filepath.IsAbs(dir) {
			continue
		}
		if b, ok := inspectIfFits(dir); ok {
			return b, true
		}
	}
	var found []binaries
	for _, pattern := range f.patterns {
		dirs, _ := filepath.Glob(pattern)
		for _, dir := range dirs {
			if b, ok := inspectIfFits(dir); ok {
				found = append(found, b)
			}
		}
	}
	if len(found) == 0 {
		return binaries{}, false
	}
	return slices.MaxFunc(found, func(a, b binaries) int {
		x, _ := strconv.Atoi(a.major)
		y, _ := strconv.Atoi(b.major)
		return cmp.Compare(x, y)
	}), true
}

var versionPattern = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// inspect runs dir's postgres as the account, which also rules out a copy that the account cannot reach.
func inspect(ctx context.Context, as account, dir string) (binaries, error) {
	postgres, err := filepath.EvalSymlinks(filepath.Join(dir, "postgres"))
	if err != nil {
		return binaries{}, err
	}
	dir = filepath.Dir(postgres)
	if _, err := os.Stat(filepath.Join(dir, "initdb")); err != nil {
		return binaries{}, err
	}
	out, err := as.command(ctx, postgres, "--version").CombinedOutput()
	if err != nil {
		return binaries{}, fmt.Errorf("%s --version: %w: %s", postgres, err, out)
	}
	match := versionPattern.FindSubmatch(out)
	if match == nil {
		return binaries{}, fmt.Errorf("%s --version printed %q", postgres, out)
	}
	return binaries{dir: dir, major: string(match[1])}, nil
}

// installCommand is what a person should type to get the major version, or the usual one if it is "".
func installCommand(major string) string {
	switch {
	case runtime.GOOS == "darwin":
		return "brew install postgresql@" + cmp.Or(major, defaultMajor)
	case major == "":
		return "sudo apt-get install postgresql"
	default:
		return "sudo apt-get install postgresql-" + major
	}
}
