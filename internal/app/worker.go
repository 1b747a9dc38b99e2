package app

import (
	"context"
	"errors"
	"fmt"
	"net"

	"rote/internal/engine/guard"
	"rote/internal/platform/llm"
	"rote/internal/practice"
	"rote/web"
)

// StartWorker brings up a process that only performs runs. It answers probes if config.Listen is set. ctx bounds only the start.
func StartWorker(ctx context.Context, config Config) (*App, error) {
	a := &App{Practice: practice.New()}
	if err := a.startWorker(ctx, config); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

func (a *App) startWorker(ctx context.Context, config Config) error {
	addresses, err := guard.New(config.AllowHosts)
	if err != nil {
		return err
	}
	model, err := llm.New(config.Model)
	if err != nil {
		return err
	}
	var listener net.Listener
	if config.Listen != "" {
		if listener, err = net.Listen("tcp", config.Listen); err != nil {
			return fmt.Errorf("ROTE_WORKER_LISTEN: %w", err)
		}
		a.onClose(func() { _ = listener.Close() })
		a.URL = urlOf(listener)
	}
	store, err := a.startEngines(ctx, config, addresses)
	if err != nil {
		return err
	}
	deps, _, err := a.runServices(ctx, config, store, model)
	if err != nil {
		return err
	}
	if listener != nil {
		a.serve(listener, web.Probes(deps), config.Log)
	}
	return a.startRunner(ctx, deps.Runner)
}
