package api

import (
	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/automate/packs"
)

// Feedback serves verdicts on runs.
type Feedback struct {
	Packs *packs.Packs
}

// OnRun takes feedback on one of Rote's own runs.
func (h Feedback) OnRun(c echo.Context, feedback packs.Feedback) error {
	heard, err := h.Packs.RunFeedback(c.Request().Context(), c.Param("id"), feedback, by(c))
	return answer(c, heard, err)
}

// Create takes feedback on a run that was made elsewhere.
func (h Feedback) Create(c echo.Context, feedback packs.Feedback) error {
	heard, err := h.Packs.Feedback(c.Request().Context(), feedback, by(c))
	return answer(c, heard, err)
}

// List returns a page of all feedback, or of the run in the path.
func (h Feedback) List(c echo.Context, limit int) error {
	uncaptured, err := switchParam(c, "uncaptured")
	if err != nil {
		return err
	}
	page, err := h.Packs.ListFeedback(c.Request().Context(), db.FeedbackFilter{RunID: c.Param("id"), Uncaptured: uncaptured, After: c.QueryParam("after"), Limit: limit})
	return answer(c, page, err)
}
