// Package api serves the JSON API under /api/v1, one file per resource. docs/api.md describes it.
package api

import (
	"net/http"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
	"github.com/labstack/echo/v4"

	"rote/internal/access/auth"
)

// Problem is an error's answer, in the form of RFC 9457.
type Problem struct {
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail"`
	// Field names the input at fault, such as steps[2].target.
	Field string `json:"field,omitempty"`
	// RunID is that of the run which stands in the way of a retry.
	RunID string `json:"run_id,omitempty"`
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

// created is answer for a call that makes something.
func created(c echo.Context, value any, err error) error {
	if err != nil {
		return err
	}
	return reply(c, http.StatusCreated, value)
}

// acknowledge ends a call that has no result.
func acknowledge(c echo.Context, err error) error {
	if err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

// by names the token behind a request.
func by(c echo.Context) string { return auth.ActorOf(c.Request().Context()).Name }

func madeOrFound(made bool) int {
	if made {
		return http.StatusCreated
	}
	return http.StatusOK
}
