package api

import (
	"context"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/automate/runner"
	"rote/internal/format/jsonin"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// Runs serves runs and their events.
type Runs struct {
	Runner *runner.Runner
}

// Submit queues a run, and waits for its end for as long as ?wait= says.
func (h Runs) Submit(c echo.Context) error {
	return submitRun(c, h.Runner, func(ctx context.Context, request run.TaskRequest, by, key string) (run.Run, error) {
		return h.Runner.Submit(ctx, request.Call(), by, key)
	})
}

// SkillRunRequest asks for a run of one skill. The fields after Inputs are those of run.Request.
type SkillRunRequest struct {
	// Inputs has each input's value under its name or its number.
	Inputs        map[string]skill.InputValue `json:"inputs,omitempty"`
	URL           string                      `json:"url,omitempty"`
	Secrets       map[string]string           `json:"secrets,omitempty"`
	Files         map[string][]byte           `json:"files,omitempty"`
	Fallback      run.Fallback                `json:"fallback,omitempty"`
	StepTimeoutMS int                         `json:"step_timeout_ms,omitempty"`
	SignIn        string                      `json:"sign_in,omitempty"`
	AllowHosts    []string                    `json:"allow_hosts,omitempty"`
	Rehearse      bool                        `json:"rehearse,omitempty"`
	Coach         bool                        `json:"coach,omitempty"`
}

func (r SkillRunRequest) call(skillID string) run.Call {
	return run.CallSkill(skillID, r.Inputs, run.Request{
		URL: r.URL, Secrets: r.Secrets, Files: r.Files, Fallback: r.Fallback, StepTimeoutMS: r.StepTimeoutMS,
		SignIn: r.SignIn, AllowHosts: r.AllowHosts, Rehearse: r.Rehearse, Coach: r.Coach,
	})
}

// SubmitSkill is Submit for a skill's id and its inputs.
func (h Runs) SubmitSkill(c echo.Context) error {
	return submitRun(c, h.Runner, func(ctx context.Context, request SkillRunRequest, by, key string) (run.Run, error) {
		return h.Runner.Submit(ctx, request.call(c.Param("id")), by, key)
	})
}

func submitRun[T any](c echo.Context, runs *runner.Runner, submit func(ctx context.Context, request T, by, key string) (run.Run, error)) error {
	wait, err := waitParam(c)
	if err != nil {
		return err
	}
	request, err := read[T](c, jsonin.Strict)
	if err != nil {
		return err
	}
	ctx := c.Request().Context()
	r, err := submit(ctx, request, by(c), c.Request().Header.Get("Idempotency-Key"))
	if err == nil && wait > 0 && !r.AsksOutcome {
		r, err = runs.Wait(ctx, r.ID, wait)
	}
	if err != nil {
		return err
	}
	c.Response().Header().Set("Location", "/api/v1/runs/"+r.ID)
	if !r.Status.Ended() {
		return reply(c, http.StatusAccepted, r)
	}
	return reply(c, http.StatusOK, r)
}

// Retry answers with the next run of a run's call, as Submit does.
func (h Runs) Retry(c echo.Context) error {
	if c.Request().ContentLength == 0 { // every field is optional
		c.Request().Body = io.NopCloser(strings.NewReader("{}"))
	}
	return submitRun(c, h.Runner, func(ctx context.Context, retry run.Retry, by, _ string) (run.Run, error) {
		return h.Runner.Retry(ctx, c.Param("id"), retry, by)
	})
}

// Worked takes the caller's word that a run which only missed its confirmation has done its task.
func (h Runs) Worked(c echo.Context) error {
	r, err := h.Runner.Worked(c.Request().Context(), c.Param("id"), by(c))
	return answer(c, r, err)
}

// Call says where a run's call stands.
func (h Runs) Call(c echo.Context) error {
	call, err := h.Runner.Call(c.Request().Context(), c.Param("id"))
	return answer(c, call, err)
}

// SkillInputs is what a skill takes and gives.
type SkillInputs struct {
	Inputs  []skill.PlacedInput `json:"inputs"`
	Outputs []string            `json:"outputs"`
}

// Inputs names a skill's inputs and outputs.
func (h Runs) Inputs(c echo.Context) error {
	callable, err := h.Runner.Callable(c.Request().Context(), c.Param("id"))
	return answer(c, SkillInputs{Inputs: callable.Inputs, Outputs: callable.Outputs()}, err)
}

// List returns a page of runs.
func (h Runs) List(c echo.Context, limit int) error {
	page, err := h.Runner.List(c.Request().Context(), db.RunFilter{
		Host: c.QueryParam("host"), Status: run.Status(c.QueryParam("status")), SkillID: c.QueryParam("skill"),
		Search: c.QueryParam("q"), After: c.QueryParam("after"), Limit: limit,
	})
	return answer(c, page, err)
}

// Get returns a run, after waiting for its end for as long as ?wait= says.
func (h Runs) Get(c echo.Context) error {
	wait, err := waitParam(c)
	if err != nil {
		return err
	}
	r, err := h.Runner.Wait(c.Request().Context(), c.Param("id"), wait)
	return answer(c, r, err)
}

// Cancel asks a run to stop.
func (h Runs) Cancel(c echo.Context) error {
	r, err := h.Runner.Cancel(c.Request().Context(), c.Param("id"))
	return answer(c, r, err)
}

// RunProgress is a run's latest events.
type RunProgress struct {
	Items []run.Event `json:"items"`
	// Status is read before Items, so an ended status means that no event follows them.
	Status run.Status `json:"status"`
}

// Events returns a run's events after ?after=. With ?wait= it waits for there to be one, or for the run's end.
func (h Runs) Events(c echo.Context) error {
	wait, err := waitParam(c)
	if err != nil {
		return err
	}
	after, err := intParam(c, "after", 0, 0, 1<<30)
	if err != nil {
		return err
	}
	now, err := h.progress(c.Request().Context(), c.Param("id"), after, wait)
	return answer(c, now, err)
}

func (h Runs) progress(ctx context.Context, id string, after int, wait time.Duration) (RunProgress, error) {
	changed, stop := h.Runner.Watch(id)
	defer stop()
	timeout := time.After(wait)
	for {
		r, err := h.Runner.Get(ctx, id)
		if err != nil {
			return RunProgress{}, err
		}
		events, err := h.Runner.Events(ctx, id, after)
		now := RunProgress{Items: events, Status: r.Status}
		if err != nil || len(events) > 0 || r.Status.Ended() {
			return now, err
		}
		select {
		case <-changed:
		case <-timeout:
			return now, nil
		case <-ctx.Done():
			return now, ctx.Err()
		}
	}
}
