package api

import (
	"context"

	"github.com/labstack/echo/v4"

	"rote/internal/admin/erasure"
	"rote/internal/format/jsonin"
)

// Erasure finds and erases everything that holds a value.
type Erasure struct {
	Eraser *erasure.Eraser
}

// Preview lists what Erase would erase.
func (h Erasure) Preview(c echo.Context) error { return h.call(c, h.Eraser.Preview) }

// Erase erases, and lists what that was.
func (h Erasure) Erase(c echo.Context) error { return h.call(c, h.Eraser.Erase) }

func (Erasure) call(c echo.Context, do func(context.Context, erasure.Request) (erasure.Traces, error)) error {
	request, err := read[erasure.Request](c, jsonin.Strict)
	if err != nil {
		return err
	}
	traces, err := do(c.Request().Context(), request)
	return answer(c, traces, err)
}
