package web

import (
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"rote/internal/admin/metrics"
)

// countRequests goes outside logRequests, which has answered any error by the time it returns.
func countRequests(counted *metrics.Metrics) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		if counted == nil {
			return next
		}
		return func(c echo.Context) error {
			start := time.Now()
			err := next(c)
			counted.CountRequest(metrics.Request{
				Method: c.Request().Method, Route: c.Path(), Status: c.Response().Status, Took: time.Since(start),
				Stream: strings.HasPrefix(c.Response().Header().Get("Content-Type"), "text/event-stream"),
			})
			return err
		}
	}
}
