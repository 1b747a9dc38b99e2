package handlers

import (
	"errors"
	"io"
	"strings"

	"github.com/labstack/echo/v4"

	"rote/internal/automate/runner"
	"rote/internal/model/run"
	"rote/internal/platform/fault"
	"rote/views/runview"
	"rote/views/ui"
)

// RunRetries serves the ways to go on with a call that is not done.
type RunRetries struct {
	Runner *runner.Runner
}

// Ask shows what a call has written and what a retry needs, and lets a person choose how it goes on.
func (h RunRetries) Ask(c echo.Context) error { return h.ask(c, ui.Form{}) }

func (h RunRetries) ask(c echo.Context, form ui.Form) error {
	ctx, id := c.Request().Context(), c.Param("id")
	call, err := h.Runner.Call(ctx, id)
	if err != nil {
		return err
	}
	if call.Latest.ID != id || call.State == run.CallDone || !call.Latest.Status.Ended() {
		return Redirect(c, ui.RunPath(call.Latest.ID))
	}
	d := runview.RetryData{Call: call, Coach: c.FormValue("coach") != "", Form: form}
	if d.Needs, err = h.Runner.Needs(ctx, id); err != nil {
		return err
	}
	return show(c, form, runview.Retry(d))
}

// Again tries a call again, with whatever a person has answered or given.
func (h RunRetries) Again(c echo.Context) error {
	retry, err := postedRetry(c)
	if err != nil {
		return err
	}
	next, err := h.Runner.Retry(c.Request().Context(), c.Param("id"), retry, actor(c))
	if form, ok := refused(c, runview.FormRetry, err); ok && posted(c, "form") != "" {
		return h.ask(c, form)
	}
	return showRetry(c, c.Param("id"), retry, next, err, "")
}

// Worked takes a person's word that a run which only missed its confirmation has done its task.
func (h RunRetries) Worked(c echo.Context) error {
	worked, err := h.Runner.Worked(c.Request().Context(), c.Param("id"), actor(c))
	if other, isConflict := errors.AsType[*run.Conflict](err); isConflict {
		return done(c, nil, ui.RunPath(other.RunID), other.Words())
	}
	return done(c, err, ui.RunPath(worked.ID), "The run now counts as done. Nothing was sent again.")
}

// tryAgain is every button that retries with one press. flash says what that press has done before, if anything.
func tryAgain(c echo.Context, runs *runner.Runner, runID string, retry run.Retry, flash string) error {
	next, err := runs.Retry(c.Request().Context(), runID, retry, actor(c))
	return showRetry(c, runID, retry, next, err, flash)
}

// showRetry leads to the call's next run, to the run that stands in its way, or to the form that asks for what it needs.
func showRetry(c echo.Context, runID string, retry run.Retry, next run.Run, err error, flash string) error {
	page := ui.RunPath(next.ID)
	other, isConflict := errors.AsType[*run.Conflict](err)
	refusal, isRefused := errors.AsType[*fault.Error](err)
	switch {
	case isConflict:
		page, flash = ui.RunPath(other.RunID), flash+" "+other.Words()
	case isRefused && (strings.HasPrefix(refusal.Field, "secrets.") || strings.HasPrefix(refusal.Field, "files.")):
		page = runview.RetryPath(runID, retry.Coach)
	case isRefused && flash != "":
		page, flash = ui.RunPath(runID), flash+" The task was not run again. "+refusal.Error()
	case err != nil:
		return err
	case retry.Coach && !next.AsksOutcome:
		page = ui.CoachPath(next.ID)
	}
	if flash == "" {
		return Redirect(c, page)
	}
	return done(c, nil, page, strings.TrimSpace(flash))
}

func postedRetry(c echo.Context) (run.Retry, error) {
	answer := posted(c, "answer")
	retry := run.Retry{Coach: posted(c, "coach") != "", SendAgain: answer == runview.AnswerSendAgain, Secrets: map[string]string{}}
	if answer == runview.AnswerLanded || answer == runview.AnswerNotLanded {
		retry.Landed = new(answer == runview.AnswerLanded)
	}
	for field := range c.Request().PostForm {
		if name, isSecret := strings.CutPrefix(field, "secrets."); isSecret && posted(c, field) != "" {
			retry.Secrets[name] = posted(c, field)
		}
	}
	var err error
	retry.Files, err = postedFiles(c, "files.")
	return retry, err
}

// postedFiles returns the files of the fields whose names have a prefix, each under the rest of its field's name.
func postedFiles(c echo.Context, prefix string) (map[string][]byte, error) {
	form := c.Request().MultipartForm
	if form == nil {
		return nil, nil
	}
	files := map[string][]byte{}
	for field, headers := range form.File {
		name, has := strings.CutPrefix(field, prefix)
		if !has {
			continue
		}
		file, err := headers[0].Open()
		if err != nil {
			return nil, err
		}
		files[name], err = io.ReadAll(file)
		if err = errors.Join(err, file.Close()); err != nil {
			return nil, err
		}
	}
	return files, nil
}
