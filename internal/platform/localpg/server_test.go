package localpg

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestServer(t *testing.T) {
	t.Parallel()
	dir := clusterDir(t)
	var log logBuffer
	opts := Options{Dir: dir, Log: slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))}
	s := startServer(t, opts)
	saveNote(t, s.URL())

	t.Run("knows letters outside ASCII", func(t *testing.T) {
		expect(t, s.URL(), "SELECT to_tsvector('simple', 'ЗАКАЗ')::text", "'заказ':1")
	})

	t.Run("is private", func(t *testing.T) {
		expect(t, s.URL(), "SHOW listen_addresses", "")
		for _, path := range []string{dir, filepath.Dir(dir), s.cluster.socket.path()} {
			info, err := os.Stat(path)
			must(t, err)
			if info.Mode()&0o066 != 0 {
				t.Errorf("%s has mode %v", path, info.Mode())
			}
		}
	})

	t.Run("refuses a second Rote, by any name", func(t *testing.T) {
		must(t, os.Symlink(dir, dir+"-link"))
		for _, name := range []string{dir, dir + "-link"} {
			if _, err := Start(t.Context(), Options{Dir: name}); !errors.Is(err, ErrInUse) {
				t.Errorf("Start(%s) = %v, want ErrInUse", name, err)
			}
		}
		expectNote(t, s.URL())
	})

	t.Run("logs no values", func(t *testing.T) {
		expect(t, s.URL(), "CREATE TABLE keys (key text PRIMARY KEY)", "")
		for _, sql := range []string{
			"INSERT INTO keys VALUES ($1), ($1)",
			"SELECT $1::text::int::text",
			"SELECT $1::text, 'swordfish' FROM missing",
		} {
			if _, err := query(s.URL(), sql, "swordfish"); err == nil {
				t.Errorf("%s succeeded", sql)
			}
		}
		expect(t, s.URL(), "DO $$ BEGIN RAISE LOG 'end of trial'; END $$", "")
		eventually(t, "the log catches up", func() bool { return strings.Contains(log.String(), "end of trial") })
		if strings.Contains(log.String(), "swordfish") {
			t.Errorf("the log holds a value:\n%s", log.String())
		}
	})

	t.Run("starts again after a crash", func(t *testing.T) {
		must(t, syscall.Kill(runningPid(t, dir), syscall.SIGKILL))
		eventually(t, "Postgres is back", func() bool { return strings.Contains(log.String(), "running again") })
		expectNote(t, s.URL())
	})

	t.Run("keeps its data over a stop", func(t *testing.T) {
		must(t, s.Stop())
		if _, err := query(s.URL(), "SELECT ''"); err == nil {
			t.Error("Postgres still answers")
		}
		expectNote(t, startServer(t, opts).URL())
	})

	t.Run("ignores a stale pid file whose number is in use again", func(t *testing.T) {
		other := s.cluster.account.command(t.Context(), "sleep", "60")
		must(t, other.Start())
		t.Cleanup(func() { _ = other.Wait() })
		stale := fmt.Sprintf("%d\n%s\n0\n%s\n%s\n\n\nready\n", other.Process.Pid, dir, port, dir)
		must(t, os.WriteFile(filepath.Join(dir, pidFileName), []byte(stale), 0o644))
		expectNote(t, startServer(t, opts).URL())
	})

	t.Run("outlives the context that started it", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		durable, err := Start(ctx, Options{Dir: dir})
		must(t, err)
		defer func() { must(t, durable.Stop()) }()
		cancel()
		expect(t, durable.URL(), "SHOW fsync", "on")
	})

	t.Run("explains a failed start", func(t *testing.T) {
		must(t, os.WriteFile(filepath.Join(dir, "postgresql.conf"), []byte("no_such_setting = 1\n"), 0o600))
		for range 2 { // The second try shows that the first let go of the folder.
			if _, err := Start(t.Context(), opts); err == nil || !strings.Contains(err.Error(), "no_such_setting") {
				t.Errorf("got %v, want Postgres's own complaint", err)
			}
		}
	})
}

func TestLongAndOddPath(t *testing.T) {
	t.Parallel()
	s := startServer(t, Options{Dir: clusterDir(t) + " a,b " + strings.Repeat("x", 110)})
	expect(t, s.URL(), "SHOW max_connections", "300")
	must(t, s.Stop())
	if exists(s.cluster.socket.dir) {
		t.Errorf("%s was left behind", s.cluster.socket.dir)
	}
}

func TestFoldersItMustNotTouch(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct{ file, text, want string }{
		{"holiday.jpg", "not a cluster", "holds files but no Postgres cluster"},
		{"PG_VERSION", "8.4\n", "written by Postgres 8.4, which is not installed"},
	} {
		dir := clusterDir(t)
		must(t, os.Mkdir(dir, 0o700))
		must(t, os.WriteFile(filepath.Join(dir, tc.file), []byte(tc.text), 0o600))
		if _, err := Start(t.Context(), Options{Dir: dir}); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("with %s: got %v, want %q", tc.file, err, tc.want)
		}
		if text, _ := os.ReadFile(filepath.Join(dir, tc.file)); string(text) != tc.text {
			t.Errorf("%s now holds %q", tc.file, text)
		}
	}
}

// A folder that only its owner can enter stops Postgres's account under root, and is no obstacle otherwise.
func TestClosedAncestor(t *testing.T) {
	t.Parallel()
	closed := filepath.Dir(clusterDir(t))
	opts := Options{Dir: filepath.Join(closed, "data", "postgres")}
	if os.Geteuid() != 0 {
		expect(t, startServer(t, opts).URL(), "SELECT 'up'", "up")
		return
	}
	if _, err := Start(t.Context(), opts); err == nil || !strings.Contains(err.Error(), "cannot enter "+closed+":") {
		t.Errorf("got %v, want an error that names %s", err, closed)
	}
}

func runningPid(t *testing.T, dir string) int {
	t.Helper()
	pid := readPidFile(dir).pid
	if pid <= 0 {
		t.Fatalf("no Postgres is running on %s", dir)
	}
	return pid
}
