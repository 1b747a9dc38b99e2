package web

import (
	"github.com/labstack/echo/v4"

	"rote/internal/access/auth"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// secureHeaders sets the defaults of every answer. Only static files replace Cache-Control.
func secureHeaders(c echo.Context) error {
	header := c.Response().Header()
	header.Set("Content-Security-Policy", contentPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("X-Frame-Options", "DENY")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Permissions-Policy", "camera=(), geolocation=(), microphone=()")
	header.Set("Cache-Control", "no-store")
	if auth.VisitOf(c.Request().Context()).Secure() {
		header.Set("Strict-Transport-Security", "max-age=31536000")
		// Browsers ignore this one, with a warning, on plain http.
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
	}
	return nil
}
