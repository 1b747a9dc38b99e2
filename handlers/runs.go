package handlers

import (
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/automate/batches"
	"rote/internal/automate/hosts"
	"rote/internal/automate/library"
	"rote/internal/automate/packs"
	"rote/internal/automate/runner"
	"rote/internal/model/run"
	"rote/internal/practice"
	"rote/views/runview"
	"rote/views/ui"
)

// Runs serves the list of runs and one run.
type Runs struct {
	Runner     *runner.Runner
	Library    *library.Library
	Hosts      *hosts.Hosts
	Packs      *packs.Packs
	Batches    *batches.Batches
	FirstSteps FirstSteps
}

// List renders a page of runs.
func (h Runs) List(c echo.Context) error {
	ctx := c.Request().Context()
	page, err := h.Runner.List(ctx, db.RunFilter{
		Host: c.QueryParam("host"), Status: run.Status(c.QueryParam("status")), SkillID: c.QueryParam("skill"),
		Search: c.QueryParam("q"), After: c.QueryParam("after"), Limit: pageSize,
	})
	if err != nil {
		return err
	}
	names, err := h.Hosts.Names(ctx)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, runview.Runs(listing(c, page.Next), page.Items, names, h.Runner.Stalled(ctx)))
}

// Show renders one run.
func (h Runs) Show(c echo.Context) error { return h.show(c, ui.Form{}) }

func (h Runs) show(c echo.Context, form ui.Form) error {
	d, err := h.load(c)
	if err != nil {
		return err
	}
	d.Form = form
	return show(c, form, runview.Run(d))
}

// Cancel asks the run to stop. Its page shows when it has.
func (h Runs) Cancel(c echo.Context) error {
	_, err := h.Runner.Cancel(c.Request().Context(), c.Param("id"))
	return proceed(c, err, ui.RunPath(c.Param("id")))
}

// load reads the run before its events, so that an ended run never lacks its last ones.
func (h Runs) load(c echo.Context) (d runview.RunData, err error) {
	ctx, id := c.Request().Context(), c.Param("id")
	if d.Run, err = h.Runner.Get(ctx, id); err != nil {
		return d, err
	}
	if d.Events, err = h.Runner.Events(ctx, id, 0); err != nil {
		return d, err
	}
	if err := h.loadInputs(ctx, &d); err != nil {
		return d, err
	}
	_, hasScreenshot := d.Screenshot()
	justEnded := len(d.Events) > 0 && time.Since(d.Events[len(d.Events)-1].Time()) < screenshotGrace
	d.Live = !d.Status.Ended() || justEnded && !hasScreenshot
	d.NoWorker = d.Status == run.Queued && h.Runner.Stalled(ctx)
	d.NextTask = nextRefund(h.FirstSteps.Practice, d.Run)
	if d.CallNumber > 1 || d.Failure != nil {
		if d.Report, err = h.Runner.Call(ctx, id); err != nil {
			return d, err
		}
	}
	if d.BatchID, err = h.Batches.OfRun(ctx, id); err != nil || !d.Status.Ended() {
		return d, err
	}
	if d.Host == practice.Host && d.BatchID == "" {
		if d.FirstSteps, err = h.FirstSteps.progress(c); err != nil {
			return d, err
		}
	}
	if err := h.loadOffers(ctx, &d); err != nil {
		return d, err
	}
	if d.Held, err = h.Packs.HeldWrite(ctx, d.Run); err != nil {
		return d, err
	}
	applied, err := h.Packs.Corrections(ctx, db.CorrectionFilter{IDs: append([]string{}, d.Corrections...)})
	if err != nil {
		return d, err
	}
	feedback, err := h.Packs.ListFeedback(ctx, db.FeedbackFilter{RunID: id, Limit: cardSize})
	d.Applied, d.Feedback = applied.Items, feedback.Items
	return d, err
}

// startRun submits a form's run and goes to its page. The same form, sent twice, leads to the same run;
// sent again with other values, it is a new one.
func startRun(c echo.Context, runs *runner.Runner, call run.Call) error {
	key := ""
	if posted(c, "once") != "" {
		sum := sha256.Sum256([]byte(c.Request().PostForm.Encode()))
		key = hex.EncodeToString(sum[:])
	}
	r, err := runs.Submit(c.Request().Context(), call, actor(c), key)
	if err != nil {
		return err
	}
	if call.Teach || call.Coach {
		return Redirect(c, ui.CoachPath(r.ID))
	}
	return Redirect(c, ui.RunPath(r.ID))
}
