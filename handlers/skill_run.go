package handlers

import (
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"rote/internal/automate/runner"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/views/ui"
)

// Run replays the skill with the values from its form.
func (h Skills) Run(c echo.Context) error {
	call, err := h.postedCall(c)
	if err == nil {
		err = startRun(c, h.Runner, call)
	}
	if form, ok := refused(c, ui.FormRun, err); ok {
		return h.show(c, form)
	}
	return err
}

func (h Skills) postedCall(c echo.Context) (run.Call, error) {
	callable, err := h.Runner.Callable(c.Request().Context(), c.Param("id"))
	if err != nil {
		return run.Call{}, err
	}
	return callWithPosted(c, callable, run.Request{
		URL: posted(c, "url"), Rehearse: posted(c, "rehearse") == "true", Fallback: run.Fallback(posted(c, "fallback")),
	})
}

// callWithPosted returns the call of a skill with the values and files of its form.
func callWithPosted(c echo.Context, callable runner.Callable, request run.Request) (_ run.Call, err error) {
	request.Files = map[string][]byte{}
	values := make([]string, len(callable.Inputs))
	for i, in := range callable.Inputs {
		if values[i], err = postedValue(c, in.Input, request.Files); err == nil {
			err = callable.CheckValue(i, values[i])
		}
		if err != nil {
			return run.Call{}, fault.Under(ui.InputField(in.Name), err)
		}
	}
	return callable.Call(values, request)
}

// postedValue reads the control of one input. A file's value is its name, and its content is added to files.
func postedValue(c echo.Context, in skill.Input, files map[string][]byte) (string, error) {
	value, _ := ui.PostedInput(c.Request().PostForm, in)
	if in.Type == skill.FileInput {
		return postedFileInput(c, in, files)
	}
	if value == "" && in.Required {
		return "", fault.Invalid("", "is empty")
	}
	return value, nil
}

func postedFileInput(c echo.Context, in skill.Input, files map[string][]byte) (name string, err error) {
	file, header, err := c.Request().FormFile(ui.InputField(in.Name))
	noneChosen := errors.Is(err, http.ErrMissingFile) || errors.Is(err, http.ErrNotMultipart)
	switch {
	case noneChosen && in.Required:
		return "", fault.Invalid("", "is missing; choose a file")
	case noneChosen:
		return "", nil
	case err != nil:
		return "", err
	}
	content, err := io.ReadAll(file)
	name = storableName(header.Filename)
	if other, taken := files[name]; taken && string(other) != string(content) {
		err = fault.Invalid("", "has the name of another file in this form; rename one of them")
	}
	files[name] = content
	return name, errors.Join(err, file.Close())
}

// storableName returns the name of an uploaded file as text that Postgres can hold.
func storableName(name string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(name, "_"), "\x00", "_")
}
