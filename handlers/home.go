package handlers

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/automate/library"
	"rote/internal/automate/packs"
	"rote/internal/automate/runner"
	"rote/internal/format/jsonin"
	"rote/internal/model/run"
	"rote/internal/platform/fault"
	"rote/internal/practice"
	"rote/views/homeview"
	"rote/views/ui"
)

// Home serves the home page and the runs that start from it.
type Home struct {
	Library    *library.Library
	Runner     *runner.Runner
	Packs      *packs.Packs
	FirstSteps FirstSteps
	Practice   *practice.Site
	HasModel   bool
}

// Show renders Home. With ?teach=RUN, the task box holds that run's task.
func (h Home) Show(c echo.Context) error {
	id := c.QueryParam("teach")
	if id == "" {
		return h.show(c, ui.Form{})
	}
	r, err := h.Runner.Get(c.Request().Context(), id)
	if err != nil {
		return err
	}
	return h.show(c, ui.Form{ID: ui.FormRun, Values: url.Values{"task": {r.Task}, "url": {r.URL}}})
}

// Submit starts the run that the task box asks for.
func (h Home) Submit(c echo.Context) error {
	request, err := postedRequest(c)
	if err == nil {
		err = startRun(c, h.Runner, run.Call{Request: request})
	}
	if form, ok := refused(c, ui.FormRun, err); ok {
		return h.show(c, form)
	}
	return err
}

// Demonstrate teaches a refund on the practice site.
func (h Home) Demonstrate(c echo.Context) error {
	order, err := strconv.Atoi(posted(c, "order"))
	if err != nil {
		return fault.Invalid("order", "must be the number of an order on the practice site")
	}
	return startRun(c, h.Runner, run.Call{Request: refundDemonstration(order)})
}

func postedRequest(c echo.Context) (request run.Request, err error) {
	request = run.Request{
		// Browsers send each line break of a text area as CRLF.
		Task: strings.ReplaceAll(posted(c, "task"), "\r\n", "\n"), URL: posted(c, "url"), Fallback: run.Fallback(posted(c, "fallback")),
		SignIn: strings.TrimSpace(posted(c, "sign_in")), SaveSignIn: strings.TrimSpace(posted(c, "save_sign_in")),
		Teach: posted(c, "way") == "teach", Coach: posted(c, "way") == "coach",
	}
	if steps := posted(c, "steps"); strings.TrimSpace(steps) != "" {
		request.Steps, err = jsonin.Steps([]byte(steps))
	}
	if found, ok := errors.AsType[*fault.Error](err); ok && !strings.HasPrefix(found.Field, "steps") {
		err = fault.Invalid("steps", "cannot be read: %s", found)
	}
	return request, err
}

func (h Home) show(c echo.Context, form ui.Form) error {
	days, _ := strconv.Atoi(c.QueryParam("days")) // anything else gets the default
	if !slices.Contains(homeview.Periods, days) {
		days = homeview.Periods[0]
	}
	d, err := h.load(c.Request().Context(), days)
	if err != nil {
		return err
	}
	if d.FirstSteps, err = h.FirstSteps.progress(c); err != nil {
		return err
	}
	d.Form = form
	return show(c, form, homeview.Home(d))
}

func (h Home) load(ctx context.Context, days int) (d homeview.HomeData, err error) {
	d.HasModel = h.HasModel
	stats, err := h.Runner.Stats(ctx, days)
	if err != nil {
		return d, err
	}
	d.Total, d.Days = stats.Total, stats.Days
	if d.Waiting, err = h.Runner.Waiting(ctx, cardSize); err != nil {
		return d, err
	}
	if d.Concerns, err = h.Library.Concerns(ctx, cardSize); err != nil {
		return d, err
	}
	if d.Runs, err = h.Runner.List(ctx, db.RunFilter{Limit: cardSize}); err != nil {
		return d, err
	}
	d.Flagged, err = h.Packs.Flagged(ctx, cardSize)
	return d, err
}
