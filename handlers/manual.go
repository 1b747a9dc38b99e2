package handlers

import (
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"rote/docs"
	"rote/internal/assist/search"
	"rote/internal/format/document"
	"rote/internal/platform/fault"
	"rote/views/manualview"
)

// Manual serves Rote's own manual.
type Manual struct {
	Search *search.Index
}

// List renders the manual's pages, or what a search of them finds.
func (h Manual) List(c echo.Context) (err error) {
	var results []search.Result
	question := strings.TrimSpace(c.QueryParam("q"))
	if question != "" {
		if results, err = h.Search.Search(c.Request().Context(), search.Query{Messages: []string{question}, Limit: pageSize, Scope: search.ManualOnly}); err != nil {
			return err
		}
	}
	return render(c, http.StatusOK, manualview.Manual(listing(c, ""), question, results))
}

// Show renders a page, whose address may have its file's name too, or sends an image.
func (h Manual) Show(c echo.Context) error {
	name := c.Param("page")
	if path.Ext(name) == "" {
		name += ".md"
	}
	content, err := docs.Files.ReadFile(name)
	if err != nil {
		return fault.NotFound("The manual has no such page.")
	}
	at := slices.IndexFunc(search.Manual(), func(page document.Document) bool { return page.Path == name })
	if at < 0 {
		return c.Blob(http.StatusOK, http.DetectContentType(content), content)
	}
	return render(c, http.StatusOK, manualview.ManualPage(search.Manual()[at], string(content)))
}
