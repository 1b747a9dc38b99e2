package handlers

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/assist/assistants"
	"rote/internal/assist/search"
	"rote/internal/model/assistant"
	"rote/internal/model/paging"
	"rote/internal/platform/fault"
	"rote/views/assistantview"
	"rote/views/ui"
)

// Documents serves an assistant's documents under /assistants/:id, and with no id those that are for all.
type Documents struct {
	Search     *search.Index
	Assistants *assistants.Assistants
}

// List renders a page of documents, or what a search of them finds.
func (h Documents) List(c echo.Context) error {
	assistant, err := h.assistant(c)
	if err != nil {
		return err
	}
	return h.list(c, assistant, ui.Form{})
}

// Upload adds the posted file.
func (h Documents) Upload(c echo.Context) error {
	return h.add(c, assistantview.FormDocumentFile, "file", func() (search.Upload, error) {
		name, data, err := upload(c)
		if err != nil {
			return search.Upload{}, err
		}
		return search.Read(c.Request().Context(), name, data)
	})
}

// Fetch adds what is at the posted address.
func (h Documents) Fetch(c echo.Context) error {
	return h.add(c, assistantview.FormDocumentURL, "url", func() (search.Upload, error) { return h.Search.Fetch(c.Request().Context(), posted(c, "url")) })
}

// FetchRasaManual takes up the offer to add Rasa's manual.
func (h Documents) FetchRasaManual(c echo.Context) error {
	return h.add(c, assistantview.FormRasaManual, "Rasa’s manual", func() (search.Upload, error) {
		upload, err := h.Search.Fetch(c.Request().Context(), search.RasaManualURL)
		if found, ok := errors.AsType[*fault.Error](err); ok && found.Field == "url" {
			err = fault.Invalid("Rasa’s manual", "at %s %s", search.RasaManualURL, found.Message)
		}
		return upload, err
	})
}

func (h Documents) add(c echo.Context, id ui.FormID, field string, read func() (search.Upload, error)) error {
	assistant, err := h.assistant(c)
	if err != nil {
		return err
	}
	var added search.Added
	file, err := read()
	if err == nil {
		added, err = h.Search.Put(c.Request().Context(), assistant.ID, file)
	}
	// Whatever is wrong with the file, its size too, is shown at the field that it came through.
	if found, ok := errors.AsType[*fault.Error](err); ok && found.Field == "" {
		if err = fault.Invalid(field, "%s", found.Message); !strings.HasPrefix(found.Message, "the ") {
			err = fault.Invalid(field, "could not be added: %s", found.Message)
		}
	}
	if form, ok := refused(c, id, err); ok {
		return h.list(c, assistant, form)
	}
	auth.Note(c.Request().Context(), "%s", ui.Count(added.Documents, "document"))
	return done(c, err, assistantview.DocumentsPath(assistant.ID), documentsAdded(added))
}

func documentsAdded(added search.Added) string {
	var parts []string
	note := func(count int, format string) {
		if count > 0 {
			parts = append(parts, fmt.Sprintf(format, ui.Count(count, "document")))
		}
	}
	note(added.Documents-added.Replaced-added.Unchanged, "Added %s.")
	note(added.Replaced, "Replaced %s of the same path.")
	note(added.Unchanged, "%s had not changed.")
	if note(len(added.Skipped), "Left out %s, such as"); len(added.Skipped) > 0 {
		parts = append(parts, fmt.Sprintf("%.200s.", added.Skipped[0]))
	}
	return strings.Join(parts, " ")
}

// DeleteSource removes what came from one upload or address.
func (h Documents) DeleteSource(c echo.Context) error {
	assistant, err := h.assistant(c)
	if err != nil {
		return err
	}
	removed, err := h.Search.DeleteSource(c.Request().Context(), assistant.ID, posted(c, "source"))
	auth.Note(c.Request().Context(), "%s", ui.Count(removed, "document"))
	return done(c, err, assistantview.DocumentsPath(assistant.ID), "Deleted "+ui.Count(removed, "document")+".")
}

// Show renders one document.
func (h Documents) Show(c echo.Context) (err error) {
	var d assistantview.DocumentData
	if d.Reading, err = h.Search.Get(c.Request().Context(), c.Param("document")); err != nil {
		return err
	}
	d.Number, _ = strconv.Atoi(cmp.Or(c.QueryParam("part"), "1")) // no part has the number 0
	if d.Shown, err = d.Part(d.Number); err != nil {
		return err
	}
	return render(c, http.StatusOK, assistantview.Document(d))
}

// Delete removes one document.
func (h Documents) Delete(c echo.Context) error {
	assistantID, err := h.Search.Delete(c.Request().Context(), c.Param("document"))
	return done(c, err, assistantview.DocumentsPath(assistantID), "The document is deleted.")
}

func (h Documents) assistant(c echo.Context) (assistant.Assistant, error) {
	if c.Param("id") == "" {
		return assistant.Assistant{}, nil
	}
	return h.Assistants.Get(c.Request().Context(), c.Param("id"))
}

func (h Documents) list(c echo.Context, a assistant.Assistant, form ui.Form) (err error) {
	ctx := c.Request().Context()
	d := assistantview.DocumentsData{Assistant: a, Form: form, Question: strings.TrimSpace(c.QueryParam("q"))}
	var page paging.Page[assistant.Document]
	if d.Question != "" {
		d.Results, err = h.Search.Search(ctx, search.Query{AssistantID: a.ID, Messages: []string{d.Question}, Limit: pageSize, Scope: search.DocumentsOnly})
	} else {
		page, err = h.Search.List(ctx, a.ID, db.DocumentFilter{Source: c.QueryParam("source"), After: c.QueryParam("after"), Limit: pageSize})
	}
	if err != nil {
		return err
	}
	d.Documents, d.Listing = page.Items, listing(c, page.Next)
	d.Listing.Path = assistantview.DocumentsPath(a.ID)
	if d.Overview, err = h.Search.Overview(ctx, a.ID); err != nil {
		return err
	}
	if a.Rasa || form.ID == assistantview.FormRasaManual || a.ID != "" && c.QueryParam("add") == "rasa" {
		has, err := h.Search.HasRasaManual(ctx, a.ID)
		if err != nil {
			return err
		}
		d.OfferRasa = !has
	}
	d.Listing.Query.Del("add")
	return show(c, form, assistantview.Documents(d))
}
