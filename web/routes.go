package web

import (
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"rote/handlers"
	"rote/internal/platform/llm"
	"rote/internal/practice"
	"rote/static"
	"rote/views/ui"
)

const (
	apiPrefix           = "/api/v1"
	get, post, put, del = http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete
)

type route struct {
	access       access
	method, path string
	handler      echo.HandlerFunc
}

// routes is the one table of what Rote serves, and to whom.
func routes(d Deps) []route {
	return slices.Concat(
		baseRoutes(d), peopleRoutes(d), runRoutes(d), coachRoutes(d), skillRoutes(d), hostRoutes(d), packRoutes(d), batchRoutes(d),
		assistantRoutes(d), documentRoutes(d), chatRoutes(d), callerRoutes(d), erasureRoutes(d),
	)
}

// PagePaths lists the path of every route that a browser may get, with its parameters, as in /runs/:id.
func PagePaths() (paths []string) {
	for _, r := range routes(Deps{Practice: practice.New(), Model: &llm.Client{}}) {
		if r.method == get && r.access.door != bearer {
			paths = append(paths, r.path)
		}
	}
	return paths
}

func firstSteps(d Deps) handlers.FirstSteps {
	return handlers.FirstSteps{Library: d.Library, Runner: d.Runner, Packs: d.Packs, Copilot: d.Copilot, Practice: d.Practice}
}

func baseRoutes(d Deps) []route {
	health := handlers.Health{DB: d.DB, Worker: d.Worker}
	home := handlers.Home{Library: d.Library, Runner: d.Runner, Packs: d.Packs, Practice: d.Practice, FirstSteps: firstSteps(d), HasModel: d.Model.Configured()}
	site := echo.WrapHandler(d.Practice.Handler(ui.PracticePath))
	return []route{
		{anyone, get, "/healthz", health.Live},
		{anyone, get, "/readyz", health.Ready},
		{anyone, get, "/static/*", serveStatic},

		{viewer, get, "/", home.Show},
		{builder, post, "/runs", home.Submit},
		{builder, post, "/demonstration", home.Demonstrate},
		{builder, post, "/first-steps/redesign", home.Redesign},
		{viewer.unaudited(), post, "/first-steps/hide", home.HideFirstSteps},

		{mounted, get, ui.PracticePath, site},
		{mounted, get, ui.PracticePath + "/*", site},
		{mounted, post, ui.PracticePath + "/*", site},
	}
}

func serveStatic(c echo.Context) error {
	if !static.Serve(c.Response(), c.Request()) {
		return echo.ErrNotFound
	}
	return nil
}
