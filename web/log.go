package web

import (
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"time"

	"github.com/labstack/echo/v4"

	"rote/internal/access/auth"
)

// logRequests records the route and not the address, since a path or a query may hold a token or a slot's value.
// Reads that succeed are logged at debug level.
func logRequests(log *slog.Logger) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			start := time.Now()
			if err := next(c); err != nil {
				c.Error(err)
			}
			request, status := c.Request(), c.Response().Status
			visit := auth.VisitOf(request.Context())
			level := slog.LevelInfo
			if request.Method == http.MethodGet && status < http.StatusBadRequest {
				level = slog.LevelDebug
			}
			log.Log(request.Context(), level, "request", "method", request.Method, "route", c.Path(), "status", status,
				"ms", time.Since(start).Milliseconds(), "by", auth.ActorOf(request.Context()).Name, "address", visit.Address, "request_id", visit.ID)
			return nil
		}
	}
}

// recoverPanics turns a panic into an internal error, which is logged with its stack.
func recoverPanics(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) (err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		return next(c)
	}
}
