package llm

import (
	"math"
	"strings"
	"testing"
	"time"
)

func TestBadSettingsAreNamed(t *testing.T) {
	for _, test := range []struct {
		config  Config
		setting string
	}{
		{Config{BaseURL: "localhost:11434/v1"}, "OPENAI_BASE_URL"},
		{Config{BaseURL: "ftp://model.invalid"}, "OPENAI_BASE_URL"},
		{Config{BaseURL: "http:///v1"}, "OPENAI_BASE_URL"},
		{Config{BaseURL: "http://ada:hunter2@model.invalid:port"}, "OPENAI_BASE_URL"},
		{Config{Model: "small"}, "OPENAI_API_KEY"},
		{Config{APIKey: "Bearer hunter2"}, "OPENAI_API_KEY"},
		{Config{APIKey: "k", Model: "a\nb"}, "ROTE_MODEL"},
		{Config{IdleTimeout: -time.Second}, "ROTE_MODEL_TIMEOUT"},
		{Config{Temperature: new(-0.1)}, "ROTE_MODEL_TEMPERATURE"},
		{Config{Temperature: new(2.1)}, "ROTE_MODEL_TEMPERATURE"},
		{Config{Temperature: new(math.NaN())}, "ROTE_MODEL_TEMPERATURE"},
	} {
		_, err := New(test.config)
		if err == nil || !strings.HasPrefix(err.Error(), test.setting+" ") || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%+v: got %v, want an error about %s", test.config, err, test.setting)
		}
	}
}

func TestEndpointIsSafeToShow(t *testing.T) {
	for address, want := range map[string]string{
		"":                       DefaultBaseURL,
		"http://[::1]:11434/v1/": "http://[::1]:11434/v1",
		"https://model.invalid/v1/chat/completions":       "https://model.invalid/v1",
		"https://ada:hunter2@model.invalid/v1?key=k#frag": "https://model.invalid/v1",
	} {
		client, err := New(Config{BaseURL: address})
		wantKind(t, err, "")
		if got := client.Endpoint(); got != want {
			t.Errorf("%q shows as %q, want %q", address, got, want)
		}
	}
}

func TestQueryAndKeyAreSent(t *testing.T) {
	s := play(t, Config{BaseURL: "http://%s/openai/v1/?api-version=1", APIKey: " " + testKey + "\n"}, fine())
	_, err := s.Chat(t.Context(), hello(), nil)
	wantKind(t, err, "")
	if got := s.seen()[0]; got.uri != "/openai/v1/chat/completions?api-version=1" || got.authorization != "Bearer "+testKey {
		t.Errorf("sent %+v", got)
	}
}

func TestWithoutAModelNothingIsSent(t *testing.T) {
	s := play(t, Config{Model: " "}, fine())
	if s.Configured() || s.Model() != "" {
		t.Errorf("configured with model %q", s.Model())
	}
	_, err := s.Chat(t.Context(), hello(), nil)
	wantKind(t, err, KindNotConfigured)
	_, err = s.Check(t.Context())
	wantKind(t, err, KindNotConfigured)
	s.wantRequests(t, 0)
}
