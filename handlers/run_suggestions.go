package handlers

import (
	"context"

	"github.com/labstack/echo/v4"

	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/views/runview"
	"rote/views/ui"
)

// RunSuggestion runs a skill that was suggested for a run's task, with the values from its form.
func (h Runs) RunSuggestion(c echo.Context) error {
	call, err := h.suggestedCall(c)
	if err == nil {
		err = startRun(c, h.Runner, call)
	}
	if form, ok := refused(c, runview.SuggestionForm(c.Param("skill")), err); ok {
		return h.show(c, form)
	}
	return err
}

func (h Runs) suggestedCall(c echo.Context) (run.Call, error) {
	ctx := c.Request().Context()
	missed, err := h.Runner.Get(ctx, c.Param("id"))
	if err != nil {
		return run.Call{}, err
	}
	if !missed.Suggests(c.Param("skill")) {
		return run.Call{}, fault.NotFound("This run has no such suggestion.")
	}
	callable, err := h.Runner.Callable(ctx, c.Param("skill"))
	if err != nil {
		return run.Call{}, err
	}
	call, err := callWithPosted(c, callable, missed.OptionsForSuggestion(posted(c, "url")))
	call.Asked = missed.Task
	return call, err
}

// KeepWording adds the words of a run's task, as a person has left them, to the skill that did it.
func (h Runs) KeepWording(c echo.Context) error {
	ctx := c.Request().Context()
	r, err := h.Runner.Get(ctx, c.Param("id"))
	if err != nil {
		return err
	}
	if r.NewWording == nil {
		return fault.NotFound("This run offers no wording.")
	}
	_, err = h.Library.AddWording(ctx, r.NewWording.SkillID, posted(c, "task"), actor(c))
	if form, ok := refused(c, runview.FormNewWording, err); ok {
		return h.show(c, form)
	}
	return done(c, err, ui.SkillPath(r.NewWording.SkillID), "The skill now answers to that wording.")
}

// loadOffers adds what an ended run offers for a task in other words, as far as that still holds.
func (h Runs) loadOffers(ctx context.Context, d *runview.RunData) (err error) {
	switch {
	case d.NewWording != nil:
		d.WordingIsOpen, err = h.Library.Finder.IsOpen(ctx, *d.NewWording)
	case d.Failure != nil && d.NextRunID == "":
		task, _ := skill.ParseTask(d.Task) // a task that was erased gives no values
		d.Offers, err = h.Library.Finder.Offers(ctx, d.Failure.Suggestions, task)
	}
	return err
}
