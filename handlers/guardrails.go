package handlers

import (
	"github.com/labstack/echo/v4"

	"rote/internal/assist/copilot"
	"rote/views/settingsview"
	"rote/views/ui"
)

// Guardrails serves the admin's page of the copilot's policy.
type Guardrails struct {
	Copilot *copilot.Copilot
}

// Show renders the patterns and the pauses.
func (h Guardrails) Show(c echo.Context) error { return h.show(c, ui.Form{}) }

// AddPattern lists a phrase or a regular expression.
func (h Guardrails) AddPattern(c echo.Context) error {
	err := h.Copilot.AddPattern(c.Request().Context(), posted(c, "pattern"), posted(c, "kind") == "regexp")
	if form, ok := refused(c, settingsview.FormPattern, err); ok {
		return h.show(c, form)
	}
	return done(c, err, settingsview.GuardrailsPath, "The pattern is added.")
}

// DeletePattern takes one off the list.
func (h Guardrails) DeletePattern(c echo.Context) error {
	return done(c, h.Copilot.DeletePattern(c.Request().Context(), c.Param("id")), settingsview.GuardrailsPath, "The pattern is removed.")
}

// LiftPause lets a person chat again.
func (h Guardrails) LiftPause(c echo.Context) error {
	return done(c, h.Copilot.LiftPause(c.Request().Context(), c.Param("id")), settingsview.GuardrailsPath, "The pause is lifted.")
}

func (h Guardrails) show(c echo.Context, form ui.Form) error {
	guardrails, err := h.Copilot.Guardrails(c.Request().Context())
	if err != nil {
		return err
	}
	return show(c, form, settingsview.Guardrails(guardrails, form))
}
