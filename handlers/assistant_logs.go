package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/assist/assistants"
	"rote/internal/model/assistant"
	"rote/internal/platform/fault"
	"rote/views/assistantview"
	"rote/views/ui"
)

// AssistantLogs serves an assistant's logs.
type AssistantLogs struct {
	Assistants *assistants.Assistants
}

// List renders a page of logs.
func (h AssistantLogs) List(c echo.Context) error { return h.list(c, ui.Form{}) }

func (h AssistantLogs) list(c echo.Context, form ui.Form) error {
	assistant, err := h.Assistants.Get(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	page, err := h.Assistants.LogPage(c.Request().Context(), db.AssistantLogFilter{
		AssistantID: assistant.ID, Search: c.QueryParam("q"), After: c.QueryParam("after"), Limit: pageSize,
	})
	if err != nil {
		return err
	}
	list := ui.Listing{Path: ui.AssistantPath(assistant.ID) + "/logs", Query: c.QueryParams(), Next: page.Next}
	return show(c, form, assistantview.AssistantLogs(assistant, list, page.Items, form))
}

// Add stores a log that was uploaded, one that was pasted, or both.
func (h AssistantLogs) Add(c echo.Context) error {
	var logs []assistant.Log
	read, err := fileAndPasted(c, assistants.ReadLog)
	if err == nil {
		logs, err = h.Assistants.AddLogs(c.Request().Context(), c.Param("id"), read...)
	}
	if form, ok := refused(c, assistantview.FormAssistantLog, err, fault.KindTooLarge); ok {
		return h.list(c, form)
	}
	if len(logs) == 1 {
		return done(c, err, assistantview.AssistantLogPath(logs[0].AssistantID, logs[0].ID), "The log is added.")
	}
	return done(c, err, ui.AssistantPath(c.Param("id"))+"/logs", ui.Count(len(logs), "log")+" are added.")
}

// Show renders one log, with the files that the copilot would suspect.
func (h AssistantLogs) Show(c echo.Context) error {
	log, err := h.log(c)
	if err != nil {
		return err
	}
	assistant, err := h.Assistants.Get(c.Request().Context(), log.AssistantID)
	if err != nil {
		return err
	}
	modified, err := h.Assistants.ModifiedFiles(c.Request().Context(), assistant.ID, log.Content)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, assistantview.AssistantLog(assistant, log, modified))
}

// Download sends a log as it is stored.
func (h AssistantLogs) Download(c echo.Context) error {
	log, err := h.log(c)
	if err != nil {
		return err
	}
	asDownload(c, "log-"+log.ID+".txt")
	return c.String(http.StatusOK, log.Content)
}

// Delete erases a log.
func (h AssistantLogs) Delete(c echo.Context) error {
	log, err := h.log(c)
	if err == nil {
		err = h.Assistants.DeleteLog(c.Request().Context(), log.ID)
	}
	return done(c, err, ui.AssistantPath(log.AssistantID)+"/logs", "The log is deleted.")
}

func (h AssistantLogs) log(c echo.Context) (assistant.Log, error) {
	log, err := h.Assistants.Log(c.Request().Context(), c.Param("log"))
	if err == nil && log.AssistantID != c.Param("id") {
		err = fault.NotFound("There is no such log.")
	}
	return log, err
}
