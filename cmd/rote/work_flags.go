package main

import (
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"rote/internal/app"
	"rote/internal/automate/packs"
	"rote/internal/engine/agent"
	"rote/internal/engine/guard"
	"rote/internal/platform/llm"
)

// maxWorkers catches a slip of the finger; each run at once holds a browser context.
const maxWorkers = 1000

// workFlags say how a process performs runs.
type workFlags struct {
	AllowHosts []string `env:"ROTE_ALLOW_HOSTS" placeholder:"HOST" help:"Private or loopback hosts that the browser may reach. A host with no port allows every port."`
	SecretsDir string   `env:"ROTE_SECRETS_DIR" default:"${secrets}" help:"The folder of the files that named secrets can be bound to."`

	Chromium      string        `group:"Browser" env:"ROTE_CHROMIUM" placeholder:"PATH" help:"Chromium's executable. Default: the first that is installed."`
	ChromiumFlags string        `group:"Browser" env:"ROTE_CHROMIUM_FLAGS" placeholder:"FLAGS" help:"More flags for Chromium, separated by spaces."`
	Workers       int           `group:"Browser" env:"ROTE_WORKERS" default:"${workers}" help:"How many runs this process works on at once. With 0, rote serve leaves them to rote worker."`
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
}

func (c workFlags) check() error {
	switch {
	case c.PriceInput < 0 || c.PriceOutput < 0:
		return errors.New("ROTE_MODEL_PRICE_INPUT and ROTE_MODEL_PRICE_OUTPUT must be 0 or more")
	case c.Workers < 0 || c.Workers > maxWorkers:
		return fmt.Errorf("ROTE_WORKERS must be from 0 to %d", maxWorkers)
	case c.CoachTimeout <= 0:
		return errors.New("ROTE_COACH_TIMEOUT must be more than 0")
	case c.AgentTurns < 1 || c.AgentTokens < 1 || c.AgentTime <= 0:
		return errors.New("ROTE_AGENT_TURNS, ROTE_AGENT_TOKENS and ROTE_AGENT_TIME must be more than 0")
	}
	if _, err := guard.New(c.allowedHosts()); err != nil {
		return err
	}
	_, err := llm.New(c.model())
	return err
}

func (c workFlags) config(log *slog.Logger) app.Config {
	return app.Config{
		Log: log, AllowHosts: c.allowedHosts(), SecretsDir: c.SecretsDir, Chromium: c.Chromium, ChromiumFlags: strings.Fields(c.ChromiumFlags),
		Workers: c.Workers, NoWorkers: c.Workers == 0, CoachTimeout: c.CoachTimeout,
		Model: c.model(), Prices: llm.Prices{Input: c.PriceInput, Output: c.PriceOutput},
		AgentLimits: agent.Limits{Turns: c.AgentTurns, Tokens: c.AgentTokens, Time: c.AgentTime},
		Packs:       packs.Settings{DefaultPack: c.DefaultPack, NoAutoPack: !c.AutoPack},
	}
}

// allowedHosts drops the spaces and blanks of a list such as "a, b,".
func (c workFlags) allowedHosts() []string { return strings.Fields(strings.Join(c.AllowHosts, " ")) }

func (c workFlags) model() llm.Config {
	return llm.Config{BaseURL: c.OpenAIBaseURL, APIKey: c.OpenAIAPIKey, Model: c.Model, IdleTimeout: c.ModelTimeout, Temperature: c.ModelTemperature}
}
