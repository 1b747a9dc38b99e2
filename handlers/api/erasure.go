package api

import (
	"github.com/labstack/echo/v4"

	"rote/internal/admin/erasure"
)

// Erasure finds and erases everything that holds a value.
type Erasure struct {
	Eraser *erasure.Eraser
}

// Preview lists what Erase would erase.
func (h Erasure) Preview(c echo.Context, request erasure.Request) error {
	traces, err := h.Eraser.Preview(c.Request().Context(), request)
	return answer(c, traces, err)
}

// Erase erases, and lists what that was.
func (h Erasure) Erase(c echo.Context, request erasure.Request) error {
	traces, err := h.Eraser.Erase(c.Request().Context(), request)
	return answer(c, traces, err)
}
