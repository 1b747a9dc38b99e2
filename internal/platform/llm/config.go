package llm

import (
	"cmp"
	"errors"
	"net/url"
	"strings"
	"time"
	"unicode"
)

// The values used for settings that are left empty.
const (
	DefaultBaseURL     = "https://" + openAIHost + "/v1"
	DefaultIdleTimeout = 2 * time.Minute
)

const openAIHost = "api.openai.com"

// Config holds the model settings. Its zero value is valid and means that there is no model.
type Config struct {
	// BaseURL is OPENAI_BASE_URL: the address before /chat/completions. Its query is sent with every call.
	BaseURL string
	// APIKey is OPENAI_API_KEY. Only OpenAI's own endpoint requires one.
	APIKey string
	// Model is ROTE_MODEL.
	Model string
	// IdleTimeout is ROTE_MODEL_TIMEOUT: the longest silence to wait through, not a limit on the whole reply.
	IdleTimeout time.Duration
	// Temperature is ROTE_MODEL_TEMPERATURE. It is sent only if it is set and the model takes one.
	Temperature *float64
}

func (c Config) withDefaults() Config {
	c.BaseURL = cmp.Or(strings.TrimSpace(c.BaseURL), DefaultBaseURL)
	c.APIKey = strings.TrimSpace(c.APIKey)
	c.Model = strings.TrimSpace(c.Model)
	c.IdleTimeout = cmp.Or(c.IdleTimeout, DefaultIdleTimeout)
	if c.Temperature != nil {
		c.Temperature = new(*c.Temperature)
	}
	return c
}

// validate quotes no value, because a key is sometimes pasted into the wrong setting.
func (c Config) validate(base *url.URL) error {
	switch {
	case strings.ContainsFunc(c.APIKey, func(r rune) bool { return r <= ' ' || r > '~' }):
		return errors.New("OPENAI_API_KEY holds a space or a character that no key has; copy the key again")
	case c.APIKey == "" && c.Model != "" && strings.EqualFold(base.Hostname(), openAIHost):
		return errors.New("OPENAI_API_KEY is needed for OpenAI's endpoint; set it, or point OPENAI_BASE_URL at another server")
	case strings.ContainsFunc(c.Model, unicode.IsControl):
		return errors.New("ROTE_MODEL must be one model's name, on one line")
	case c.IdleTimeout < 0:
		return errors.New("ROTE_MODEL_TIMEOUT must be a positive duration, such as 90s")
	case c.Temperature != nil && !isTemperature(*c.Temperature):
		return errors.New("ROTE_MODEL_TEMPERATURE must be a number from 0 to 2")
	}
	return nil
}

func isTemperature(value float64) bool { return value >= 0 && value <= 2 }

func parseBaseURL(text string) (*url.URL, error) {
	base, err := url.Parse(text)
	if err != nil || (base.Scheme != "http" && base.Scheme != "https") || base.Hostname() == "" {
		return nil, errors.New("OPENAI_BASE_URL must be an http or https address, such as http://localhost:11434/v1")
	}
	// Providers' pages often show the whole address of the call, and people paste that.
	base.Path = strings.TrimSuffix(strings.TrimRight(base.Path, "/"), "/chat/completions")
	base.Fragment = ""
	return base, nil
}
