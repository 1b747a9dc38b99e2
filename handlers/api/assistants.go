package api

import (
	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/assist/assistants"
	"rote/internal/format/rasa"
	"rote/internal/platform/fault"
)

// Assistants serves assistants with their files and logs.
type Assistants struct {
	Assistants *assistants.Assistants
}

// NewAssistant asks for an assistant.
type NewAssistant struct {
	Name string `json:"name"`
}

// List returns a page of assistants.
func (h Assistants) List(c echo.Context, limit int) error {
	page, err := h.Assistants.Summaries(c.Request().Context(), c.QueryParam("q"), c.QueryParam("after"), limit)
	return answer(c, page, err)
}

// Create makes an assistant.
func (h Assistants) Create(c echo.Context, body NewAssistant) error {
	assistant, err := h.Assistants.Create(c.Request().Context(), body.Name)
	return created(c, assistant, err)
}

// Get returns one assistant.
func (h Assistants) Get(c echo.Context) error {
	assistant, err := h.Assistants.Summary(c.Request().Context(), c.Param("id"))
	return answer(c, assistant, err)
}

// Update renames an assistant, or changes its masking.
func (h Assistants) Update(c echo.Context, change assistants.Change) error {
	if err := h.Assistants.Update(c.Request().Context(), c.Param("id"), change); err != nil {
		return err
	}
	return h.Get(c)
}

// Delete erases an assistant and all that it holds.
func (h Assistants) Delete(c echo.Context) error {
	return acknowledge(c, h.Assistants.Delete(c.Request().Context(), c.Param("id")))
}

// SetServer says where conversations are pulled from.
func (h Assistants) SetServer(c echo.Context, server rasa.Server) error {
	return acknowledge(c, h.Assistants.SetServer(c.Request().Context(), c.Param("id"), server))
}

// UploadProject replaces an assistant's files by a zip's.
func (h Assistants) UploadProject(c echo.Context, zip []byte) error {
	upload, err := h.Assistants.UploadProject(c.Request().Context(), c.QueryParam("assistant"), zip)
	auth.Note(c.Request().Context(), "%d files", upload.Files)
	return answer(c, upload, err)
}

// Files returns a page of files without their contents.
func (h Assistants) Files(c echo.Context) (err error) {
	filter := db.AssistantFileFilter{Search: c.QueryParam("q"), After: c.QueryParam("after")}
	if filter.Changed, err = switchParam(c, "changed"); err != nil {
		return err
	}
	if filter.AssistantID, filter.Limit, err = assistantPage(c, h.Assistants); err != nil {
		return err
	}
	page, err := h.Assistants.FilePage(c.Request().Context(), filter)
	return answer(c, page, err)
}

// File returns one file.
func (h Assistants) File(c echo.Context) error {
	assistant, err := h.Assistants.Named(c.Request().Context(), c.QueryParam("assistant"))
	if err != nil {
		return err
	}
	if c.QueryParam("path") == "" {
		return fault.Invalid("path", "is missing")
	}
	file, err := h.Assistants.File(c.Request().Context(), assistant.ID, c.QueryParam("path"))
	return answer(c, file, err)
}

// AddLog stores a log, and answers without its content.
func (h Assistants) AddLog(c echo.Context, data []byte) error {
	log, err := h.Assistants.UploadLog(c.Request().Context(), c.QueryParam("assistant"), c.QueryParam("name"), data)
	log.Content = ""
	return answer(c, log, err)
}

// Logs returns a page of logs without their contents.
func (h Assistants) Logs(c echo.Context) (err error) {
	filter := db.AssistantLogFilter{Search: c.QueryParam("q"), After: c.QueryParam("after")}
	if filter.AssistantID, filter.Limit, err = assistantPage(c, h.Assistants); err != nil {
		return err
	}
	page, err := h.Assistants.LogPage(c.Request().Context(), filter)
	return answer(c, page, err)
}

// Log returns one log.
func (h Assistants) Log(c echo.Context) error {
	log, err := h.Assistants.Log(c.Request().Context(), c.Param("id"))
	return answer(c, log, err)
}

// DeleteLog erases a log.
func (h Assistants) DeleteLog(c echo.Context) error {
	return acknowledge(c, h.Assistants.DeleteLog(c.Request().Context(), c.Param("id")))
}

// assistantPage reads whose list is asked for, and how much of it.
func assistantPage(c echo.Context, all *assistants.Assistants) (assistantID string, limit int, err error) {
	if limit, err = limitParam(c); err != nil {
		return "", 0, err
	}
	assistant, err := all.Named(c.Request().Context(), c.QueryParam("assistant"))
	return assistant.ID, limit, err
}
