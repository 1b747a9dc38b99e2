package handlers

import (
	"strings"

	"github.com/labstack/echo/v4"

	"rote/internal/assist/assistants"
	"rote/internal/format/rasa"
	"rote/internal/model/assistant"
	"rote/internal/platform/fault"
	"rote/views/assistantview"
	"rote/views/ui"
)

// Assistants serves the list of assistants, and one assistant's settings.
type Assistants struct {
	Assistants *assistants.Assistants
}

// List renders a page of assistants.
func (h Assistants) List(c echo.Context) error { return h.list(c, ui.Form{}) }

func (h Assistants) list(c echo.Context, form ui.Form) error {
	page, err := h.Assistants.Summaries(c.Request().Context(), c.QueryParam("q"), c.QueryParam("after"), pageSize)
	if err != nil {
		return err
	}
	return show(c, form, assistantview.Assistants(listing(c, page.Next), page.Items, form))
}

// Create makes an assistant.
func (h Assistants) Create(c echo.Context) error {
	assistant, err := h.Assistants.Create(c.Request().Context(), posted(c, "name"))
	if form, ok := refused(c, assistantview.FormAssistant, err); ok {
		return h.list(c, form)
	}
	return done(c, err, ui.AssistantPath(assistant.ID), "The assistant is made. Upload its project next.")
}

// Settings renders an assistant's settings.
func (h Assistants) Settings(c echo.Context) error { return h.settings(c, ui.Form{}) }

func (h Assistants) settings(c echo.Context, form ui.Form) error {
	assistant, err := h.Assistants.Summary(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	return show(c, form, assistantview.AssistantSettings(assistant, form))
}

// Rename gives an assistant another name.
func (h Assistants) Rename(c echo.Context) error {
	err := h.Assistants.Update(c.Request().Context(), c.Param("id"), assistants.Change{Name: new(posted(c, "name"))})
	return h.finish(c, assistantview.FormAssistant, err, "The name is saved.")
}

// SetMasking switches the masking of e-mail addresses and phone numbers.
func (h Assistants) SetMasking(c echo.Context) error {
	mask, flash := posted(c, "mask_contacts") == "true", "New conversations and logs keep e-mail addresses and phone numbers."
	if mask {
		flash = "E-mail addresses and phone numbers are masked."
	}
	err := h.Assistants.Update(c.Request().Context(), c.Param("id"), assistants.Change{MaskContacts: &mask})
	return done(c, err, ui.AssistantPath(c.Param("id"))+"/settings", flash)
}

// SetServer says where conversations are pulled from.
func (h Assistants) SetServer(c echo.Context) error {
	server, flash := rasa.Server{URL: posted(c, "url"), Auth: assistant.ServerAuth(posted(c, "auth")), Credential: posted(c, "credential")}, "The Rasa server is saved."
	if strings.TrimSpace(server.URL) == "" {
		flash = "The assistant has no Rasa server."
	}
	return h.finish(c, assistantview.FormRasaServer, h.Assistants.SetServer(c.Request().Context(), c.Param("id"), server), flash)
}

// Delete erases an assistant, once its name has been typed.
func (h Assistants) Delete(c echo.Context) error {
	assistant, err := h.Assistants.Get(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	if !confirmed(c, assistant.Name) {
		return h.finish(c, assistantview.FormDeleteAssistant, fault.Invalid("confirm", "must be the assistant's name, %s", assistant.Name), "")
	}
	return done(c, h.Assistants.Delete(c.Request().Context(), assistant.ID), "/assistants", "The assistant is deleted.")
}

func (h Assistants) finish(c echo.Context, id ui.FormID, err error, flash string) error {
	if form, ok := refused(c, id, err); ok {
		return h.settings(c, form)
	}
	return done(c, err, ui.AssistantPath(c.Param("id"))+"/settings", flash)
}
