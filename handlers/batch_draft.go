package handlers

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/automate/batches"
	"rote/internal/model/batch"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/views/batchview"
	"rote/views/ui"
)

// New asks for a skill and, once ?skill= names one, for a file.
func (h Batches) New(c echo.Context) error {
	if id := c.QueryParam("skill"); id != "" {
		return h.askForFile(c, id, ui.Form{})
	}
	page, err := h.Library.List(c.Request().Context(), db.SkillFilter{Search: c.QueryParam("q"), After: c.QueryParam("after"), Limit: pageSize})
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, batchview.BatchSkills(listing(c, page.Next), page.Items))
}

func (h Batches) askForFile(c echo.Context, skillID string, form ui.Form) error {
	callable, err := h.Batches.Skill(c.Request().Context(), skillID)
	d := batchview.BatchUploadData{Callable: callable, Form: form}
	if fault.Is(err, fault.KindConflict) {
		d.Refusal = err.Error()
	} else if err != nil {
		return err
	}
	return show(c, form, batchview.BatchUpload(d))
}

// Create makes a draft from an uploaded file.
func (h Batches) Create(c echo.Context) error {
	file := batches.Upload{SkillID: posted(c, "skill"), Header: posted(c, "header"), Separator: posted(c, "separator"), Encoding: posted(c, "encoding")}
	var batch batch.Batch
	var err error
	if file.Name, file.Content, err = upload(c); err == nil {
		batch, err = h.Batches.Create(c.Request().Context(), file, actor(c))
	}
	if form, ok := refused(c, batchview.FormBatchFile, err); ok {
		return h.askForFile(c, file.SkillID, form)
	}
	if err != nil {
		return err
	}
	auth.Note(c.Request().Context(), "%d rows", batch.Counts.Total)
	return Redirect(c, ui.BatchPath(batch.ID))
}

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
