package pgtest

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"time"

	"rote/internal/platform/localpg"
)

// server starts Postgres when a test first asks for it, so that tests which need no database do not wait.
type server struct {
	url   func() (string, error)
	dir   string
	local *localpg.Server

	preparing  sync.Once
	template   string
	unprepared error
}

func newServer(external string) *server {
	s := &server{}
	s.url = sync.OnceValues(func() (string, error) {
		if external != "" {
			return external, nil
		}
		return s.start()
	})
	return s
}

func (s *server) start() (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	defer cancel()
	var err error
	if s.dir, err = tempDir(); err != nil {
		return "", err
	}
	s.local, err = localpg.Start(ctx, localpg.Options{Dir: filepath.Join(s.dir, "postgres"), Disposable: true})
	if err != nil {
		return "", err
	}
	return s.local.URL(), nil
}

func (s *server) close() error {
	var err error
	if s.local != nil {
		err = s.local.Stop()
	} else if s.template != "" {
		admin, _ := s.url() // it worked when the template was made
		err = Execute(admin, "DROP DATABASE IF EXISTS "+s.template+" WITH (FORCE)")
	}
	if s.dir != "" {
		err = errors.Join(err, os.RemoveAll(s.dir))
	}
	return err
}

func tempDir() (string, error) {
	parent := ""
	if os.Geteuid() == 0 {
		parent = "/tmp" // Root's TMPDIR may be closed to Postgres's account.
	}
	return os.MkdirTemp(parent, "rote-test-")
}
