package handlers

import (
	"github.com/labstack/echo/v4"

	"rote/internal/admin/erasure"
	"rote/internal/platform/fault"
	"rote/views/settingsview"
	"rote/views/ui"
)

// Erasure serves the page on which an admin finds and erases a person's data.
type Erasure struct {
	Eraser *erasure.Eraser
}

// Show renders the search.
func (h Erasure) Show(c echo.Context) error {
	return show(c, ui.Form{}, settingsview.Erasure(settingsview.ErasureData{}))
}

// Preview shows what holds a value.
func (h Erasure) Preview(c echo.Context) error { return h.preview(c, ui.Form{}) }

func (h Erasure) preview(c echo.Context, form ui.Form) error {
	d := settingsview.ErasureData{Value: posted(c, "value"), Form: form}
	traces, err := h.Eraser.Preview(c.Request().Context(), erasure.Request{Value: d.Value})
	if refusal, ok := refused(c, settingsview.FormErasureSearch, err); ok {
		d.Form = refusal
	} else if d.Traces = &traces; err != nil {
		return err
	}
	return show(c, d.Form, settingsview.Erasure(d))
}

// Erase erases the matches that are ticked, once the admin has typed the word.
func (h Erasure) Erase(c echo.Context) error {
	if !confirmed(c, settingsview.ErasureWord) {
		form, _ := refused(c, settingsview.FormErasure, fault.Invalid("confirm", "must be the word %s", settingsview.ErasureWord))
		return h.preview(c, form)
	}
	ticked := c.Request().PostForm["match"]
	if len(ticked) == 0 { // a request with no list would erase every match
		form, _ := refused(c, settingsview.FormErasure, fault.Invalid("confirm", "needs at least one ticked match above"))
		return h.preview(c, form)
	}
	request := erasure.Request{Value: posted(c, "value"), Screenshots: posted(c, "screenshots") != "", Only: ticked}
	traces, err := h.Eraser.Erase(c.Request().Context(), request)
	return done(c, err, settingsview.ErasurePath, settingsview.ErasureReport(traces))
}
