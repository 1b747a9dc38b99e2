package mcp

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"rote/internal/model/skill"
)

func inputSchema(in skill.Input) *jsonschema.Schema {
	schema := typeSchema(in)
	// Some clients show a model no title.
	notes := []string{in.Label}
	if in.Description != "" {
		notes = []string{strings.TrimSuffix(in.Description, ".")}
	}
	if in.Type == skill.CodeInput && in.Shape != "" {
		notes = append(notes, "It has the shape "+in.Shape+", where 9 stands for digits and a for letters")
	}
	if example, ok := asValueOf(schema, in, in.Example); ok {
		schema.Examples = []any{example}
	} else if in.Example != "" {
		notes = append(notes, "Example: "+in.Example)
	}
	if fallback, ok := asValueOf(schema, in, in.Default); ok {
		schema.Default = fallback
	} else if in.Default != "" {
		notes = append(notes, "Default: "+in.Default)
	}
	schema.Title, schema.Description = in.Label, strings.Join(notes, ". ")
	return schema
}

func typeSchema(in skill.Input) *jsonschema.Schema {
	switch in.Type {
	case skill.NumberInput:
		return &jsonschema.Schema{Type: "number"}
	case skill.BooleanInput:
		return &jsonschema.Schema{Type: "boolean"}
	case skill.DateInput:
		return &jsonschema.Schema{Type: "string", Format: "date"}
	case skill.EmailInput:
		return &jsonschema.Schema{Type: "string", Format: "email"}
	case skill.FileInput:
		return schemaOf[fileArgument]()
	case skill.ChoiceInput:
		schema := &jsonschema.Schema{Type: "string"}
		for _, option := range in.Options {
			schema.Enum = append(schema.Enum, option)
		}
		return schema
	}
	return &jsonschema.Schema{Type: "string"}
}

// asValueOf returns a builder's text as JSON, if the schema takes it. It takes no 1,200 as a number, though Rote does.
func asValueOf(schema *jsonschema.Schema, in skill.Input, text string) (json.RawMessage, bool) {
	value := in.JSON(text)
	isText := value[0] == '"'
	switch {
	case text == "", in.Type == skill.FileInput:
		return nil, false
	case schema.Enum != nil:
		return value, slices.Contains(in.Options, text)
	}
	return value, isText == (schema.Type == "string")
}
