// Package app wires the whole of Rote together, so that the command and the tests start the same program.
package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"time"

	"rote/db"
	"rote/internal/admin/metrics"
	"rote/internal/admin/retention"
	"rote/internal/assist/copilot"
	"rote/internal/automate/packs"
	"rote/internal/automate/worker"
	"rote/internal/engine/agent"
	"rote/internal/engine/browser"
	"rote/internal/engine/guard"
	"rote/internal/model/scope"
	"rote/internal/platform/llm"
	"rote/internal/practice"
	"rote/web"
)

// DefaultSecretsDir is where container platforms mount secrets.
const DefaultSecretsDir = "/run/secrets"

// drain is how long runs under way may take to finish when Rote stops.
const drain = 10 * time.Second

// Config holds the settings. docs/settings.md describes each.
type Config struct {
	Log            *slog.Logger
	Listen         string
	Data           string
	DatabaseURL    string
	Key            string
	AdminToken     string
	AllowHosts     []string
	SecretsDir     string
	Chromium       string
	ChromiumFlags  []string
	Workers        int
	NoWorkers      bool
	MaxQueued      int
	CoachTimeout   time.Duration
	Model          llm.Config
	Prices         llm.Prices
	AgentLimits    agent.Limits
	PublicURL      string
	TrustedProxies []string
	EmbeddingModel string
	Packs          packs.Settings
	Copilot        copilot.Settings
	Metrics        metrics.Settings
	Retention      retention.Settings
}

// App is a running Rote.
type App struct {
	// URL is where it serves.
	URL string
	// MetricsURL is empty unless metrics are served.
	MetricsURL string
	// SetupLink makes the first admin. It is empty once there is a person.
	SetupLink string
	Practice  *practice.Site
	// Browser is nil in a server that has no workers.
	Browser *browser.Browser

	// closers undo the start, in reverse order.
	closers []func() error
}

// Start brings up the database, the browser, the workers and the server. ctx bounds only the start.
func Start(ctx context.Context, config Config) (*App, error) { return start(ctx, config, asServer) }

// StartWorker brings up a process that only performs runs. It answers probes if config.Listen is set. ctx bounds only the start.
func StartWorker(ctx context.Context, config Config) (*App, error) {
	return start(ctx, config, asWorker)
}

// role is what a process is for. Its value is the setting that gives the process its address.
type role string

const (
	asServer role = "ROTE_LISTEN"
	asWorker role = "ROTE_WORKER_LISTEN"
)

func start(ctx context.Context, config Config, role role) (*App, error) {
	a := &App{Practice: practice.New()}
	if err := a.start(ctx, config, role); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

// Close lets runs finish for a while, and then stops everything that Start began. A second call does nothing.
func (a *App) Close() (err error) {
	for _, closer := range slices.Backward(a.closers) {
		err = errors.Join(err, closer())
	}
	a.closers = nil
	return err
}

func (a *App) onClose(closer func()) {
	a.closers = append(a.closers, func() error { closer(); return nil })
}

func (a *App) start(ctx context.Context, config Config, role role) error {
	// What can be wrong with the settings is found before anything is written.
	addresses, err := guard.New(config.AllowHosts)
	if err != nil {
		return err
	}
	model, err := llm.New(config.Model)
	if err != nil {
		return err
	}
	proxies, err := web.ParseProxies(config.TrustedProxies)
	if err != nil {
		return err
	}
	var listener net.Listener
	if role == asServer || config.Listen != "" {
		if listener, err = net.Listen("tcp", config.Listen); err != nil {
			return fmt.Errorf("%s: %w", role, err)
		}
		a.onClose(func() { _ = listener.Close() })
		a.URL = urlOf(listener)
	}
	store, err := a.startEngines(ctx, config, addresses)
	if err != nil {
		return err
	}
	deps, process, err := a.runServices(ctx, config, store, model)
	if err != nil {
		return err
	}
	if role == asWorker {
		if listener != nil {
			a.serve(listener, web.Probes(deps), config.Log)
		}
		return a.startWorker(ctx, deps.Worker)
	}
	deps.TrustedProxies = proxies
	if err := a.addServices(&deps, config, process, addresses.Client()); err != nil {
		return err
	}
	return a.startServer(ctx, config, deps, process, listener)
}

// startServer starts the pages, the API, the runs and the background work.
func (a *App) startServer(ctx context.Context, config Config, deps web.Deps, process *db.Process, listener net.Listener) error {
	if token, err := deps.Auth.SetupToken(ctx); err != nil {
		return err
	} else if token != "" {
		a.SetupLink = cmp.Or(deps.PublicURL, a.URL) + "/setup?token=" + token
	}
	jobs, err := process.StartJobs(ctx)
	if err != nil {
		return err
	}
	a.closers = append(a.closers, jobs.Close)
	for _, job := range []db.Job{
		deps.Webhooks.DeliveryJob(), deps.Webhooks.PruneJob(), deps.Search.IndexJob(), deps.Search.EmbedJob(),
		retention.New(deps.DB, config.Retention, config.Log).Job(),
	} {
		a.onClose(jobs.Add(job))
	}
	a.onClose(deps.Copilot.Close)
	if err := deps.Copilot.Start(scope.EveryHost(ctx)); err != nil {
		return err
	}
	a.serve(listener, web.New(deps), config.Log)
	// The workers stop before the server, so that a caller who waits for a run still gets its answer.
	if err := a.startWorker(ctx, deps.Worker); err != nil {
		return err
	}
	// Batches stop first of all, so that no row is queued while the last runs finish.
	a.onClose(jobs.Add(deps.Batches.Job()))
	return nil
}

// startEngines starts the browser, if this process has workers, and opens the database.
func (a *App) startEngines(ctx context.Context, config Config, addresses *guard.Guard) (_ *db.DB, err error) {
	if !config.NoWorkers {
		a.Browser, err = browser.Start(ctx, browser.Options{
			Executable: config.Chromium, Flags: config.ChromiumFlags, Guard: addresses, Log: config.Log,
			Sites: map[string]http.Handler{practice.Host: a.Practice.Handler("")},
		})
		if err != nil {
			return nil, err
		}
		a.onClose(a.Browser.Close)
	}
	store, err := openStore(ctx, config)
	if err != nil {
		return nil, err
	}
	a.closers = append(a.closers, store.Close)
	addresses.Consult(store.AllowedHosts.Entries)
	a.Practice.Share(store.DB, config.Log)
	return store.DB, nil
}

func (a *App) startWorker(ctx context.Context, runs *worker.Worker) error {
	if err := runs.Start(ctx); err != nil {
		return err
	}
	a.closers = append(a.closers, func() error { return runs.Stop(drain) })
	return nil
}

func (a *App) serve(listener net.Listener, handler http.Handler, log *slog.Logger) {
	requests, endRequests := context.WithCancel(context.Background())
	server := &http.Server{
		Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute,
		BaseContext: func(net.Listener) context.Context { return requests }, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			log.Error("the server stopped", "error", err)
		}
	}()
	a.onClose(func() {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_ = server.Shutdown(ctx) // streams never end by themselves
		endRequests()
		_ = server.Close()
	})
}

func urlOf(listener net.Listener) string {
	if address, ok := listener.Addr().(*net.TCPAddr); ok && address.IP.IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d", address.Port)
	}
	return "http://" + listener.Addr().String()
}
