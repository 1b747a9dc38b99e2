package api

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/automate/batches"
	"rote/internal/automate/runner"
	"rote/internal/model/batch"
	"rote/internal/model/run"
)

// Batches serves batches and their rows.
type Batches struct {
	Batches *batches.Batches
	Runner  *runner.Runner
}

// Create makes a draft from the file that is the body.
func (h Batches) Create(c echo.Context, content []byte) error {
	batch, err := h.Batches.Create(c.Request().Context(), batches.Upload{
		SkillID: c.QueryParam("skill"), Name: c.QueryParam("name"), Content: content,
		Header: c.QueryParam("header"), Separator: c.QueryParam("separator"), Encoding: c.QueryParam("encoding"),
		Sheet: c.QueryParam("sheet"), Dates: c.QueryParam("dates"),
	}, by(c))
	if err != nil {
		return err
	}
	auth.Note(c.Request().Context(), "%d rows", batch.Counts.Total)
	c.Response().Header().Set("Location", "/api/v1/batches/"+batch.ID)
	return reply(c, http.StatusCreated, batch)
}

// List returns a page of batches.
func (h Batches) List(c echo.Context, limit int) error {
	page, err := h.Batches.List(c.Request().Context(), db.BatchFilter{
		Host: c.QueryParam("host"), SkillID: c.QueryParam("skill"), Status: batch.Status(c.QueryParam("status")),
		Search: c.QueryParam("q"), After: c.QueryParam("after"), Limit: limit,
	})
	return answer(c, page, err)
}

// Get returns a batch, after waiting for it to stop for as long as ?wait= says.
func (h Batches) Get(c echo.Context) error {
	return h.after(c, func(context.Context, string, string) error { return nil })
}

// after makes a change and answers with the batch, as Get does.
func (h Batches) after(c echo.Context, change func(ctx context.Context, id, by string) error) error {
	wait, err := waitParam(c)
	if err != nil {
		return err
	}
	if err := change(c.Request().Context(), c.Param("id"), by(c)); err != nil {
		return err
	}
	batch, err := h.Batches.Wait(c.Request().Context(), c.Param("id"), wait)
	return answer(c, batch, err)
}

// SetPlan maps a draft's columns and sets its options.
func (h Batches) SetPlan(c echo.Context, plan batches.Plan) error {
	return h.after(c, func(ctx context.Context, id, _ string) error { return h.Batches.SetPlan(ctx, id, plan) })
}

// Start starts a draft.
func (h Batches) Start(c echo.Context) error { return h.after(c, h.Batches.Begin) }

// Pause lets the rows under way finish, and starts no more.
func (h Batches) Pause(c echo.Context) error { return h.after(c, h.Batches.Pause) }

// Resume goes on with a paused batch.
func (h Batches) Resume(c echo.Context) error {
	return h.after(c, h.Batches.Resume)
}

// Cancel skips the rows that have not run.
func (h Batches) Cancel(c echo.Context) error { return h.after(c, h.Batches.Cancel) }

// Delete erases a batch's file and results.
func (h Batches) Delete(c echo.Context) error {
	return acknowledge(c, h.Batches.Delete(c.Request().Context(), c.Param("id")))
}

// Rows returns a page of a batch's rows.
func (h Batches) Rows(c echo.Context, limit int) error {
	page, err := h.Batches.Rows(c.Request().Context(), c.Param("id"), batches.RowFilter{
		State: batch.RowState(c.QueryParam("state")), Search: c.QueryParam("q"), After: c.QueryParam("after"), Limit: limit,
	})
	return answer(c, page, err)
}

// Decide confirms, skips, retries or marks rows.
func (h Batches) Decide(c echo.Context, decision batches.Decision) error {
	return h.after(c, func(ctx context.Context, id, by string) error {
		changed, err := h.Batches.Decide(ctx, id, decision, by)
		if err == nil {
			auth.Note(ctx, "%s, %d rows", decision.Action, changed)
		}
		return err
	})
}

// Rehearsal asks for a row to be rehearsed.
type Rehearsal struct {
	// Row is by default the first that is pending.
	Row int `json:"row,omitempty"`
}

// Rehearse answers as a run's submission does.
func (h Batches) Rehearse(c echo.Context) error {
	return submitRun(c, h.Runner, func(ctx context.Context, asked Rehearsal, by, _ string) (run.Run, error) {
		return h.Batches.Rehearse(ctx, c.Param("id"), asked.Row, by)
	})
}

// BatchLimit is how many runs a host is given at once before batches wait.
type BatchLimit struct {
	Limit int `json:"limit"`
}

// HostLimit returns a host's limit.
func (h Batches) HostLimit(c echo.Context) error {
	limit, err := h.Batches.HostLimit(c.Request().Context(), c.Param("host"))
	return answer(c, BatchLimit{limit}, err)
}

// SetHostLimit changes a host's limit.
func (h Batches) SetHostLimit(c echo.Context, body BatchLimit) error {
	return answer(c, body, h.Batches.SetHostLimit(c.Request().Context(), c.Param("host"), body.Limit))
}
