package api

import (
	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/automate/packs"
	"rote/internal/model/correction"
	"rote/internal/model/pack"
	"rote/internal/platform/fault"
)

// Corrections serves the corrections of every pack.
type Corrections struct {
	Packs *packs.Packs
}

// CorrectionChange changes a correction. What it leaves out stays as it is.
type CorrectionChange struct {
	// Fix replaces all that the correction says.
	Fix     *correction.Fix `json:"fix,omitempty"`
	Enabled *bool           `json:"enabled,omitempty"`
	// PackID moves it.
	PackID string `json:"pack_id,omitempty"`
}

// List returns a page of corrections.
func (h Corrections) List(c echo.Context, limit int) error {
	page, err := h.Packs.Corrections(c.Request().Context(), db.CorrectionFilter{
		PackID: c.QueryParam("pack_id"), Host: c.QueryParam("host"), Type: correction.Type(c.QueryParam("type")),
		State: pack.CorrectionState(c.QueryParam("state")), Search: c.QueryParam("q"), After: c.QueryParam("after"), Limit: limit,
	})
	return answer(c, page, err)
}

// Get returns one correction, with its latest sources and uses.
func (h Corrections) Get(c echo.Context) error {
	detail, err := h.Packs.Correction(c.Request().Context(), c.Param("id"))
	return answer(c, detail, err)
}

// Create captures a correction.
func (h Corrections) Create(c echo.Context, submission packs.Submission) error {
	got, err := h.Packs.Submit(c.Request().Context(), submission, packs.FromAPI, by(c))
	if err != nil {
		return err
	}
	return reply(c, madeOrFound(!got.Merged), got)
}

// Update edits, switches or moves a correction.
func (h Corrections) Update(c echo.Context, body CorrectionChange) error {
	if body == (CorrectionChange{}) {
		return fault.Invalid("", "the body changes nothing; give fix, enabled or pack_id")
	}
	got, err := h.Packs.Change(c.Request().Context(), c.Param("id"), packs.CorrectionChange{Fix: body.Fix, Enabled: body.Enabled, Pack: body.PackID}, by(c))
	return answer(c, got, err)
}

// Delete erases a correction.
func (h Corrections) Delete(c echo.Context) error {
	_, err := h.Packs.DeleteCorrection(c.Request().Context(), c.Param("id"))
	return acknowledge(c, err)
}
