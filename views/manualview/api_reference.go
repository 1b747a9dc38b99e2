package manualview

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"rote/views/ui"
)

// APIReference shows one group of the OpenAPI document.
func APIReference(doc *openapi3.T, group *openapi3.Tag) ui.Page {
	routes := apiRoutesOf(doc, group.Name)
	return ui.Page{Title: group.Name + " · API reference", Section: ui.SectionManual, Body: apiReference(doc.Tags, group, routes, schemasOf(routes))}
}

type apiRoute struct {
	method, path string
	*openapi3.Operation
}

// An apiBody is what a route takes, answers or later sends.
type apiBody struct {
	label, about string
	content      openapi3.Content
}

func apiRoutesOf(doc *openapi3.T, group string) (routes []apiRoute) {
	for address, item := range doc.Paths.Map() {
		for method, operation := range item.Operations() {
			if slices.Contains(operation.Tags, group) {
				routes = append(routes, apiRoute{method, address, operation})
			}
		}
	}
	order := []string{"GET", "POST", "PUT", "PATCH", "DELETE"}
	slices.SortFunc(routes, func(a, b apiRoute) int {
		return cmp.Or(strings.Compare(a.path, b.path), slices.Index(order, a.method)-slices.Index(order, b.method))
	})
	return routes
}

func (r apiRoute) role() string {
	role, _ := r.Extensions["x-role"].(string)
	return ui.Capital(cmp.Or(role, "no token"))
}

func (r apiRoute) options() openapi3.Parameters {
	return slices.DeleteFunc(slices.Clone(r.Parameters), func(p *openapi3.ParameterRef) bool { return p.Value.In == openapi3.ParameterInPath })
}

func (r apiRoute) bodies() (bodies []apiBody) {
	if r.RequestBody != nil {
		bodies = append(bodies, apiBody{"Body", r.RequestBody.Value.Description, r.RequestBody.Value.Content})
	}
	for _, status := range slices.Sorted(maps.Keys(r.Responses.Map())) {
		if response := r.Responses.Value(status).Value; status != "default" {
			bodies = append(bodies, apiBody{status, *response.Description, response.Content})
		}
	}
	for _, callback := range r.Callbacks {
		for _, item := range callback.Value.Map() {
			bodies = append(bodies, apiBody{"Sends", item.Post.Summary, item.Post.RequestBody.Value.Content})
		}
	}
	return bodies
}

// schemasOf returns the named schemas that routes lead to, each before those that it holds.
func schemasOf(routes []apiRoute) (named []*openapi3.SchemaRef) {
	var visit func(*openapi3.SchemaRef)
	visit = func(schema *openapi3.SchemaRef) {
		if schema == nil || slices.ContainsFunc(named, func(seen *openapi3.SchemaRef) bool { return seen.Ref == schema.Ref }) {
			return
		}
		if schema.Ref != "" {
			named = append(named, schema)
		}
		s := schema.Value
		for _, part := range slices.Concat(s.AllOf, s.AnyOf, openapi3.SchemaRefs{s.Items, s.AdditionalProperties.Schema}) {
			visit(part)
		}
		for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
			visit(s.Properties[name])
		}
	}
	for _, r := range routes {
		for _, body := range r.bodies() {
			for _, form := range body.content {
				visit(form.Schema)
			}
		}
	}
	return named
}

func schemaName(schema *openapi3.SchemaRef) string { return path.Base(schema.Ref) }

// typeWords names a schema that has no parts.
func typeWords(s *openapi3.Schema) string {
	switch {
	case len(s.Enum) > 0:
		return strings.ReplaceAll(strings.Trim(fmt.Sprint(s.Enum), "[]"), " ", " | ")
	case s.Format != "":
		return cmp.Or(map[string]string{"byte": "base64", "binary": "bytes"}[s.Format], s.Format)
	}
	return cmp.Or(strings.Join(s.Type.Slice(), ""), "any")
}
