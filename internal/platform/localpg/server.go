// Package localpg runs a private Postgres for one Rote process, so that Rote needs no database set-up.
//
// The server listens only on a unix socket that other users cannot reach, is started again if it dies, and stops
// when Rote does, however Rote ends.
package localpg

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"rote/internal/platform/retry"
)

// Options says where and how to run Postgres.
type Options struct {
	// Dir is the cluster's folder. It is created if missing, and lock files are kept beside it. As root, Start
	// lets other users pass through (but not list) Dir's parent, so files there must protect themselves.
	Dir string
	// Log receives restarts and, at debug level, Postgres's own log. Nil discards them.
	Log *slog.Logger
	// Disposable trades durability for speed and allows 300 connections. It is for tests.
	Disposable bool
}

// Server is a running Postgres.
type Server struct {
	cluster *cluster
	stopped chan error
	stop    func() error
}

// Start creates the cluster if there is none, starts Postgres and returns once it accepts connections.
// ctx bounds only the start: the server then runs until Stop, or until this process ends.
func Start(ctx context.Context, opts Options) (*Server, error) {
	return start(ctx, opts, systemFinder())
}

func start(ctx context.Context, opts Options, find finder) (*Server, error) {
	if opts.Dir == "" {
		return nil, errors.New("embedded Postgres: no folder was given")
	}
	if opts.Log == nil {
		opts.Log = slog.New(slog.DiscardHandler)
	}
	c, err := openCluster(ctx, opts, find)
	if err != nil {
		return nil, fmt.Errorf("embedded Postgres: %w", err)
	}
	postgres, err := c.launch(ctx)
	if err != nil {
		return nil, fmt.Errorf("embedded Postgres: %w", errors.Join(err, c.close()))
	}

	life, cancel := context.WithCancel(context.WithoutCancel(ctx))
	s := &Server{cluster: c, stopped: make(chan error, 1)}
	s.stop = sync.OnceValue(func() error {
		cancel()
		return errors.Join(<-s.stopped, c.close())
	})
	go func() { s.stopped <- s.keepRunning(life, postgres) }()
	return s, nil
}

// URL returns a connection string for an existing database, as a superuser. It stays valid when Postgres is
// started again after a crash.
func (s *Server) URL() string { return s.cluster.socket.url() }

// Stop ends open connections, shuts Postgres down cleanly and frees the folder. It deletes no data.
// Later calls return the first one's result.
func (s *Server) Stop() error { return s.stop() }

// keepRunning replaces postgres each time it dies, and stops it when ctx ends.
func (s *Server) keepRunning(ctx context.Context, postgres *process) error {
	for postgres != nil {
		select {
		case <-ctx.Done():
			if err := postgres.stop(); err != nil {
				return fmt.Errorf("stop embedded Postgres: %w", err)
			}
			return nil
		case <-postgres.exited:
			s.cluster.log.Error("embedded Postgres stopped; starting it again", "cause", postgres.stop())
			postgres = s.relaunch(ctx)
		}
	}
	return nil
}

// relaunch tries until Postgres is up. It returns nil if ctx ends first.
func (s *Server) relaunch(ctx context.Context) *process {
	const firstPause, longestPause = 100 * time.Millisecond, 15 * time.Second
	for pause := firstPause; retry.Sleep(ctx, pause) == nil; pause = min(2*pause, longestPause) {
		postgres, err := s.cluster.launch(ctx)
		if err == nil {
			s.cluster.log.Info("embedded Postgres is running again")
			return postgres
		}
		if ctx.Err() == nil {
			s.cluster.log.Error("embedded Postgres did not start; trying again", "error", err)
		}
	}
	return nil
}
