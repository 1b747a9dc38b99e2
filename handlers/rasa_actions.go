package handlers

import (
	"strings"

	"github.com/labstack/echo/v4"

	"rote/internal/assist/rasaaction"
	"rote/internal/model/skill"
	"rote/views/skillview"
	"rote/views/ui"
)

// RasaActions serves the page on which a skill is set up as a Rasa action.
type RasaActions struct {
	Actions *rasaaction.Actions
}

// Show renders a skill's action, with what to paste into the assistant.
func (h RasaActions) Show(c echo.Context) error { return h.show(c, ui.Form{}) }

// Save replaces the action's name, slots and responses.
func (h RasaActions) Save(c echo.Context) error {
	_, err := h.Actions.Save(c.Request().Context(), c.Param("id"), skill.RasaAction{
		Name: posted(c, "name"), Inputs: postedSlots(c, "inputs:"), Outputs: postedSlots(c, "outputs:"), OwnResponses: posted(c, "own_responses") == "true",
	})
	if form, ok := refused(c, skillview.FormRasaAction, err); ok {
		form.Fault.Field = strings.Replace(form.Fault.Field, ".", ":", 1) // a form takes a dot for a part of one field
		return h.show(c, form)
	}
	return done(c, err, skillview.RasaActionPath(c.Param("id")), "The action is saved.")
}

func postedSlots(c echo.Context, prefix string) map[string]string {
	slots := map[string]string{}
	for field := range c.Request().PostForm {
		if name, ok := strings.CutPrefix(field, prefix); ok {
			slots[name] = posted(c, field)
		}
	}
	return slots
}

func (h RasaActions) show(c echo.Context, form ui.Form) error {
	action, err := h.Actions.Of(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	return show(c, form, skillview.RasaAction(action, form))
}
