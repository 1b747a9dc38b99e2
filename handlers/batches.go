package handlers

import (
	"context"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/automate/batches"
	"rote/internal/automate/library"
	"rote/internal/automate/runner"
	"rote/internal/model/batch"
	"rote/internal/platform/fault"
	"rote/views/batchview"
	"rote/views/ui"
)

// Batches serves the list of batches, one batch, and the forms on its page.
type Batches struct {
	Batches  *batches.Batches
	Library  *library.Library
	Runner   *runner.Runner
	HasModel bool
}

// List renders a page of batches.
func (h Batches) List(c echo.Context) error {
	page, err := h.Batches.List(c.Request().Context(), db.BatchFilter{
		Host: c.QueryParam("host"), SkillID: c.QueryParam("skill"), Status: batch.Status(c.QueryParam("status")),
		Search: c.QueryParam("q"), After: c.QueryParam("after"), Limit: pageSize,
	})
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, batchview.Batches(listing(c, page.Next), page.Items))
}

// Show renders one batch.
func (h Batches) Show(c echo.Context) error { return h.show(c, ui.Form{}) }

func (h Batches) show(c echo.Context, form ui.Form) (err error) {
	ctx := c.Request().Context()
	d := batchview.BatchData{Form: form, HasModel: h.HasModel}
	if d.Batch, err = h.Batches.Get(ctx, c.Param("id")); err != nil {
		return err
	}
	d.NoWorker = d.Status == batch.Running && h.Runner.Stalled(ctx)
	rows, err := h.Batches.Rows(ctx, d.ID, batches.RowFilter{
		State: batch.RowState(c.QueryParam("state")), Search: c.QueryParam("q"), After: c.QueryParam("after"), Limit: pageSize,
	})
	if err != nil {
		return err
	}
	d.Rows, d.Listing = rows.Items, ui.Listing{Path: ui.BatchPath(d.ID), Query: c.QueryParams(), Next: rows.Next}
	if d.HostLimit, err = h.Batches.HostLimit(ctx, d.Host); err != nil {
		return err
	}
	if d.Status == batch.Draft && d.RehearsalRun != "" {
		if d.Rehearsal, err = h.Runner.Get(ctx, d.RehearsalRun); err != nil && !fault.Is(err, fault.KindNotFound) {
			return err
		}
	}
	return show(c, form, batchview.Batch(d))
}

// Pause lets the rows under way finish, and starts no more.
func (h Batches) Pause(c echo.Context) error { return h.act(c, h.Batches.Pause, "") }

// Resume goes on with a paused batch.
func (h Batches) Resume(c echo.Context) error {
	return h.act(c, h.Batches.Resume, "")
}

// Cancel skips the rows that have not run.
func (h Batches) Cancel(c echo.Context) error {
	return h.act(c, h.Batches.Cancel, "The batch is cancelled.")
}

func (h Batches) act(c echo.Context, change func(ctx context.Context, id, by string) error, flash string) error {
	return done(c, change(c.Request().Context(), c.Param("id"), actor(c)), ui.BatchPath(c.Param("id")), flash)
}

// Delete erases a batch's file and results.
func (h Batches) Delete(c echo.Context) error {
	return done(c, h.Batches.Delete(c.Request().Context(), c.Param("id")), "/batches", "The batch is deleted.")
}

// Decide confirms, skips, retries or marks one row or all, and returns to the rows that were being shown.
func (h Batches) Decide(c echo.Context) error {
	ctx, id := c.Request().Context(), c.Param("id")
	decision := batches.Decision{Action: batches.Action(posted(c, "action")), All: posted(c, "row") == "all"}
	if number, err := strconv.Atoi(posted(c, "row")); err == nil {
		decision.Rows = []int{number}
	}
	changed, err := h.Batches.Decide(ctx, id, decision, actor(c))
	if err != nil {
		return err
	}
	auth.Note(ctx, "%s, %d rows", decision.Action, changed)
	return done(c, nil, batchview.BatchRowsPath(id, c.QueryParams()), batchview.Decided(decision.Action, changed))
}

// SetLimit changes how many runs the batch's host is given at once.
func (h Batches) SetLimit(c echo.Context) error {
	ctx := c.Request().Context()
	batch, err := h.Batches.Get(ctx, c.Param("id"))
	if err != nil {
		return err
	}
	limit, _ := strconv.Atoi(posted(c, "limit")) // 0 is refused
	err = h.Batches.SetHostLimit(ctx, batch.Host, limit)
	if form, ok := refused(c, batchview.FormBatchLimit, err); ok {
		return h.show(c, form)
	}
	return done(c, err, ui.BatchPath(batch.ID), "The limit is saved for every batch on "+batch.Host+".")
}

// Results sends the rows with their outcomes, to people and to the API alike.
func (h Batches) Results(c echo.Context) error {
	file, err := h.Batches.Results(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	asDownload(c, file.Name)
	return c.Blob(http.StatusOK, file.MediaType, file.Content)
}
