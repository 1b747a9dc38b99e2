package jsonin

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

const (
	whitespace = " \t\r\n"
	notUTF8    = "the text is not UTF-8; save or send it as UTF-8"
)

// checkSyntax makes sure that data is exactly one value of bounded depth.
func checkSyntax(data []byte, options jsontext.Options) error {
	if len(bytes.TrimSpace(data)) == 0 {
		return malformed("the JSON is empty")
	}
	if !utf8.Valid(data) {
		return broken(data, validPrefix(data), notUTF8)
	}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(data), options)
	for started := false; !started || decoder.StackDepth() > 0; started = true {
		if _, err := decoder.ReadToken(); err != nil {
			offset := int(decoder.InputOffset())
			if syntactic, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
				offset = min(int(syntactic.ByteOffset), len(data))
			}
			return broken(data, offset, cause(err, data[offset:]))
		}
		if decoder.StackDepth() > MaxDepth {
			return broken(data, int(decoder.InputOffset())-1, fmt.Sprintf("it is nested more than %d levels deep", MaxDepth))
		}
	}
	if rest := bytes.TrimLeft(data[decoder.InputOffset():], whitespace); len(rest) > 0 {
		return broken(data, len(data)-len(rest), "more follows the end of the value; several values belong in one list")
	}
	return nil
}

func broken(data []byte, offset int, cause string) error {
	return malformed("the JSON is broken at %s: %s", position(data, offset), cause)
}

// cause names the usual slips. The decoder's own message is not used, because it quotes the input.
func cause(err error, rest []byte) string {
	next, _ := utf8.DecodeRune(rest)
	afterComma := bytes.TrimLeft(bytes.TrimPrefix(rest, []byte(",")), whitespace)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return "it ends too early; a quote or bracket is not closed"
	case errors.Is(err, jsontext.ErrDuplicateName):
		return "this field is given twice"
	case next == ',' && len(afterComma) > 0 && (afterComma[0] == ']' || afterComma[0] == '}'):
		return "a comma follows the last item"
	case next == '/' || next == '#':
		return "JSON has no comments"
	case strings.ContainsRune("'‘’“”„", next):
		return "JSON takes only straight double quotes"
	case next == 0:
		return notUTF8
	case next == '`':
		return "a Markdown code fence is not JSON; remove it"
	case bytes.HasPrefix(rest, []byte("NaN")), bytes.HasPrefix(rest, []byte("Infinity")):
		return "JSON has no NaN or Infinity"
	case next == '\\':
		return `a backslash begins no valid escape; write \\ for a backslash`
	case next == '\n' || next == '\r' || next == '\t':
		return `a quote is not closed, or a line break or tab in it is not written as \n or \t`
	case next == '\u00A0':
		return "a non-breaking space stands where only a plain space may"
	case next == '"' || next == '{' || next == '[':
		return "a comma or colon is missing before this"
	}
	return "this character is not expected; texts and field names need double quotes"
}

func validPrefix(data []byte) int {
	offset := 0
	for offset < len(data) {
		r, size := utf8.DecodeRune(data[offset:])
		if r == utf8.RuneError && size == 1 {
			break
		}
		offset += size
	}
	return offset
}

func position(data []byte, offset int) string {
	line, column := locate(data, offset)
	return fmt.Sprintf("line %d, column %d", line, column)
}

func locate(data []byte, offset int) (line, column int) {
	before := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data[:min(offset, len(data))]))
	return strings.Count(before, "\n") + 1, utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:]) + 1
}
