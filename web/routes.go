package web

import (
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"rote/handlers"
	"rote/static"
	"rote/views"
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

func baseRoutes(d Deps) []route {
	health := handlers.Health{DB: d.DB, Runner: d.Runner}
	home := handlers.Home{Library: d.Library, Runner: d.Runner, Packs: d.Packs, Copilot: d.Copilot, Practice: d.Practice, HasModel: d.Model.Configured()}
	practice := echo.WrapHandler(d.Practice.Handler(views.PracticePath))
	return []route{
		{anyone, get, "/healthz", health.Live},
		{anyone, get, "/readyz", health.Ready},
		{anyone, get, "/static/*", serveStatic},

		{viewer, get, "/", home.Show},
		{builder, post, "/runs", home.Submit},
		{builder, post, "/demonstration", home.Demonstrate},
		{builder, post, "/first-steps/redesign", home.Redesign},
		{viewer.unaudited(), post, "/first-steps/hide", home.HideFirstSteps},

		{mounted, get, views.PracticePath, practice},
		{mounted, get, views.PracticePath + "/*", practice},
		{mounted, post, views.PracticePath + "/*", practice},
	}
}

func serveStatic(c echo.Context) error {
	if !static.Serve(c.Response(), c.Request()) {
		return echo.ErrNotFound
	}
	return nil
}
