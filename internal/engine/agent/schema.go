package agent

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"rote/internal/model/skill"
	"rote/internal/platform/llm"
)

// otherTools has the tools that are not steps.
//
//go:embed tools.json
var otherTools []byte

// tools lists what the model is offered: a tool for each action, and then the others.
var tools = sync.OnceValue(func() (all []llm.Tool) {
	for _, spec := range skill.Actions() {
		all = append(all, llm.Tool{Name: string(spec.Action), Description: spec.Description, Parameters: schemaOf(spec)})
	}
	var others []llm.Tool
	if err := json.Unmarshal(otherTools, &others); err != nil {
		panic(err) // the file is embedded, and a test reads it
	}
	return append(all, others...)
})

var paramTypes = map[string]string{"checked": "boolean", "all": "boolean", "links": "boolean", "optional": "boolean", "amount": "integer", "count": "integer"}

// schemaOf keeps the properties in the table's order, which is the order that a model fills them in.
func schemaOf(spec skill.ActionSpec) json.RawMessage {
	params := spec.Params
	switch {
	case spec.Action.Has(skill.NeedsTarget):
		params = slices.Concat([]skill.Param{{Name: "ref"}}, params)
	case spec.Action.Has(skill.MayHaveTarget):
		params = slices.Concat(params, []skill.Param{{Name: "ref", Optional: true}})
	}
	if spec.Action.Has(skill.Drops) {
		params = slices.Insert(params, 1, skill.Param{Name: "to", Description: "The ref of where to drop it."})
	}
	if spec.Action.Has(skill.NeedsTarget) {
		params = append(params, skill.Param{Name: "optional", Optional: true})
	}
	var required, properties []string
	for _, param := range params {
		property, _ := json.Marshal(schema{Type: cmp.Or(paramTypes[param.Name], "string"), Enum: param.Choices, Description: param.Description})
		properties = append(properties, fmt.Sprintf("%q:%s", param.Name, property))
		if !param.Optional {
			required = append(required, param.Name)
		}
	}
	encoded, _ := json.Marshal(schema{Type: "object", Required: required, Properties: json.RawMessage("{" + strings.Join(properties, ",") + "}")})
	return encoded
}

// schema is the part of JSON Schema that the tools use. It always encodes.
type schema struct {
	Type        string          `json:"type"`
	Enum        []string        `json:"enum,omitempty"`
	Description string          `json:"description,omitempty"`
	Required    []string        `json:"required,omitempty"`
	Properties  json.RawMessage `json:"properties,omitempty"`
}
