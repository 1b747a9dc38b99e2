package metrics

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"rote/db"
	"rote/internal/model/run"
	"rote/internal/model/scope"
)

const scrapeTimeout = 5 * time.Second

func describe(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc(name, help, labels, nil)
}

var (
	databaseUp   = describe("rote_database_up", "Whether this process could read the database.")
	processes    = describe("rote_processes", "Servers and workers that are connected to the database.")
	runsQueued   = describe("rote_runs_queued", "Runs that wait for a worker.")
	runsRunning  = describe("rote_runs_running", "Runs that a worker is performing.")
	runsWaiting  = describe("rote_runs_waiting", "Runs that wait for a person.")
	oldestQueued = describe("rote_oldest_queued_run_seconds", "How long the first run in the queue has waited.")
	runsEnded    = describe("rote_runs_total", "Runs that have ended.", "status", "via")
	runDuration  = describe("rote_run_duration_seconds", "How long runs took, without the queue and waits for people.", "status", "via")
)

// install reads its figures at each scrape. They cover every process, so they count a run whose worker died too.
type install struct {
	store *db.DB
	log   *slog.Logger
}

// Describe names nothing, which Prometheus allows of a collector whose metrics come and go.
func (install) Describe(chan<- *prometheus.Desc) {}

func (i install) Collect(out chan<- prometheus.Metric) {
	gauge := func(desc *prometheus.Desc, value float64) {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value)
	}
	ctx, cancel := context.WithTimeout(scope.EveryHost(context.Background()), scrapeTimeout)
	defer cancel()
	now, activityErr := i.store.Metrics.Activity(ctx)
	totals, totalsErr := i.store.Metrics.RunTotals(ctx)
	if err := errors.Join(activityErr, totalsErr); err != nil {
		i.log.Warn("cannot read the metrics of runs", "error", err)
		gauge(databaseUp, 0)
		return
	}
	gauge(databaseUp, 1)
	gauge(processes, float64(now.Processes))
	gauge(runsQueued, float64(now.Queued))
	gauge(runsRunning, float64(now.Running))
	gauge(runsWaiting, float64(now.Waiting))
	gauge(oldestQueued, now.OldestQueuedSeconds)
	collectTotals(out, totals)
}

type ending struct {
	status run.Status
	via    run.Via
}

func collectTotals(out chan<- prometheus.Metric, totals []db.RunTotal) {
	// A series that began at 1 would hide its first run from rate().
	byEnding := map[ending][]db.RunTotal{}
	for _, status := range []run.Status{run.Succeeded, run.Failed, run.Cancelled, run.Interrupted} {
		for _, via := range []run.Via{run.ViaReplay, run.ViaAgent, run.ViaReplayAgent, run.ViaDemonstration} {
			byEnding[ending{status, via}] = nil
		}
	}
	for _, t := range totals {
		key := ending{t.Status, t.Via}
		byEnding[key] = append(byEnding[key], t)
	}
	for key, parts := range byEnding {
		runs, seconds, buckets := histogram(parts)
		out <- prometheus.MustNewConstMetric(runsEnded, prometheus.CounterValue, float64(runs), string(key.status), string(key.via))
		out <- prometheus.MustNewConstHistogram(runDuration, runs, seconds, buckets, string(key.status), string(key.via))
	}
}

func histogram(parts []db.RunTotal) (runs uint64, seconds float64, buckets map[float64]uint64) {
	var ms int64
	for _, part := range parts {
		runs, ms = runs+uint64(part.Runs), ms+part.DurationMS
	}
	buckets = map[float64]uint64{}
	for _, bound := range db.DurationBounds {
		var within uint64
		for _, part := range parts {
			if part.WithinMS <= bound {
				within += uint64(part.Runs)
			}
		}
		buckets[float64(bound)/1000] = within
	}
	return runs, float64(ms) / 1000, buckets
}
