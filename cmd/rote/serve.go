package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"rote/internal/agent"
	"rote/internal/app"
	"rote/internal/auth"
	"rote/internal/copilot"
	"rote/internal/guard"
	"rote/internal/llm"
	"rote/internal/packs"
	"rote/internal/runner"
	"rote/web"
)

// maxWorkers catches a slip of the finger; each run at once holds a browser context.
const maxWorkers = 1000

type serveCommand struct {
	addressFlags
	storeFlags
	TrustedProxies []string `env:"ROTE_TRUSTED_PROXIES" placeholder:"ADDRESS" help:"The addresses or networks of the proxies whose forwarded headers are believed."`
	AdminToken     string   `env:"ROTE_ADMIN_TOKEN" placeholder:"TOKEN" help:"An admin's API token for unattended set-up; 24 characters or more."`
	AllowHosts     []string `env:"ROTE_ALLOW_HOSTS" placeholder:"HOST" help:"Private or loopback hosts that the browser may reach. A host with no port allows every port."`
	SecretsDir     string   `env:"ROTE_SECRETS_DIR" default:"${secrets}" help:"The folder of the files that named secrets can be bound to."`

	Chromium      string        `group:"Browser" env:"ROTE_CHROMIUM" placeholder:"PATH" help:"Chromium's executable. Default: the first that is installed."`
	ChromiumFlags string        `group:"Browser" env:"ROTE_CHROMIUM_FLAGS" placeholder:"FLAGS" help:"More flags for Chromium, separated by spaces."`
	Workers       int           `group:"Browser" env:"ROTE_WORKERS" default:"${workers}" help:"How many runs this process works on at once."`
	MaxQueued     int           `group:"Browser" env:"ROTE_MAX_QUEUED" default:"${queued}" help:"How many runs may be queued before another is refused."`
	CoachTimeout  time.Duration `group:"Browser" env:"ROTE_COACH_TIMEOUT" default:"${coach}" help:"The longest that a run waits for a person's next move."`

	OpenAIBaseURL    string        `group:"Model" name:"openai-base-url" env:"OPENAI_BASE_URL" placeholder:"URL" help:"Any OpenAI-compatible endpoint. Default: OpenAI's."`
	OpenAIAPIKey     string        `group:"Model" name:"openai-api-key" env:"OPENAI_API_KEY" placeholder:"KEY" help:"The endpoint's key."`
	Model            string        `group:"Model" env:"ROTE_MODEL" placeholder:"NAME" help:"The agent's model. Without one, Rote calls no endpoint."`
	ModelTimeout     time.Duration `group:"Model" env:"ROTE_MODEL_TIMEOUT" default:"${silence}" help:"The longest silence to wait through."`
	ModelTemperature *float64      `group:"Model" env:"ROTE_MODEL_TEMPERATURE" placeholder:"0..2" help:"Sent only if set."`
	PriceInput       float64       `group:"Model" env:"ROTE_MODEL_PRICE_INPUT" placeholder:"PRICE" help:"The price of a million prompt tokens, to show costs."`
	PriceOutput      float64       `group:"Model" env:"ROTE_MODEL_PRICE_OUTPUT" placeholder:"PRICE" help:"The price of a million completion tokens."`
	AgentTurns       int           `group:"Model" env:"ROTE_AGENT_TURNS" default:"${turns}" help:"The most model calls in one run."`
	AgentTokens      int           `group:"Model" env:"ROTE_AGENT_TOKENS" default:"${tokens}" help:"The most tokens in one run."`
	AgentTime        time.Duration `group:"Model" env:"ROTE_AGENT_TIME" default:"${time}" help:"The longest that the agent works on one run; 15m at most."`

	DefaultPack string `group:"Corrections" env:"ROTE_DEFAULT_PACK" placeholder:"NAME" help:"The pack that takes captured corrections, by name or id."`
	AutoPack    bool   `group:"Corrections" env:"ROTE_AUTO_PACK" default:"true" negatable:"" help:"Make the pack auto_captured_corrections when it is needed."`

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
		"data": defaultDataFolder(), "secrets": app.DefaultSecretsDir, "workers": strconv.Itoa(runner.DefaultWorkers),
		"messages": strconv.Itoa(copilot.DefaultQueryMessages), "budget": strconv.Itoa(copilot.DefaultTokenBudget),
		"queued": strconv.Itoa(runner.DefaultMaxQueued), "coach": runner.DefaultCoachTimeout.String(),
		"silence": llm.DefaultIdleTimeout.String(),
		"turns":   strconv.Itoa(agent.DefaultTurns), "tokens": strconv.Itoa(agent.DefaultTokens), "time": agent.DefaultTime.String(),
	}
}

