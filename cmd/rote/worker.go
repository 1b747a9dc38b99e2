package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"rote/internal/app"
	"rote/internal/platform/secret"
)

type workerCommand struct {
	DatabaseURL string `env:"DATABASE_URL" placeholder:"URL" help:"The Postgres that rote serve uses."`
	Key         string `env:"ROTE_KEY" placeholder:"BASE64" help:"The sealing key that rote serve uses."`
	Listen      string `env:"ROTE_WORKER_LISTEN" placeholder:"ADDRESS" help:"The address to serve /healthz and /readyz on. Default: none."`
	workFlags
	logFlags
	metricsFlags
}

// Run performs runs until ctx ends, and then lets those under way finish.
func (c workerCommand) Run(ctx context.Context, streams console) error {
	if err := c.check(); err != nil {
		return exitError{exitUsage, err}
	}
	config := c.config(c.logger(streams.err))
	config.DatabaseURL, config.Key, config.Listen, config.Metrics = c.DatabaseURL, c.Key, c.Listen, c.metrics()
	return runProcess(ctx, app.StartWorker, config, func(running *app.App) {
		fmt.Fprintf(streams.out, "Rote is taking runs, %d at once.\n", c.Workers)
		if running.URL != "" {
			fmt.Fprintln(streams.out, "Its health is at", running.URL+"/readyz")
		}
	})
}

func (c workerCommand) check() error {
	switch {
	case c.DatabaseURL == "":
		return errors.New("DATABASE_URL is not set; a worker needs the Postgres that rote serve uses")
	case c.Key == "":
		return fmt.Errorf("ROTE_KEY is not set; a worker needs the sealing key of rote serve: its ROTE_KEY, or the text of %s in its data folder", app.KeyFile)
	case c.Workers < 1 || c.Workers > maxWorkers:
		return fmt.Errorf("ROTE_WORKERS must be from 1 to %d for a worker", maxWorkers)
	}
	if _, err := secret.NewSealer(strings.TrimSpace(c.Key)); err != nil {
		return fmt.Errorf("ROTE_KEY: %w", err)
	}
	return cmp.Or(c.workFlags.check(), c.metrics().Check())
}
