// Package api serves the JSON API under /api/v1, one file per resource. docs/api.md describes it.
package api

import (
	"errors"
	"io"
	"math"
	"net/http"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
	"github.com/labstack/echo/v4"

	"rote/internal/access/auth"
	"rote/internal/model/paging"
	"rote/internal/platform/fault"
)

// maxWait bounds ?wait=.
const maxWait = 10 * time.Minute

// Problem is an error's answer, in the form of RFC 9457.
type Problem struct {
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail"`
	// Field names the input at fault, such as steps[2].target.
	Field string `json:"field,omitempty"`
}

// Write sends the problem.
func (p Problem) Write(c echo.Context) error {
	p.Title = http.StatusText(p.Status)
	c.Response().Header().Set("Content-Type", "application/problem+json")
	if p.Status == http.StatusUnauthorized {
		c.Response().Header().Set("WWW-Authenticate", "Bearer")
	}
	return reply(c, p.Status, p)
}

// Encode makes JSON in which a nil list or map is empty and not null, wherever it sits.
func Encode(value any) ([]byte, error) {
	return json.Marshal(value, jsonv1.OmitEmptyWithLegacySemantics(true), json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
}

func reply(c echo.Context, status int, value any) error {
	body, err := Encode(value)
	if err != nil {
		return err
	}
	return c.Blob(status, echo.MIMEApplicationJSON, append(body, '\n'))
}

// answer sends the result of a call, or returns its error.
func answer(c echo.Context, value any, err error) error {
	if err != nil {
		return err
	}
	return reply(c, http.StatusOK, value)
}

// acknowledge ends a call that has no result.
func acknowledge(c echo.Context, err error) error {
	if err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

// read decodes the body with jsonin.Strict or jsonin.Lenient, whatever its Content-Type says.
func read[T any](c echo.Context, decode func([]byte, any) error) (T, error) {
	var body T
	data, err := readBytes(c)
	if err == nil {
		err = decode(data, &body)
	}
	return body, err
}

// readBytes returns the whole body, which for an upload is the file.
func readBytes(c echo.Context) ([]byte, error) {
	data, err := io.ReadAll(c.Request().Body)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); err != nil && !tooLarge {
		return nil, fault.New(fault.KindMalformed, "the body was cut short")
	}
	return data, err
}

// by names the token behind a request.
func by(c echo.Context) string { return auth.ActorOf(c.Request().Context()).Name }

func intParam(c echo.Context, name string, fallback, least, most int) (int, error) {
	text := c.QueryParam(name)
	if text == "" {
		return fallback, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return 0, fault.Invalid(name, "must be a whole number from %d to %d", least, most)
	}
	return n, nil
}

func limitParam(c echo.Context) (int, error) {
	return intParam(c, "limit", paging.DefaultSize, 1, paging.MaxSize)
}

// waitParam reads ?wait=SECONDS. A longer wait than Rote allows is cut short, which a caller must expect of any wait.
func waitParam(c echo.Context) (time.Duration, error) {
	text := c.QueryParam("wait")
	if text == "" {
		return 0, nil
	}
	seconds, err := strconv.ParseFloat(text, 64)
	if err != nil || seconds < 0 || math.IsNaN(seconds) {
		return 0, fault.Invalid("wait", "must be a number of seconds, such as 30")
	}
	return time.Duration(min(seconds, maxWait.Seconds()) * float64(time.Second)), nil
}
