package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/assist/assistants"
	"rote/internal/platform/fault"
	"rote/views/assistantview"
	"rote/views/ui"
)

const filesPerPage = 100

// AssistantFiles serves an assistant's project.
type AssistantFiles struct {
	Assistants *assistants.Assistants
}

// List renders a page of files.
func (h AssistantFiles) List(c echo.Context) error { return h.list(c, ui.Form{}) }

func (h AssistantFiles) list(c echo.Context, form ui.Form) error {
	assistant, err := h.Assistants.Summary(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	page, err := h.Assistants.FilePage(c.Request().Context(), db.AssistantFileFilter{
		AssistantID: assistant.ID, Search: c.QueryParam("q"), Changed: c.QueryParam("changed") != "", After: c.QueryParam("after"), Limit: filesPerPage,
	})
	if err != nil {
		return err
	}
	list := ui.Listing{Path: ui.AssistantPath(assistant.ID), Query: c.QueryParams(), Next: page.Next}
	return show(c, form, assistantview.AssistantFiles(assistant, list, page.Items, form))
}

// Show renders one file.
func (h AssistantFiles) Show(c echo.Context) error {
	assistant, err := h.Assistants.Get(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	file, err := h.Assistants.File(c.Request().Context(), assistant.ID, c.QueryParam("path"))
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, assistantview.AssistantFile(assistant, file))
}

// Upload replaces the files by a zip's.
func (h AssistantFiles) Upload(c echo.Context) error {
	ctx := c.Request().Context()
	assistant, err := h.Assistants.Get(ctx, c.Param("id"))
	if err != nil {
		return err
	}
	var uploaded assistants.Upload
	_, zip, err := upload(c)
	if err == nil {
		uploaded, err = h.Assistants.UploadProject(ctx, assistant.Name, zip)
	}
	if form, ok := refused(c, assistantview.FormProject, err, fault.KindTooLarge); ok {
		return h.list(c, form)
	}
	auth.Note(ctx, "%d files", uploaded.Files)
	return done(c, err, ui.AssistantPath(assistant.ID), assistantview.ProjectUploaded(uploaded))
}
