package app

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/assist/assistants"
	"rote/internal/assist/copilot"
	"rote/internal/assist/door"
	"rote/internal/assist/search"
	"rote/internal/automate/batches"
	"rote/internal/automate/hosts"
	"rote/internal/automate/library"
	"rote/internal/automate/packs"
	"rote/internal/automate/runner"
	"rote/internal/automate/webhooks"
	"rote/internal/automate/worker"
	"rote/internal/model/scope"
	"rote/internal/platform/llm"
	"rote/web"
)

// runServices builds what performing a run needs, which is all that a worker has.
func (a *App) runServices(ctx context.Context, config Config, store *db.DB, model *llm.Client) (d web.Deps, process *db.Process, err error) {
	log := config.Log
	d = web.Deps{
		Log: log, DB: store, Practice: a.Practice, Model: model, Prices: config.Prices, AllowHosts: config.AllowHosts,
		PublicURL: strings.TrimRight(config.PublicURL, "/"),
	}
	process, err = store.Join(ctx, log)
	if err != nil {
		return d, nil, err
	}
	a.onClose(process.Close)
	if d.Metrics, err = a.serveMetrics(config, store, model); err != nil {
		return d, nil, err
	}
	if d.Library, err = library.New(scope.EveryHost(ctx), store, process); err != nil {
		return d, nil, err
	}
	d.Packs = packs.New(packs.Options{Log: log, DB: store, Library: d.Library, Settings: config.Packs})
	vault := hosts.NewVault(store, cmp.Or(config.SecretsDir, DefaultSecretsDir))
	d.Runner, err = runner.New(runner.Options{
		Log: log, DB: store, Process: process, Library: d.Library, HasModel: model.Configured(), MaxQueued: config.MaxQueued,
	})
	if err != nil {
		return d, nil, err
	}
	d.Worker, err = worker.New(worker.Options{
		Log: log, DB: store, Process: process, Library: d.Library, Packs: d.Packs, Vault: vault, Runner: d.Runner, Browser: a.Browser,
		Model: model, Prices: config.Prices, AgentLimits: config.AgentLimits,
		Workers: config.Workers, CoachTimeout: config.CoachTimeout, NoWorkers: config.NoWorkers,
	})
	if err != nil {
		return d, nil, err
	}
	d.Hosts = hosts.New(store, d.Library, vault, config.AllowHosts, d.Runner.StopHost)
	return d, process, nil
}

// addServices builds what only a server has. None of it works in the background until it is started.
func (a *App) addServices(d *web.Deps, config Config, process *db.Process, client *http.Client) (err error) {
	log, store, model := d.Log, d.DB, d.Model
	if d.Auth, err = auth.New(store, config.AdminToken); err != nil {
		return err
	}
	d.Auth.Listen(process)
	d.Assistants = assistants.New(assistants.Options{DB: store, HTTP: client})
	toModel := door.New(store, model)
	d.Search = search.New(search.Options{
		Log: log, DB: store, HTTP: client, Assistants: d.Assistants, Door: toModel, EmbeddingModel: config.EmbeddingModel,
	})
	d.Copilot = copilot.New(copilot.Options{
		Log: log, DB: store, Process: process, Door: toModel, Prices: config.Prices, Search: d.Search, Assistants: d.Assistants,
		Runner: d.Runner, Library: d.Library, Packs: d.Packs, Settings: config.Copilot,
	})
	d.Batches = batches.New(batches.Options{DB: store, Process: process, Runner: d.Runner, Workers: d.Worker.Capacity})
	d.Auth.OnDisable(d.Batches.PauseWithoutAccess, d.Runner.CancelWithoutAccess)
	d.Webhooks = webhooks.New(webhooks.Options{Log: log, DB: store, HTTP: client, PublicURL: cmp.Or(d.PublicURL, a.URL)})
	return nil
}
