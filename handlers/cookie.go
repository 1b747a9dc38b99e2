package handlers

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"rote/internal/access/auth"
)

// SessionCookie holds a person's session id.
const SessionCookie = "rote_session"

// Cookie returns a cookie's value, or "".
func Cookie(c echo.Context, name string) string {
	cookie, err := c.Cookie(name)
	if err != nil {
		return ""
	}
	return cookie.Value
}

// SetCookie sets a cookie that scripts cannot read and other sites' forms do not carry.
// It lasts for maxAge seconds, until the browser closes if that is 0, and is deleted if that is negative.
func SetCookie(c echo.Context, name, value string, maxAge int) {
	c.SetCookie(&http.Cookie{ //nolint:gosec // Secure is set wherever the browser would accept it
		Name: name, Value: value, Path: "/", MaxAge: maxAge,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: overHTTPS(c),
	})
}

// overHTTPS also believes the browser's Origin, for a proxy that Rote has not been told of.
func overHTTPS(c echo.Context) bool {
	return auth.VisitOf(c.Request().Context()).Secure() || strings.HasPrefix(c.Request().Header.Get("Origin"), "https://")
}
