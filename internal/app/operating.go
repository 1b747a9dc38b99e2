package app

import (
	"context"
	"fmt"
	"net"

	"rote/db"
	"rote/internal/admin/metrics"
	"rote/internal/admin/retention"
	"rote/internal/platform/llm"
)

// operate starts retention and, if they have a token, the metrics. Without one it returns nil.
func (a *App) operate(ctx context.Context, config Config, store *db.DB, model *llm.Client) (*metrics.Metrics, error) {
	if err := a.startAll(ctx, retention.New(store, config.Retention, config.Log)); err != nil || config.Metrics.Token == "" {
		return nil, err
	}
	listener, err := net.Listen("tcp", config.Metrics.Listen)
	if err != nil {
		return nil, fmt.Errorf("ROTE_METRICS_LISTEN: %w", err)
	}
	counted := metrics.New(store, config.Log)
	model.Observe(counted.CountModelCall)
	a.serve(listener, counted.Handler(config.Metrics.Token), config.Log)
	a.MetricsURL = urlOf(listener) + "/metrics"
	config.Log.Info("serving metrics", "url", a.MetricsURL)
	return counted, nil
}
