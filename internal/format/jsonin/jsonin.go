// Package jsonin reads JSON that people and programs send to Rote. Its errors are faults that name the field or the
// line and the cause, and never repeat a value, which may be a secret. It does no I/O.
package jsonin

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"rote/internal/platform/fault"
)

// MaxDepth bounds the nesting of lists and objects.
const MaxDepth = 64

var (
	errNUL       = errors.New("holds a NUL character")
	unmarshalers = json.JoinUnmarshalers(json.UnmarshalFromFunc(refuseNUL), json.UnmarshalFromFunc(wholeNumber))
)

// Strict decodes one value and refuses unknown and repeated fields.
func Strict(data []byte, into any) error {
	return decode(data, into, json.RejectUnknownMembers(true))
}

// Lenient decodes one value that another program wrote for its own use, and ignores the fields that into lacks.
// Half a surrogate pair, as left where a text was cut short, becomes U+FFFD.
func Lenient(data []byte, into any) error {
	return decode(data, into, jsontext.AllowInvalidUTF8(true))
}

func decode(data []byte, into any, options json.Options) error {
	data = withoutMark(data)
	if err := checkSyntax(data, options); err != nil {
		return err
	}
	err := json.Unmarshal(data, into, options, json.WithUnmarshalers(unmarshalers))
	if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
		return wrongValue(data, semantic)
	}
	return err
}

// refuseNUL keeps out the one character that Postgres cannot store.
func refuseNUL(decoder *jsontext.Decoder, into *string) error {
	if decoder.PeekKind() != '"' {
		return json.SkipFunc
	}
	token, err := decoder.ReadToken()
	if err != nil {
		return err
	}
	if *into = token.String(); strings.ContainsRune(*into, 0) {
		return errNUL
	}
	return nil
}

// wholeNumber also takes 600.0, as languages with one type of number write it.
func wholeNumber(decoder *jsontext.Decoder, into *int) error {
	if decoder.PeekKind() != '0' {
		return json.SkipFunc
	}
	token, err := decoder.ReadToken()
	if err != nil {
		return err
	}
	number := token.Float()
	if number != math.Trunc(number) || math.Abs(number) > math.MaxInt32 {
		return strconv.ErrRange
	}
	*into = int(number)
	return nil
}

// withoutMark decodes data by its byte order mark, if it has one. Bytes that are not UTF-8 are left for checkSyntax to refuse.
func withoutMark(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // these decoders do not fail
	return text
}

func malformed(format string, args ...any) error {
	return fault.New(fault.KindMalformed, format, args...)
}
