package handlers

import (
	"context"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/automate/worker"
	"rote/internal/platform/fault"
)

const readyTimeout = 5 * time.Second

// Health answers probes. They need no token, so they say which part is down and not why.
type Health struct {
	DB     *db.DB
	Worker *worker.Worker
}

// Live says that the process answers.
func (Health) Live(c echo.Context) error { return c.String(http.StatusOK, "ok\n") }

// Ready says that this process can do its part: accept a run and, if it has workers, start one.
func (h Health) Ready(c echo.Context) error {
	ctx, cancel := context.WithTimeout(c.Request().Context(), readyTimeout)
	defer cancel()
	if h.DB.Ping(ctx) != nil {
		return fault.New(fault.KindUnavailable, "the database does not answer")
	}
	if h.Worker.Ready(ctx) != nil {
		return fault.New(fault.KindUnavailable, "the browser is not ready; Rote's log has the cause")
	}
	return c.String(http.StatusOK, "ok\n")
}
