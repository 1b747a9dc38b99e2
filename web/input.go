package web

import (
	"errors"
	"net/http"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"rote/internal/platform/fault"
)

// The limits of a request's body. A run and the practice site's upload can carry files.
const (
	maxBody          = 1 << 20
	maxBodyWithFiles = 16 << 20
)

// limitBody makes reading past a route's limit an error, which is answered with a 413.
func limitBody(limit int64) guard {
	return func(c echo.Context) error {
		request := c.Request()
		request.Body = http.MaxBytesReader(c.Response().Writer, request.Body, limit)
		return nil
	}
}

// routeByDecodedPath makes Echo decode every path parameter. It does so only where the path has its usual encoding.
func routeByDecodedPath(c echo.Context) error {
	c.Request().URL.RawPath = ""
	return nil
}

// checkAddress keeps text that Postgres cannot hold away from every handler.
func checkAddress(c echo.Context) error {
	address := c.Request().URL
	if !storable(address.Path) {
		return notText("path")
	}
	query, err := url.ParseQuery(address.RawQuery)
	if err != nil {
		return fault.New(fault.KindMalformed, "the query is not properly percent-encoded")
	}
	return checkValues("query", query)
}

// readForm parses a posted form, and checks it as checkAddress does the query. Its files stay in memory,
// so that none is written in clear.
func readForm(limit int64) guard {
	return func(c echo.Context) error {
		request := c.Request()
		err := request.ParseForm()
		if err == nil {
			err = request.ParseMultipartForm(limit)
		}
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			return err
		}
		if err != nil && !errors.Is(err, http.ErrNotMultipart) {
			return fault.New(fault.KindMalformed, "the form is not properly encoded")
		}
		return checkValues("form", request.PostForm)
	}
}

func checkValues(place string, values url.Values) error {
	for name, texts := range values {
		if !storable(name) || !storable(strings.Join(texts, " ")) {
			return notText(place)
		}
	}
	return nil
}

func storable(text string) bool { return utf8.ValidString(text) && !strings.ContainsRune(text, 0) }

func notText(place string) error {
	return fault.New(fault.KindMalformed, "the %s must be UTF-8 text without NUL characters", place)
}
