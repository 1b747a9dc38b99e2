package web

import (
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/labstack/echo/v4"

	"rote/handlers"
	"rote/handlers/openapi"
	"rote/views/ui"
)

// describeAPI makes the OpenAPI document from the route table. Its error lists what the two do not share.
func describeAPI(table []route) (*openapi3.T, error) {
	var described []openapi.Route
	for _, r := range table {
		if strings.HasPrefix(r.path, apiPrefix) || slices.Contains([]string{"/mcp", "/healthz", "/readyz"}, r.path) {
			described = append(described, openapi.Route{Method: r.method, Path: r.path, Role: r.access.role, MaxBody: r.access.limit})
		}
	}
	return openapi.Document(described)
}

// openAPIRoutes makes the document when it is first asked for, by which time the table that it describes is whole.
func openAPIRoutes(d Deps) []route {
	document := sync.OnceValue(func() *openapi3.T {
		doc, _ := describeAPI(routes(d)) // a test fails on the error, and the rest of the document is still true
		return doc
	})
	encoded := sync.OnceValues(func() ([]byte, error) { return document().MarshalJSON() })
	return []route{
		{viewer, get, ui.APIReferencePath, handlers.APIReference{Document: document}.Show},
		{anyone, get, apiPrefix + "/openapi.json", func(c echo.Context) error {
			body, err := encoded()
			if err != nil {
				return err
			}
			return c.JSONBlob(http.StatusOK, body)
		}},
	}
}
