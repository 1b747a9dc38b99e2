package openapi

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
)

// field is a struct's field as JSON has it.
type field struct {
	reflect.Type
	name string
	// owner declares it, and may be embedded in the struct that was asked about.
	owner reflect.Type
	// optional is set if it is left out when empty, and inline for a map that holds the object's other members.
	optional, inline bool
}

// jsonFields lists a struct's fields with those of the structs that it embeds. Its own hide theirs.
func jsonFields(t reflect.Type) []field {
	var own, promoted []field
	for declared := range t.Fields() {
		name, options, _ := strings.Cut(declared.Tag.Get("json"), ",")
		switch {
		case name == "-":
		case declared.Anonymous && name == "":
			promoted = append(promoted, jsonFields(declared.Type)...)
		case declared.IsExported():
			own = append(own, field{declared.Type, cmp.Or(name, declared.Name), t, strings.Contains(options, "omit"), options == "inline"})
		}
	}
	promoted = slices.DeleteFunc(promoted, func(p field) bool { return slices.ContainsFunc(own, func(f field) bool { return f.name == p.name }) })
	return append(promoted, own...)
}
