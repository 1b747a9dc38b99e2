package openapi

import (
	"net/http"

	"github.com/getkin/kin-openapi/openapi3"

	"rote/internal/model/paging"
)

const jsonType = "application/json"

// operation describes one route. Build it with op.
type operation struct {
	route, id, summary, details string
	parameters                  []*openapi3.Parameter
	body                        []media
	bodyAbout                   string
	bodyOptional, lenient       bool
	replies                     []reply
	// posts is the message that Rote later sends to the body's url.
	posts any
}

// media is a body of one content type. Its shape is a value of the Go type, a oneOf, or nil for a file's bytes.
type media struct {
	contentType string
	shape       any
}

// oneOf is a shape that is any of several.
type oneOf []any

type reply struct {
	status int
	about  string
	forms  []media
}

// op begins the description of a route, which is written as in the route table but without /api/v1.
func op(route, id, summary string) operation {
	return operation{route: route, id: id, summary: summary}
}

func (o operation) about(details string) operation {
	o.details = details
	return o
}

func (o operation) with(parameters ...*openapi3.Parameter) operation {
	o.parameters = append(o.parameters, parameters...)
	return o
}

// paged adds the parameters of a list.
func (o operation) paged() operation {
	return o.with(text("after", "The next of the page before."), whole("limit", "The size of a page.", paging.DefaultSize, 1, paging.MaxSize))
}

// takes gives the type that the handler reads with jsonin.Strict.
func (o operation) takes(shape any) operation {
	o.body = []media{{jsonType, shape}}
	return o
}

// takesLoosely gives the type that the handler reads with jsonin.Lenient.
func (o operation) takesLoosely(shape any) operation {
	o.lenient, o.bodyAbout = true, "Unknown fields are ignored."
	return o.takes(shape)
}

func (o operation) mayTake(shape any) operation {
	o.bodyOptional = true
	return o.takes(shape)
}

// takesFile says that the body is a file's bytes.
func (o operation) takesFile(about string) operation {
	o.body, o.bodyAbout = []media{{"application/octet-stream", nil}}, about
	return o
}

// gives is answers for a 200.
func (o operation) gives(shape any, about string) operation {
	return o.answers(http.StatusOK, shape, about)
}

func (o operation) answers(status int, shape any, about string) operation {
	return o.sends(status, about, media{jsonType, shape})
}

func (o operation) givesNothing() operation { return o.sends(http.StatusNoContent, "Done.") }

func (o operation) sends(status int, about string, forms ...media) operation {
	o.replies = append(o.replies, reply{status, about, forms})
	return o
}

func (o operation) laterPosts(message any) operation {
	o.posts = message
	return o
}
