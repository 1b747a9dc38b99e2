package handlers

import (
	"cmp"

	"github.com/labstack/echo/v4"
)

// reachedAt is where Rote is reached, with no slash at its end: the public address if one is set, else the request's own.
func reachedAt(c echo.Context, publicURL string) string {
	return cmp.Or(publicURL, c.Scheme()+"://"+c.Request().Host)
}
