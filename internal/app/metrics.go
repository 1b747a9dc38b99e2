package app

import (
	"fmt"
	"net"

	"rote/db"
	"rote/internal/admin/metrics"
	"rote/internal/platform/llm"
)

// serveMetrics serves the metrics if they have a token. Without one it returns nil.
func (a *App) serveMetrics(config Config, store *db.DB, model *llm.Client) (*metrics.Metrics, error) {
	if config.Metrics.Token == "" {
		return nil, nil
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
