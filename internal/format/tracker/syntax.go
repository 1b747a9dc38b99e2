package tracker

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"rote/internal/format/filein"
	"rote/internal/platform/fault"
)

// MaxDepth bounds the nesting of a file's JSON.
const MaxDepth = 100

// jsonValues checks that a file is JSON values one after another, as one document or JSON Lines is, and returns them.
func jsonValues(data []byte) ([]string, error) {
	data, _, err := filein.Decode(data, "")
	if err != nil {
		return nil, err
	}
	data = standardise(data)
	decoder := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	var values []string
	for start := int64(0); ; {
		_, err := decoder.ReadToken()
		switch {
		case errors.Is(err, io.EOF) && len(values) == 0:
			return nil, fault.New(fault.KindInvalid, "the file is empty")
		case errors.Is(err, io.EOF):
			return values, nil
		case err != nil:
			return nil, brokenJSON(data, int(decoder.InputOffset()), err)
		case decoder.StackDepth() > MaxDepth:
			return nil, fault.New(fault.KindTooLarge, "the JSON is nested more than %d levels deep at %s", MaxDepth, position(data, int(decoder.InputOffset())))
		case len(values) == MaxEvents:
			return nil, errTooManyEvents
		case decoder.StackDepth() == 0:
			values = append(values, string(bytes.TrimSpace(data[start:decoder.InputOffset()])))
			start = decoder.InputOffset()
		}
	}
}

var (
	notANumber = regexp.MustCompile(`^(?:-?NaN|-?Infinity)\b`)
	shellValue = regexp.MustCompile(`^(?:ObjectId|ISODate)\(("[^"\\]*")\)|^(?:Number(?:Long|Int|Decimal)|Long)\("?([\d.eE+-]+)"?\)`)
)

// standardise rewrites what Python and the Mongo shell write outside strings and JSON lacks. It keeps every line in its place.
func standardise(data []byte) []byte {
	var out []byte
	done := 0
	replace := func(at, length int, with []byte) int {
		out = append(append(out, data[done:at]...), with...)
		done = at + length
		return done - 1
	}
	for at := 0; at < len(data); at++ {
		switch data[at] {
		case '"':
			for at++; at < len(data) && data[at] != '"'; at++ {
				if data[at] == '\\' {
					at++
				}
			}
		case 'N', 'I', 'O', 'L', '-':
			ahead := data[at:min(at+80, len(data))]
			if found := notANumber.Find(ahead); found != nil {
				at = replace(at, len(found), []byte("null"))
			} else if parts := shellValue.FindSubmatch(ahead); parts != nil {
				at = replace(at, len(parts[0]), bytes.Join(parts[1:], nil))
			}
		case 0xEF:
			// Files that were joined keep their byte order marks.
			if bytes.HasPrefix(data[at:], []byte("\uFEFF")) {
				at = replace(at, 3, nil)
			}
		case 0x1A:
			at = replace(at, 1, nil)
		}
	}
	if done == 0 {
		return data
	}
	return append(out, data[done:]...)
}

// brokenJSON does not repeat the decoder's message, which quotes the input.
func brokenJSON(data []byte, offset int, err error) error {
	if syntactic, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset = min(int(syntactic.ByteOffset), len(data))
	}
	cause := "this character is not expected"
	switch rest := data[offset:]; {
	case errors.Is(err, io.ErrUnexpectedEOF):
		cause = "it ends too early, so the file may have been cut short"
	case bytes.HasPrefix(rest, []byte("```")):
		cause = "a Markdown code fence is not JSON; remove it"
	case bytes.HasPrefix(rest, []byte("//")), bytes.HasPrefix(rest, []byte("/*")), bytes.HasPrefix(rest, []byte("#")):
		cause = "JSON has no comments"
	case len(bytes.TrimSpace(data[:offset])) == 0:
		return fault.New(fault.KindInvalid, "the file is not JSON; a tracker comes as JSON or JSON Lines")
	case bytes.HasPrefix(rest, []byte("'")):
		cause = "JSON takes only double quotes; in Python, write the tracker with json.dump"
	case bytes.HasPrefix(rest, []byte(",")):
		cause = "this comma has no item after it, or the items are in no list"
	case bytes.HasPrefix(rest, []byte("\n")), bytes.HasPrefix(rest, []byte("\r")):
		cause = "the line ends inside a text, so it may have been cut short"
	}
	return fault.New(fault.KindInvalid, "the JSON is broken at %s: %s", position(data, offset), cause)
}

func position(data []byte, offset int) string {
	before := data[:offset]
	return fmt.Sprintf("line %d, column %d", bytes.Count(before, []byte("\n"))+1, utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])+1)
}
