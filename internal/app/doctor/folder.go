package doctor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

const (
	lowDisk  = 2 << 30
	fullDisk = 100 << 20
)

// usesFolder is false if the database and the key are both elsewhere.
func (e *examination) usesFolder() bool { return e.config.DatabaseURL == "" || e.config.Key == "" }

// nearest returns a path if it exists, and otherwise the closest folder above it that does.
func nearest(path string) (string, fs.FileInfo, error) {
	for path = filepath.Clean(path); ; path = filepath.Dir(path) {
		if info, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) || path == filepath.Dir(path) {
			return path, info, err
		}
	}
}

func (e *examination) folder(context.Context) []Finding {
	if !e.usesFolder() {
		return []Finding{found(OK, "None is needed with DATABASE_URL and ROTE_KEY.")}
	}
	const advice = "Run Rote as the folder's owner, or set ROTE_DATA to another folder."
	path, info, err := nearest(e.config.Data)
	_, noKeyFile := os.Stat(e.config.KeyPath())
	switch {
	case err != nil:
		return []Finding{found(Problem, "%v", err).advising(advice)}
	case !info.IsDir():
		return []Finding{found(Problem, "%s is not a folder.", path).advising("Set ROTE_DATA to a folder.")}
	case e.config.DatabaseURL != "" && noKeyFile == nil:
		return []Finding{found(OK, "%s holds the key.", path)}
	case unix.Access(path, unix.W_OK|unix.X_OK) != nil:
		return []Finding{found(Problem, "This user cannot write in %s.", path).advising(advice)}
	case path != filepath.Clean(e.config.Data):
		return []Finding{found(OK, "%s will be made at the first start.", e.config.Data)}
	}
	return []Finding{found(OK, "%s can be written.", path)}
}

// disk looks where the embedded database grows, and where Chromium keeps its profile and downloads.
func (e *examination) disk(context.Context) []Finding {
	findings := []Finding{freeSpace(os.TempDir(), "Free some space, or set TMPDIR to another disk.")}
	if e.config.DatabaseURL == "" {
		findings = append(findings, freeSpace(e.config.Data, "Free some space. ROTE_KEEP_SCREENSHOTS_DAYS and ROTE_KEEP_RUNS_DAYS stop the database from growing."))
	}
	return findings
}

func freeSpace(folder, advice string) Finding {
	var disk unix.Statfs_t
	path, _, err := nearest(folder)
	if err == nil {
		err = unix.Statfs(path, &disk)
	}
	if err != nil {
		return found(Warning, "The free space for %s is not known: %v", folder, err)
	}
	return judgeSpace(folder, int64(disk.Bavail*uint64(disk.Bsize)), advice)
}

func judgeSpace(folder string, free int64, advice string) Finding {
	finding := found(OK, "%s is free for %s.", size(free), folder)
	if free < lowDisk {
		finding.Level, finding.Advice = Warning, advice
	}
	if free < fullDisk {
		finding.Level = Problem
	}
	return finding
}

func size(bytes int64) string {
	if bytes < 1<<30 {
		return fmt.Sprintf("%d MB", bytes>>20)
	}
	return fmt.Sprintf("%.1f GB", float64(bytes)/(1<<30))
}