// Run serves until ctx ends, and then closes in good order.
func (c serveCommand) Run(ctx context.Context, streams console) error {
	if err := c.check(); err != nil {
		return exitError{exitUsage, err}
	}
	log := c.logger(streams.err)
	running, err := app.Start(ctx, c.config(log))
	if err != nil {
		return err
	}
	fmt.Fprintln(streams.out, "Rote is serving at", running.URL)
	if running.SetupLink != "" {
		fmt.Fprintf(streams.out, "Make the first admin with this link. It works once, for an hour:\n\n    %s\n\n", running.SetupLink)
	}
	<-ctx.Done()
	log.Info("stopping")
	return running.Close()
}

// check finds wrong settings before anything is started or written.
func (c serveCommand) check() error {
	switch {
	case c.PriceInput < 0 || c.PriceOutput < 0:
		return errors.New("ROTE_MODEL_PRICE_INPUT and ROTE_MODEL_PRICE_OUTPUT must be 0 or more")
	case c.Workers < 1 || c.Workers > maxWorkers:
		return fmt.Errorf("ROTE_WORKERS must be from 1 to %d", maxWorkers)
	case c.MaxQueued < 1 || c.CoachTimeout <= 0:
		return errors.New("ROTE_MAX_QUEUED and ROTE_COACH_TIMEOUT must be more than 0")
	case c.AgentTurns < 1 || c.AgentTokens < 1 || c.AgentTime <= 0:
		return errors.New("ROTE_AGENT_TURNS, ROTE_AGENT_TOKENS and ROTE_AGENT_TIME must be more than 0")
	case c.CopilotMessages < 1 || c.CopilotTokens < 1:
		return errors.New("ROTE_COPILOT_MESSAGES and ROTE_COPILOT_TOKENS must be more than 0")
	}
	if _, err := guard.New(c.allowedHosts()); err != nil {
		return err
	}
	if _, err := llm.New(c.model()); err != nil {
		return err
	}
	if _, err := web.ParseProxies(c.TrustedProxies); err != nil {
		return err
	}
	return cmp.Or(c.addressFlags.check(), auth.CheckAdminToken(c.AdminToken), c.metrics().Check(), c.retention().Check())
}

func (c serveCommand) config(log *slog.Logger) app.Config {
	return app.Config{
		Log: log, Listen: c.Listen, Data: c.Data, DatabaseURL: c.DatabaseURL, Key: c.Key, AdminToken: c.AdminToken,
		PublicURL: c.PublicURL, TrustedProxies: c.TrustedProxies, AllowHosts: c.allowedHosts(), SecretsDir: c.SecretsDir,
		Chromium: c.Chromium, ChromiumFlags: strings.Fields(c.ChromiumFlags), Workers: c.Workers, MaxQueued: c.MaxQueued, CoachTimeout: c.CoachTimeout,
		Model: c.model(), Prices: llm.Prices{Input: c.PriceInput, Output: c.PriceOutput},
		AgentLimits: agent.Limits{Turns: c.AgentTurns, Tokens: c.AgentTokens, Time: c.AgentTime},
		Packs:       packs.Settings{DefaultPack: c.DefaultPack, NoAutoPack: !c.AutoPack}, EmbeddingModel: c.EmbeddingModel,
		Copilot: copilot.Settings{QueryMessages: c.CopilotMessages, TokenBudget: c.CopilotTokens, Moderation: c.CopilotModeration},
		Metrics: c.metrics(), Retention: c.retention(),
	}
}

// allowedHosts drops the spaces and blanks of a list such as "a, b,".
func (c serveCommand) allowedHosts() []string { return strings.Fields(strings.Join(c.AllowHosts, " ")) }

func (c serveCommand) model() llm.Config {
	return llm.Config{BaseURL: c.OpenAIBaseURL, APIKey: c.OpenAIAPIKey, Model: c.Model, IdleTimeout: c.ModelTimeout, Temperature: c.ModelTemperature}
}
