package main

import (
	"io"
	"log/slog"

	"rote/internal/admin/metrics"
	"rote/internal/admin/retention"
)

// logFlags say what a process that keeps running writes to standard error.
type logFlags struct {
	LogLevel  slog.Level `group:"Operating" env:"ROTE_LOG_LEVEL" default:"info" help:"debug, info, warn or error."`
	LogFormat string     `group:"Operating" env:"ROTE_LOG_FORMAT" default:"text" enum:"text,json" help:"text or json."`
}

func (f logFlags) logger(to io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: f.LogLevel}
	if f.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(to, options))
	}
	return slog.New(slog.NewTextHandler(to, options))
}

// warnings is the log of a command that prints its own results.
func warnings(to io.Writer) *slog.Logger { return logFlags{LogLevel: slog.LevelWarn}.logger(to) }

type metricsFlags struct {
	MetricsToken  string `group:"Operating" env:"ROTE_METRICS_TOKEN" placeholder:"TOKEN" help:"Serve Prometheus metrics to the bearer of this token; 24 characters or more."`
	MetricsListen string `group:"Operating" env:"ROTE_METRICS_LISTEN" default:"127.0.0.1:9464" help:"The address to serve /metrics on."`
}

func (f metricsFlags) metrics() metrics.Settings {
	return metrics.Settings{Listen: f.MetricsListen, Token: f.MetricsToken}
}

type retentionFlags struct {
	KeepRunsDays        int `group:"Operating" env:"ROTE_KEEP_RUNS_DAYS" placeholder:"DAYS" help:"Delete ended runs after so many days. Default: never."`
	KeepScreenshotsDays int `group:"Operating" env:"ROTE_KEEP_SCREENSHOTS_DAYS" placeholder:"DAYS" help:"Delete screenshots after so many days. Default: with their runs."`
}

func (f retentionFlags) retention() retention.Settings {
	return retention.Settings{RunDays: f.KeepRunsDays, ScreenshotDays: f.KeepScreenshotsDays}
}
