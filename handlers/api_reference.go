package handlers

import (
	"cmp"
	"net/http"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/labstack/echo/v4"

	"rote/internal/platform/fault"
	"rote/views/manualview"
)

// APIReference serves the OpenAPI document as pages.
type APIReference struct {
	Document func() *openapi3.T
}

// Show renders one group of routes, with the schemas that they use.
func (h APIReference) Show(c echo.Context) error {
	doc := h.Document()
	group := doc.Tags.Get(cmp.Or(c.QueryParam("group"), doc.Tags[0].Name))
	if group == nil {
		return fault.NotFound("The API has no such group of routes.")
	}
	return render(c, http.StatusOK, manualview.APIReference(doc, group))
}
