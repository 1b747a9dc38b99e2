package handlers

import (
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"rote/internal/automate/batches"
	"rote/internal/model/batch"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/views/batchview"
	"rote/views/ui"
)

// Preview saves a draft's form. htmx gets the new preview at once.
func (h Batches) Preview(c echo.Context) error {
	err := h.savePlan(c)
	if err == nil && fromHTMX(c) {
		return h.show(c, ui.Form{})
	}
	return h.leaveDraft(c, err)
}

// Start saves a draft's form and starts it.
func (h Batches) Start(c echo.Context) error {
	b, err := h.Batches.Get(c.Request().Context(), c.Param("id"))
	if err == nil && b.Status == batch.Draft { // a second click finds it started
		err = h.savePlan(c)
	}
	if err == nil {
		err = h.Batches.Begin(c.Request().Context(), b.ID, actor(c))
	}
	return h.leaveDraft(c, err)
}

// Rehearse saves a draft's form and rehearses a row.
func (h Batches) Rehearse(c echo.Context) error {
	err := h.savePlan(c)
	if err == nil {
		number, _ := strconv.Atoi(posted(c, "row")) // 0 is the first that is pending
		_, err = h.Batches.Rehearse(c.Request().Context(), c.Param("id"), number, actor(c))
	}
	return h.leaveDraft(c, err)
}

func (h Batches) savePlan(c echo.Context) (err error) {
	plan := batches.Plan{Columns: map[string]skill.InputValue{}, URL: posted(c, "url"), SignIn: posted(c, "sign_in"), Fallback: run.Fallback(posted(c, "fallback"))}
	for field := range c.Request().PostForm {
		if input, ok := strings.CutPrefix(field, batchview.ColumnField); ok {
			plan.Columns[input] = skill.InputValue(posted(c, field))
		}
	}
	if timeout := strings.TrimSpace(posted(c, "step_timeout_ms")); timeout != "" {
		if plan.StepTimeoutMS, err = strconv.Atoi(timeout); err != nil {
			return fault.Invalid("step_timeout_ms", "must be a whole number of milliseconds")
		}
	}
	return h.Batches.SetPlan(c.Request().Context(), c.Param("id"), plan)
}

func (h Batches) leaveDraft(c echo.Context, err error) error {
	if form, ok := refused(c, batchview.FormBatchPlan, err); ok {
		return h.show(c, form)
	}
	return done(c, err, ui.BatchPath(c.Param("id")), "")
}
