package openapi

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
)

// A direction matters because a reply has every field that is not omitempty, while a request may leave out most.
type direction bool

const replying, requesting direction = false, true

type usage struct {
	reflect.Type
	direction
}

// schemas turns Go types into the document's components, as the API encodes them: a nil list or map is empty, not null.
type schemas struct {
	components openapi3.Schemas
	names      map[usage]string
	problems   []string
}

func newSchemas() *schemas {
	return &schemas{components: openapi3.Schemas{}, names: map[usage]string{}}
}

func (s *schemas) content(d direction, forms ...media) openapi3.Content {
	if len(forms) == 0 {
		return nil
	}
	content := openapi3.Content{}
	for _, form := range forms {
		content[form.contentType] = &openapi3.MediaType{Schema: s.ofShape(form.shape, d)}
	}
	return content
}

func (s *schemas) ofShape(shape any, d direction) *openapi3.SchemaRef {
	switch shape := shape.(type) {
	case nil:
		return openapi3.NewStringSchema().WithFormat("binary").NewRef()
	case oneOf:
		either := &openapi3.Schema{}
		for _, alternative := range shape {
			either.AnyOf = append(either.AnyOf, s.ofShape(alternative, d))
		}
		return either.NewRef()
	}
	return s.of(reflect.TypeOf(shape), d)
}

func (s *schemas) of(t reflect.Type, d direction) *openapi3.SchemaRef {
	if own, ok := ownSchemas[t]; ok {
		return own().NewRef()
	}
	switch t.Kind() {
	case reflect.Pointer:
		return s.of(t.Elem(), d)
	case reflect.Struct:
		return s.component(t, d)
	case reflect.Slice:
		return (&openapi3.Schema{Type: &openapi3.Types{"array"}, Items: s.of(t.Elem(), d)}).NewRef()
	case reflect.Map:
		return (&openapi3.Schema{Type: &openapi3.Types{"object"}, AdditionalProperties: openapi3.AdditionalProperties{Schema: s.of(t.Elem(), d)}}).NewRef()
	case reflect.String:
		return openapi3.NewStringSchema().WithEnum(enums[t]...).NewRef()
	case reflect.Bool:
		return openapi3.NewBoolSchema().NewRef()
	case reflect.Int, reflect.Int16, reflect.Int32, reflect.Int64, reflect.Uint16, reflect.Uint32:
		return openapi3.NewIntegerSchema().NewRef()
	case reflect.Float32, reflect.Float64:
		return openapi3.NewFloat64Schema().NewRef()
	default:
		s.problems = append(s.problems, fmt.Sprintf("%s has no schema; add it to ownSchemas", t))
		return anything().NewRef()
	}
}

func (s *schemas) component(t reflect.Type, d direction) *openapi3.SchemaRef {
	name, made := s.names[usage{t, d}]
	if !made {
		name = s.nameFor(t, d)
		// It is named before it is filled, since a target holds a target.
		s.names[usage{t, d}], s.components[name] = name, openapi3.NewObjectSchema().NewRef()
		s.fill(s.components[name].Value, t, d)
	}
	return openapi3.NewSchemaRef("#/components/schemas/"+name, s.components[name].Value)
}

func (s *schemas) fill(object *openapi3.Schema, t reflect.Type, d direction) {
	n := notes[t]
	if t.Implements(reflect.TypeFor[json.Marshaler]()) && !n.mayBeEmpty && !n.keepsFields {
		s.problems = append(s.problems, fmt.Sprintf("%s makes its own JSON; add it to ownSchemas", t))
	}
	object.Description = n.about
	fields := jsonFields(t)
	for _, f := range fields {
		if f.inline {
			object.AdditionalProperties.Schema = s.of(f.Elem(), d)
			continue
		}
		schema := s.of(f.Type, d)
		if shape, ok := n.shapes[f.name]; ok {
			schema = s.ofShape(shape, d)
		}
		nullable := f.Kind() == reflect.Pointer && !f.optional && (d == replying || !slices.Contains(n.needs, f.name))
		object.Properties[f.name] = annotated(schema, cmp.Or(n.fields[f.name], notes[f.owner].fields[f.name]), nullable)
		if d == replying && !f.optional && !n.mayBeEmpty || d == requesting && slices.Contains(n.needs, f.name) {
			object.Required = append(object.Required, f.name)
		}
	}
	for _, name := range slices.Concat(n.needs, slices.Collect(maps.Keys(n.fields)), slices.Collect(maps.Keys(n.shapes))) {
		if object.Properties[name] == nil {
			s.problems = append(s.problems, fmt.Sprintf("the notes on %s speak of %s, which it lacks", t, name))
		}
	}
}

// annotated wraps a reference, beside which OpenAPI 3.0 ignores everything.
func annotated(schema *openapi3.SchemaRef, about string, nullable bool) *openapi3.SchemaRef {
	if about == "" && !nullable {
		return schema
	}
	if schema.Ref != "" {
		schema = (&openapi3.Schema{Type: schema.Value.Type, AllOf: openapi3.SchemaRefs{schema}}).NewRef()
	}
	schema.Value.Description, schema.Value.Nullable = cmp.Or(about, schema.Value.Description), nullable || schema.Value.Nullable
	return schema
}

// nameFor is the Go name, after its package's where that says more: run.Run is Run, and run.Failure is RunFailure.
func (s *schemas) nameFor(t reflect.Type, d direction) string {
	name := plainName(t)
	if _, alsoOut := s.names[usage{t, replying}]; alsoOut && d == requesting {
		name += "Input"
	}
	if name == "" || s.components[name] != nil {
		s.problems = append(s.problems, fmt.Sprintf("%s needs a name of its own in notes, since %q is empty or taken", t, name))
		name += fmt.Sprint("Unnamed", len(s.components))
	}
	return name
}

func plainName(t reflect.Type) string {
	if strings.HasPrefix(t.Name(), "Page[") {
		return plainName(t.Field(0).Type.Elem()) + "Page"
	}
	owner := packageWords[path.Base(t.PkgPath())]
	if strings.Contains(t.Name(), owner) {
		owner = ""
	}
	return cmp.Or(notes[t].name, owner+t.Name())
}
