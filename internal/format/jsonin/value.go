package jsonin

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rote/internal/platform/fault"
)

// wrongValue explains well-formed JSON that does not fit its destination.
func wrongValue(data []byte, err *json.SemanticError) error {
	message := "must be " + typeWords(err.GoType)
	switch {
	case errors.Is(err, json.ErrUnknownName):
		message = "is not a known field"
	case errors.Is(err, errNUL):
		message = errNUL.Error()
	}
	field := fieldName(err.JSONPointer)
	if field == "" {
		return fault.Invalid("", "the JSON %s", message)
	}
	line, _ := locate(data, int(err.ByteOffset))
	return withLine(fault.Invalid(field, "%s", message), line)
}

// fieldName turns /steps/2/target into steps[2].target.
func fieldName(pointer jsontext.Pointer) string {
	var name strings.Builder
	for token := range pointer.Tokens() {
		if index, err := strconv.Atoi(token); err == nil {
			fmt.Fprintf(&name, "[%d]", index)
		} else {
			fmt.Fprintf(&name, ".%.64s", token)
		}
	}
	return strings.TrimPrefix(name.String(), ".")
}

func typeWords(t reflect.Type) string {
	if t == nil {
		return "of another type"
	}
	switch t.Kind() {
	case reflect.Pointer:
		return typeWords(t.Elem())
	case reflect.String:
		return "a string, in double quotes"
	case reflect.Bool:
		return "true or false"
	case reflect.Int:
		return "a whole number of up to 9 digits"
	case reflect.Float64:
		return "a number"
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 {
			return "a string in base64"
		}
		return "a list"
	default:
		return "an object"
	}
}

// underList names the list that a fault's field, such as [2].target, belongs to.
func underList(name string, err error) error {
	found, ok := errors.AsType[*fault.Error](err)
	if !ok || found.Field == "" {
		return err
	}
	return fault.Invalid(name+found.Field, "%s", found.Message)
}

// withLine adds a line number where it helps, which is not for JSON on one line.
func withLine(err error, line int) error {
	found, ok := errors.AsType[*fault.Error](err)
	if !ok || line == 1 {
		return err
	}
	return fault.Invalid(found.Field, "%s (line %d)", found.Message, line)
}
