package jsonin

import (
	"bytes"
	"errors"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rote/internal/platform/fault"
)

// Document is a JSON file in UTF-8 that a person may have edited. Its field names match in any letter case.
type Document []byte

var inAnyCase = json.JoinOptions(json.MatchCaseInsensitiveNames(true), jsontext.AllowInvalidUTF8(true))

// Decode ignores the fields that into lacks.
func (d Document) Decode(into any) error { return decode(d, into, inAnyCase) }

// DecodeAll refuses them.
func (d Document) DecodeAll(into any) error {
	return decode(d, into, json.JoinOptions(inAnyCase, json.RejectUnknownMembers(true)))
}

// Locate adds to a fault the line of its field, or else of the nearest value around that field.
func (d Document) Locate(err error) error {
	found, ok := errors.AsType[*fault.Error](err)
	if !ok || found.Field == "" {
		return err
	}
	want := "/" + strings.NewReplacer("[", "/", "]", "", ".", "/").Replace(strings.ToLower(found.Field)) + "/"
	decoder := jsontext.NewDecoder(bytes.NewBuffer(d), jsontext.AllowInvalidUTF8(true))
	nearest, offset := "", 0
	for _, err := decoder.ReadToken(); err == nil && nearest != want; _, err = decoder.ReadToken() {
		at := strings.ToLower(string(decoder.StackPointer())) + "/"
		if len(at) > len(nearest) && strings.HasPrefix(want, at) {
			nearest, offset = at, int(decoder.InputOffset())
		}
	}
	line, _ := locate(d, offset)
	return withLine(err, line)
}
