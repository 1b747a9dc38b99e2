package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"rote/handlers"
)

// Probes is all that a worker serves: /healthz and /readyz.
func Probes(d Deps) http.Handler {
	health, e := handlers.Health{DB: d.DB, Worker: d.Worker}, echo.New()
	e.GET("/healthz", health.Live)
	e.GET("/readyz", func(c echo.Context) error {
		if err := health.Ready(c); err != nil {
			return c.String(http.StatusServiceUnavailable, err.Error()+"\n")
		}
		return nil
	})
	return e
}
