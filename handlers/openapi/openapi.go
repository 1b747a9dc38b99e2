// Package openapi describes the API in an OpenAPI document. The routes and their roles come from the route table, and the
// schemas from the Go types that the handlers read and write.
//
// To describe a new route, add an op to its resource's file here. The tests of package web fail until you have, and hold
// every request and reply that they make to the document.
package openapi

import (
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"rote/handlers/api"
	"rote/internal/access/auth"
)

const prefix = "/api/v1"

// Route is a line of the route table.
type Route struct {
	// Path is as Echo writes it: /api/v1/runs/:id.
	Method, Path string
	// Role is the least that is needed. It is empty for a route that needs no token.
	Role    auth.Role
	MaxBody int64
}

// A resource is a group of operations, and a tag of the document.
type resource struct {
	name, about string
	operations  []operation
}

func resources() []resource {
	return []resource{
		runs(), skills(), hosts(), batchesResource(), packsResource(), corrections(), assistantsResource(), trackers(), documents(),
		chats(), callers(), webhooksResource(), peopleAndAdmin(), service(),
	}
}

const about = `Rote learns a browser task once and replays it with no model, checking every step.

Bodies are JSON unless an operation says otherwise. Ids are strings, and steps count from 0. Replies may gain fields.
A run that fails is not an error: it is a 200 with a failure.`

// Document describes the routes. The error lists the routes and the operations that lack each other; the document has the rest.
func Document(routes []Route) (*openapi3.T, error) {
	s := newSchemas()
	doc := &openapi3.T{
		OpenAPI: "3.0.3", Info: &openapi3.Info{Title: "Rote", Version: "1", Description: about}, Servers: openapi3.Servers{{URL: "/"}},
		Paths: openapi3.NewPaths(), Security: openapi3.SecurityRequirements{{"token": {}}},
		Components: &openapi3.Components{
			Schemas: s.components,
			SecuritySchemes: openapi3.SecuritySchemes{"token": {Value: &openapi3.SecurityScheme{
				Type: "http", Scheme: "bearer", Description: "An API token from Settings, or ROTE_ADMIN_TOKEN.",
			}}},
			Responses: openapi3.ResponseBodies{"Problem": {Value: openapi3.NewResponse().WithDescription(problemAbout).
				WithContent(s.content(replying, media{"application/problem+json", api.Problem{}}))}},
		},
	}
	undescribed := map[string]Route{}
	for _, route := range routes {
		undescribed[route.Method+" "+strings.TrimPrefix(route.Path, prefix)] = route
	}
	all := resources()
	// Replies come first, so that a type that also goes in has its plain name for what comes out.
	for _, r := range all {
		for _, o := range r.operations {
			o.responses(s, nil)
		}
	}
	var problems []string
	for _, r := range all {
		doc.Tags = append(doc.Tags, &openapi3.Tag{Name: r.name, Description: r.about})
		for _, o := range r.operations {
			if route, ok := undescribed[o.route]; ok {
				doc.AddOperation(pathParameter.ReplaceAllString(route.Path, "{$1}"), route.Method, o.describe(s, r.name, route, doc.Components.Responses["Problem"].Value))
			} else {
				problems = append(problems, o.route+" is described, but is not in the route table")
			}
			delete(undescribed, o.route)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(undescribed)) {
		problems = append(problems, name+" has no op in handlers/openapi")
	}
	if problems = append(problems, s.problems...); len(problems) > 0 {
		return doc, fmt.Errorf("the OpenAPI document is out of step:\n%s", strings.Join(problems, "\n"))
	}
	return doc, nil
}

const problemAbout = "An error. 400: the body is broken. 401: no valid token. 403: the role is too low, or the host is restricted. 404: no such thing. " +
	"409: it is not in a state that allows this. 413: the body is too large. 422: a field is wrong. 429: send it again after Retry-After."

var pathParameter = regexp.MustCompile(`:(\w+)`)

func (o operation) describe(s *schemas, tag string, route Route, problem *openapi3.Response) *openapi3.Operation {
	described := &openapi3.Operation{OperationID: o.id, Summary: o.summary, Description: o.details, Tags: []string{tag}, Responses: o.responses(s, problem)}
	if route.Role == "" {
		described.Security = &openapi3.SecurityRequirements{}
	} else {
		described.Extensions = map[string]any{"x-role": string(route.Role)}
	}
	for _, match := range pathParameter.FindAllStringSubmatch(route.Path, -1) {
		described.AddParameter(openapi3.NewPathParameter(match[1]).WithSchema(openapi3.NewStringSchema()))
	}
	for _, parameter := range o.parameters {
		described.AddParameter(parameter)
	}
	if o.body != nil {
		described.RequestBody = &openapi3.RequestBodyRef{Value: &openapi3.RequestBody{
			Required: !o.bodyOptional, Content: s.content(requesting, o.body...), Description: strings.TrimSpace(fmt.Sprintf("%s Up to %d MB.", o.bodyAbout, route.MaxBody>>20)),
		}}
		if o.lenient {
			described.RequestBody.Value.Extensions = map[string]any{"x-ignores-unknown-fields": true}
		}
	}
	if o.posts != nil {
		described.Callbacks = callback(s, o.posts)
	}
	return described
}

func (o operation) responses(s *schemas, problem *openapi3.Response) *openapi3.Responses {
	responses := openapi3.NewResponsesWithCapacity(len(o.replies) + 1)
	for _, r := range o.replies {
		responses.Set(strconv.Itoa(r.status), &openapi3.ResponseRef{Value: openapi3.NewResponse().WithDescription(r.about).WithContent(s.content(replying, r.forms...))})
	}
	responses.Set("default", &openapi3.ResponseRef{Ref: "#/components/responses/Problem", Value: problem})
	return responses
}

// callback describes the request that Rote makes to the address in an operation's body.
func callback(s *schemas, message any) openapi3.Callbacks {
	post := &openapi3.Operation{
		Summary:     "A message, signed as Standard Webhooks describes.",
		RequestBody: &openapi3.RequestBodyRef{Value: &openapi3.RequestBody{Required: true, Content: s.content(replying, media{jsonType, message})}},
		Responses:   openapi3.NewResponses(openapi3.WithStatus(http.StatusOK, &openapi3.ResponseRef{Value: openapi3.NewResponse().WithDescription("Any 2xx accepts it.")})),
	}
	return openapi3.Callbacks{"message": {Value: openapi3.NewCallback(openapi3.WithCallback("{$request.body#/url}", &openapi3.PathItem{Post: post}))}}
}
