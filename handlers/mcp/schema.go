package mcp

import (
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// ownSchemas are for types whose JSON is not their Go shape, or whose whole shape would only cost a model tokens.
var ownSchemas = map[reflect.Type]*jsonschema.Schema{
	reflect.TypeFor[run.Output]():        {AnyOf: []*jsonschema.Schema{{Type: "string"}, {Type: "array", Items: &jsonschema.Schema{Type: "string"}}, {Type: "array", Items: &jsonschema.Schema{Type: "object"}}}},
	reflect.TypeFor[run.Fallback]():      {Type: "string", Enum: []any{run.FallbackAgent, run.FallbackCoach, run.FallbackNone}},
	reflect.TypeFor[skill.State]():       {Type: "string", Enum: []any{skill.Trusted, skill.Probation, skill.Quarantine}},
	reflect.TypeFor[skill.InputValue]():  {AnyOf: []*jsonschema.Schema{{Type: "string"}, {Type: "number"}, {Type: "boolean"}}},
	reflect.TypeFor[[]byte]():            {Type: "string"},
	reflect.TypeFor[skill.Step]():        {Type: "object"},
	reflect.TypeFor[correction.Params](): {Type: "object"},
	reflect.TypeFor[correction.Target](): {Type: "object", Properties: map[string]*jsonschema.Schema{
		"role": {Type: "string"}, "name": {Type: "string"}, "css": {Type: "string"},
	}},
}

func schemaOf[T any]() *jsonschema.Schema {
	schema, err := jsonschema.For[T](&jsonschema.ForOptions{TypeSchemas: ownSchemas})
	if err != nil {
		panic(err) // the tools' types are fixed, so every test would meet this
	}
	withoutNull(schema)
	return schema
}

// withoutNull gives each value one type, since some models' APIs refuse a list of them. Tools leave out what would be null.
func withoutNull(schema *jsonschema.Schema) {
	if schema == nil {
		return
	}
	if types := slices.DeleteFunc(slices.Clone(schema.Types), func(name string) bool { return name == "null" }); len(types) == 1 {
		schema.Type, schema.Types = types[0], nil
	}
	withoutNull(schema.Items)
	for _, property := range schema.Properties {
		withoutNull(property)
	}
}
