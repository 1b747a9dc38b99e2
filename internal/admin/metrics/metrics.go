// Package metrics serves Prometheus metrics. Every label has a few fixed values, and none holds a host, a task or an id.
package metrics

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"rote/db"
	"rote/internal/platform/llm"
)

const minTokenLength = 24

// Settings say where metrics are served, and to whom. Without a token they are not.
type Settings struct {
	Listen, Token string
}

// Check refuses a token that could be guessed, and an address that is none.
func (s Settings) Check() error {
	if s.Token == "" {
		return nil
	}
	if len(strings.TrimSpace(s.Token)) < minTokenLength {
		return fmt.Errorf("ROTE_METRICS_TOKEN needs %d characters or more; make one with `openssl rand -hex 24`", minTokenLength)
	}
	if _, _, err := net.SplitHostPort(s.Listen); err != nil {
		return fmt.Errorf("ROTE_METRICS_LISTEN must be an address with a port, such as 127.0.0.1:9464, and is %q", s.Listen)
	}
	return nil
}

// Metrics counts what this process does, and reads what the install does from the database.
type Metrics struct {
	registry           *prometheus.Registry
	requests           *prometheus.CounterVec
	requestTime        *prometheus.HistogramVec
	modelCalls, tokens *prometheus.CounterVec
}

// New returns metrics that start at zero.
func New(store *db.DB, log *slog.Logger) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), install{store, log})
	registered := promauto.With(registry)
	return &Metrics{
		registry: registry,
		requests: registered.NewCounterVec(prometheus.CounterOpts{
			Name: "rote_http_requests_total", Help: "Requests that this process has answered.",
		}, []string{"method", "route", "code"}),
		requestTime: registered.NewHistogramVec(prometheus.HistogramOpts{
			Name: "rote_http_request_duration_seconds", Help: "How long this process took to answer, streams aside.",
			Buckets: []float64{0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60},
		}, []string{"method", "route"}),
		modelCalls: registered.NewCounterVec(prometheus.CounterOpts{
			Name: "rote_model_calls_total", Help: "Chat requests that this process has made of the model, retries included.",
		}, []string{"outcome"}),
		tokens: registered.NewCounterVec(prometheus.CounterOpts{
			Name: "rote_model_tokens_total", Help: "Tokens of those requests.",
		}, []string{"kind"}),
	}
}

// CountModelCall counts a request to the model, the agent's or the copilot's.
func (m *Metrics) CountModelCall(attempt llm.Attempt) {
	m.modelCalls.WithLabelValues(attempt.Outcome).Inc()
	// An endpoint may report anything, and a counter panics on less than 0.
	m.tokens.WithLabelValues("prompt").Add(float64(max(attempt.Usage.PromptTokens, 0)))
	m.tokens.WithLabelValues("completion").Add(float64(max(attempt.Usage.CompletionTokens, 0)))
}

// Request is one that has been answered.
type Request struct {
	// Route is the pattern that it matched, or empty.
	Method, Route string
	Status        int
	Took          time.Duration
	Stream        bool
}

var methods = []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodOptions}

// CountRequest counts a request.
func (m *Metrics) CountRequest(r Request) {
	if !slices.Contains(methods, r.Method) {
		r.Method = "other"
	}
	if r.Route == "" {
		r.Route = "none"
	}
	m.requests.WithLabelValues(r.Method, r.Route, strconv.Itoa(r.Status)).Inc()
	if !r.Stream {
		m.requestTime.WithLabelValues(r.Method, r.Route).Observe(r.Took.Seconds())
	}
}

// Handler serves /metrics to the bearer of a token. The token is not in the database, so a scrape works while that is away.
func (m *Metrics) Handler(token string) http.Handler {
	want, scrape := sha256.Sum256([]byte(strings.TrimSpace(token))), promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
	mux := http.NewServeMux()
	mux.HandleFunc("GET /metrics", func(w http.ResponseWriter, r *http.Request) {
		scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if got := sha256.Sum256([]byte(given)); !strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare(got[:], want[:]) == 0 {
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "Send ROTE_METRICS_TOKEN as a bearer token.", http.StatusUnauthorized)
			return
		}
		scrape.ServeHTTP(w, r)
	})
	return mux
}
