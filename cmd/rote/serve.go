package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strconv"

	"github.com/alecthomas/kong"

	"rote/internal/access/auth"
	"rote/internal/app"
	"rote/internal/assist/copilot"
	"rote/internal/automate/runner"
	"rote/internal/automate/worker"
	"rote/internal/engine/agent"
	"rote/internal/platform/llm"
	"rote/web"
)

type serveCommand struct {
	addressFlags
	storeFlags
	TrustedProxies []string `env:"ROTE_TRUSTED_PROXIES" placeholder:"ADDRESS" help:"The addresses or networks of the proxies whose forwarded headers are believed."`
	AdminToken     string   `env:"ROTE_ADMIN_TOKEN" placeholder:"TOKEN" help:"An admin's API token for unattended set-up; 24 characters or more."`
	workFlags
	MaxQueued int `group:"Browser" env:"ROTE_MAX_QUEUED" default:"${queued}" help:"How many runs may be queued before another is refused."`

	EmbeddingModel    string `group:"Copilot" env:"ROTE_EMBEDDING_MODEL" placeholder:"NAME" help:"A model for embeddings. Without one, search goes by words alone."`
	CopilotMessages   int    `group:"Copilot" env:"ROTE_COPILOT_MESSAGES" default:"${messages}" help:"How many of a chat's last messages make the search's query."`
	CopilotTokens     int    `group:"Copilot" env:"ROTE_COPILOT_TOKENS" default:"${budget}" help:"The most tokens in a prompt."`
	CopilotModeration bool   `group:"Copilot" env:"ROTE_COPILOT_MODERATION" help:"Ask the endpoint's moderation about each message."`

	logFlags
	metricsFlags
	retentionFlags
}

// serveDefaults has the defaults that other packages own, so that the help shows what they really are.
func serveDefaults() kong.Vars {
	return kong.Vars{
		"data": defaultDataFolder(), "secrets": app.DefaultSecretsDir, "workers": strconv.Itoa(worker.DefaultWorkers),
		"messages": strconv.Itoa(copilot.DefaultQueryMessages), "budget": strconv.Itoa(copilot.DefaultTokenBudget),
		"queued": strconv.Itoa(runner.DefaultMaxQueued), "coach": worker.DefaultCoachTimeout.String(),
		"silence": llm.DefaultIdleTimeout.String(),
		"turns":   strconv.Itoa(agent.DefaultTurns), "tokens": strconv.Itoa(agent.DefaultTokens), "time": agent.DefaultTime.String(),
	}
}

// Run serves until ctx ends, and then closes in good order.
func (c serveCommand) Run(ctx context.Context, streams console) error {
	if err := c.check(); err != nil {
		return exitError{exitUsage, err}
	}
	return runProcess(ctx, app.Start, c.config(c.logger(streams.err)), func(running *app.App) {
		fmt.Fprintln(streams.out, "Rote is serving at", running.URL)
		if c.Workers == 0 {
			fmt.Fprintln(streams.out, "It has no workers of its own, so runs wait for rote worker.")
		}
		if running.SetupLink != "" {
			fmt.Fprintf(streams.out, "Make the first admin with this link. It works once, for an hour:\n\n    %s\n\n", running.SetupLink)
		}
	})
}

// runProcess starts a server or a worker, announces it, and closes it in good order when ctx ends.
func runProcess(ctx context.Context, start func(context.Context, app.Config) (*app.App, error), config app.Config, announce func(*app.App)) error {
	running, err := start(ctx, config)
	if err != nil {
		return err
	}
	announce(running)
	<-ctx.Done()
	config.Log.Info("stopping")
	return running.Close()
}

// check finds wrong settings before anything is started or written.
func (c serveCommand) check() error {
	switch {
	case c.MaxQueued < 1:
		return errors.New("ROTE_MAX_QUEUED must be more than 0")
	case c.CopilotMessages < 1 || c.CopilotTokens < 1:
		return errors.New("ROTE_COPILOT_MESSAGES and ROTE_COPILOT_TOKENS must be more than 0")
	}
	if _, err := web.ParseProxies(c.TrustedProxies); err != nil {
		return err
	}
	return cmp.Or(c.workFlags.check(), c.addressFlags.check(), auth.CheckAdminToken(c.AdminToken), c.metrics().Check(), c.retention().Check())
}

func (c serveCommand) config(log *slog.Logger) app.Config {
	config := c.workFlags.config(log)
	config.Listen, config.PublicURL, config.TrustedProxies = c.Listen, c.PublicURL, c.TrustedProxies
	config.Data, config.DatabaseURL, config.Key, config.AdminToken = c.Data, c.DatabaseURL, c.Key, c.AdminToken
	config.MaxQueued, config.EmbeddingModel = c.MaxQueued, c.EmbeddingModel
	config.Copilot = copilot.Settings{QueryMessages: c.CopilotMessages, TokenBudget: c.CopilotTokens, Moderation: c.CopilotModeration}
	config.Metrics, config.Retention = c.metrics(), c.retention()
	return config
}
