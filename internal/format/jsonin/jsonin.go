// Package jsonin reads JSON that people and programs send to Rote. Its errors are faults that name the field or the
// line and the cause, and never repeat a value, which may be a secret. It does no I/O.
package jsonin

import (
	"bytes"
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"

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
	data = toUTF8(data)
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

// toUTF8 undoes what editors and shells on Windows do to a file. JSON begins with an ASCII character, so a zero
// among the first two bytes shows UTF-16 that has no byte order mark.
func toUTF8(data []byte) []byte {
	const mark = "\uFEFF"
	if len(data) >= 2 && (data[0] == 0 || data[1] == 0 || data[0] >= 0xFE) {
		order := unicode.LittleEndian
		if data[0] == 0 {
			order = unicode.BigEndian
		}
		if decoded, err := unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	return bytes.TrimLeft(data, mark)
}

func malformed(format string, args ...any) error {
	return fault.New(fault.KindMalformed, format, args...)
}
