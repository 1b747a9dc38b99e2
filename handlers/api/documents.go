package api

import (
	"cmp"
	"context"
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
)

// Documents serves the documents of the assistant in ?assistant=, or with ?shared=true those that are for all.
type Documents struct {
	Search     *search.Index
	Assistants *assistants.Assistants
}

// DocumentAddress asks for the document or zip at an address.
type DocumentAddress struct {
	URL string `json:"url"`
}

// DocumentResults is what a search found, the best first.
type DocumentResults struct {
	Items []search.Result `json:"items"`
}

// DocumentText is a document with its text.
type DocumentText struct {
	assistant.Document
	Content string `json:"content"`
}

// DocumentsRemoved counts the documents that were deleted.
type DocumentsRemoved struct {
	Removed int `json:"removed"`
}

// Upload adds the document or zip that is the body.
func (h Documents) Upload(c echo.Context, data []byte) error {
	upload, err := search.Read(c.Request().Context(), c.QueryParam("name"), data)
	if err != nil {
		return err
	}
	return h.put(c, upload)
}

// Fetch adds the document or zip at an address.
func (h Documents) Fetch(c echo.Context, body DocumentAddress) error {
	upload, err := h.Search.Fetch(c.Request().Context(), body.URL)
	if err != nil {
		return err
	}
	return h.put(c, upload)
}

func (h Documents) put(c echo.Context, upload search.Upload) error {
	id, err := h.assistantID(c, h.Assistants.Ensure)
	if err != nil {
		return err
	}
	added, err := h.Search.Put(c.Request().Context(), id, upload)
	auth.Note(c.Request().Context(), "documents: %d", added.Documents)
	return answer(c, added, err)
}

// Find searches. Before any upload there is no default assistant, and it searches Rote's manual and the documents for all.
func (h Documents) Find(c echo.Context) (err error) {
	query := search.Query{Messages: []string{c.QueryParam("q")}, Scope: search.OwnFirst}
	if strings.TrimSpace(query.Messages[0]) == "" {
		return fault.Invalid("q", "is missing; give a question or some words")
	}
	if query.Limit, err = intParam(c, "limit", search.DefaultLimit, 1, search.MaxLimit); err != nil {
		return err
	}
	if query.AssistantID, err = h.assistantID(c, h.Assistants.Named); err != nil && !noDefaultAssistant(c, err) {
		return err
	}
	results, err := h.Search.Search(c.Request().Context(), query)
	for n, result := range results {
		if strings.HasPrefix(result.URL, "/") {
			results[n].URL = auth.Origin(c.Request().Context()) + result.URL
		}
	}
	return answer(c, DocumentResults{results}, err)
}

// List returns a page of documents, by path.
func (h Documents) List(c echo.Context, limit int) error {
	id, err := h.assistantID(c, h.Assistants.Named)
	if noDefaultAssistant(c, err) {
		return answer(c, paging.Page[assistant.Document]{}, nil)
	}
	if err != nil {
		return err
	}
	page, err := h.Search.List(c.Request().Context(), id, db.DocumentFilter{Source: c.QueryParam("source"), After: c.QueryParam("after"), Limit: limit})
	return answer(c, page, err)
}

// Get returns one document with its text.
func (h Documents) Get(c echo.Context) error {
	reading, err := h.Search.Get(c.Request().Context(), c.Param("id"))
	return answer(c, DocumentText{reading.Document, reading.Text()}, err)
}

// Delete removes one document.
func (h Documents) Delete(c echo.Context) error {
	_, err := h.Search.Delete(c.Request().Context(), c.Param("id"))
	return acknowledge(c, err)
}

// DeleteSource removes what came from the upload or address in ?source=.
func (h Documents) DeleteSource(c echo.Context) error {
	id, err := h.assistantID(c, h.Assistants.Named)
	if err != nil {
		return err
	}
	removed, err := h.Search.DeleteSource(c.Request().Context(), id, c.QueryParam("source"))
	return answer(c, DocumentsRemoved{removed}, err)
}

// assistantID is "" for the documents that are for all.
func (h Documents) assistantID(c echo.Context, find func(context.Context, string) (assistant.Assistant, error)) (string, error) {
	shared, err := strconv.ParseBool(cmp.Or(c.QueryParam("shared"), "false"))
	switch {
	case err != nil:
		return "", fault.Invalid("shared", "must be true or false")
	case shared && c.QueryParam("assistant") != "":
		return "", fault.Invalid("shared", "is for all assistants, so leave out assistant")
	case shared:
		return "", nil
	}
	assistant, err := find(c.Request().Context(), c.QueryParam("assistant"))
	return assistant.ID, err
}

func noDefaultAssistant(c echo.Context, err error) bool {
	return fault.Is(err, fault.KindNotFound) && cmp.Or(c.QueryParam("assistant"), assistants.DefaultName) == assistants.DefaultName
}
