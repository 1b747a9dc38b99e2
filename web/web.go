// Package web sets up Echo: the one route table, the middleware, and the error handler.
package web

import (
	"log/slog"
	"net/http"
	"net/netip"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/admin/metrics"
	"rote/internal/assist/assistants"
	"rote/internal/assist/copilot"
	"rote/internal/assist/search"
	"rote/internal/automate/batches"
	"rote/internal/automate/hosts"
	"rote/internal/automate/library"
	"rote/internal/automate/packs"
	"rote/internal/automate/runner"
	"rote/internal/automate/webhooks"
	"rote/internal/automate/worker"
	"rote/internal/platform/llm"
	"rote/internal/practice"
)

// Deps is what the pages and the API call. Every pointer must be set; Model may be a client with no model.
type Deps struct {
	Log        *slog.Logger
	DB         *db.DB
	Auth       *auth.Service
	Library    *library.Library
	Hosts      *hosts.Hosts
	Runner     *runner.Runner
	Worker     *worker.Worker
	Practice   *practice.Site
	Model      *llm.Client
	Packs      *packs.Packs
	Assistants *assistants.Assistants
	Search     *search.Index
	Copilot    *copilot.Copilot
	Batches    *batches.Batches
	Webhooks   *webhooks.Webhooks
	// Metrics alone may be nil.
	Metrics *metrics.Metrics
	// PublicURL is ROTE_PUBLIC_URL with no slash at its end, or empty.
	PublicURL string
	// TrustedProxies are the peers whose forwarded headers are believed.
	TrustedProxies []netip.Prefix
	// Prices and AllowHosts are only shown, in Settings.
	Prices     llm.Prices
	AllowHosts []string
}

// New returns the handler for everything that Rote serves. Streams and waits end with their request's context,
// so a server that is to stop promptly must cancel its BaseContext.
func New(d Deps) http.Handler {
	e := echo.New()
	e.IPExtractor = func(request *http.Request) string { return auth.VisitOf(request.Context()).Address }
	e.HTTPErrorHandler = handleError(d.Log, d.Auth)
	e.Pre(describeVisit(d.PublicURL, d.TrustedProxies).middleware, guard(routeByDecodedPath).middleware)
	e.Use(countRequests(d.Metrics), logRequests(d.Log), recoverPanics, guard(secureHeaders).middleware, guard(checkAddress).middleware)
	for _, r := range routes(d) {
		chain := []echo.MiddlewareFunc{recordInAudit(d.Log, d.Auth, r), limitBody(r.access.limit).middleware}
		if r.access.door == pages {
			chain = append(chain, readmitStream)
		}
		for _, g := range r.access.guards(d.Auth) {
			chain = append(chain, g.middleware)
		}
		e.Add(r.method, r.path, r.handler, chain...)
		if r.access.door == open {
			e.Add(http.MethodHead, r.path, r.handler, chain...)
		}
	}
	return e
}
