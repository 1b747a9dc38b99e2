package openapi

import "github.com/getkin/kin-openapi/openapi3"

func query(name, about string, schema *openapi3.Schema) *openapi3.Parameter {
	return openapi3.NewQueryParameter(name).WithDescription(about).WithSchema(schema)
}

func text(name, about string) *openapi3.Parameter {
	return query(name, about, openapi3.NewStringSchema())
}

func needed(name, about string) *openapi3.Parameter { return text(name, about).WithRequired(true) }

func flag(name, about string) *openapi3.Parameter {
	return query(name, about, openapi3.NewBoolSchema())
}

func whole(name, about string, fallback, least, most int) *openapi3.Parameter {
	return query(name, about, openapi3.NewIntegerSchema().WithDefault(float64(fallback)).WithMin(float64(least)).WithMax(float64(most)))
}

func place(name, about string) *openapi3.Parameter {
	return query(name, about, openapi3.NewIntegerSchema().WithMin(0))
}

// choice is a parameter whose values are those that enums has for T.
func choice[T ~string](name, about string) *openapi3.Parameter {
	return query(name, about, enumOf[T]())
}

func header(name, about string) *openapi3.Parameter {
	return openapi3.NewHeaderParameter(name).WithDescription(about).WithSchema(openapi3.NewStringSchema())
}

func wait(what string) *openapi3.Parameter {
	return query("wait", "Seconds to wait for "+what+". More than 600 is cut to that.", openapi3.NewFloat64Schema().WithMin(0))
}

var (
	onHost      = text("host", "Only those of this host.")
	ofAssistant = text("assistant", "The assistant's name. The default is the one named default, and a first upload makes it.")
	fileName    = text("name", "The file's name.")
	preview     = flag("preview", "Only say what would happen.")
)
