package web

import (
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"rote/handlers"
)

// pageStreamKey marks a request as the live stream of a page.
const pageStreamKey = "page stream"

// readmitStream sends a page's stream through its guards again whenever its viewer's access changes. The stream then goes on
// with what they may see now, or is refused. A stream begins with a whole snapshot, so it loses nothing by beginning again.
func readmitStream(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if !handlers.WantsStream(c) {
			return next(c)
		}
		c.Set(pageStreamKey, true)
		request := c.Request()
		for {
			err := next(c)
			if lostAccess(c) == nil {
				return err
			}
			c.SetRequest(request)
		}
	}
}

// refusesPage reports whether a status means that the open page behind a stream may no longer be shown.
func refusesPage(c echo.Context, status int) bool {
	return c.Get(pageStreamKey) != nil && slices.Contains([]int{http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound}, status)
}
