// Package payload reads the body of a request or an answer, a socket's message or an address's query as ordered pairs of name and value.
//
// JSON is named by its path: a.b for a member of an object, and a[] for every member of an array. XML is named a.b for an element
// and a.@b for an attribute. Any other content is one pair, which is named body.
package payload

import (
	"bytes"
	"mime"
	"regexp"
	"slices"
	"strings"

	"rote/internal/model/skill"
)

// The limits of one reading. What lies past one is left out, and the reading is marked as Unread.
const (
	MaxPairs = 10_000
	// MaxDepth counts the levels of JSON or XML, with those of the JSON texts inside them.
	MaxDepth = 64
	// MaxBytes bounds a text, and all the names and values that are read from it. Files do not count.
	MaxBytes = 16 << 20
)

const (
	// BodyName names the one pair of a content that has no fields.
	BodyName = "body"
	// PrefixName names what a socket's message has before its JSON.
	PrefixName = "prefix"
)

// Reading is what a content holds. All its texts are UTF-8, with \n for their line ends.
type Reading struct {
	Pairs []skill.Pair
	// Unread is set if the pairs are not the whole content, because it is past a limit or breaks off.
	Unread bool
}

// Text returns the content, and true, if it is a text without fields.
func (r Reading) Text() (string, bool) {
	if len(r.Pairs) != 1 || r.Pairs[0].Name != BodyName || r.Pairs[0].File {
		return "", false
	}
	return r.Pairs[0].Value, true
}

// Read reads a body. contentType is its header, and may be empty. JSON is known by its bytes, since scripts send it under any type.
func Read(contentType string, body []byte) Reading {
	mediaType, parameters, _ := mime.ParseMediaType(contentType) // an unreadable type is an unknown one
	r := &reader{charset: parameters["charset"]}
	switch {
	case len(body) == 0:
	case strings.HasPrefix(mediaType, "multipart/"):
		r.multipart(body, parameters["boundary"])
	case mediaType != formType && isBinary(mediaType, body):
		r.add(skill.Pair{Name: BodyName, File: true})
	case len(body) > MaxBytes:
		r.Unread = true
	default:
		r.text(mediaType, string(body))
	}
	return r.Reading
}

// Query reads the query of an address.
func Query(address string) Reading {
	address, _, _ = strings.Cut(address, "#")
	_, query, _ := strings.Cut(address, "?")
	r := &reader{}
	r.form(query)
	return r.Reading
}

// messagePrefix is the kind, channel or number that some protocols put before a message's JSON, as in 42["add"].
var messagePrefix = regexp.MustCompile(`^([^\s\[{"]{1,64})[\[{]`)

// Message reads a text that was sent over a WebSocket.
func Message(text string) Reading {
	if len(text) > MaxBytes {
		return Reading{Unread: true}
	}
	r := &reader{}
	text = r.decoded(text)
	prefix := ""
	if match := messagePrefix.FindStringSubmatch(text); match != nil {
		prefix = match[1]
	}
	values := jsonValues(text[len(prefix):])
	switch {
	case text == "":
	case values == nil:
		r.add(skill.Pair{Name: BodyName, Value: text})
	case prefix == "":
		r.jsonDocument(values)
	default:
		r.add(skill.Pair{Name: PrefixName, Value: prefix})
		r.jsonDocument(values)
	}
	return r.Reading
}

// text reads a body that is neither multipart nor binary.
func (r *reader) text(mediaType, raw string) {
	text := strings.TrimPrefix(r.decoded(raw), "\uFEFF")
	values := jsonValues(text)
	switch {
	case values != nil:
		r.jsonDocument(values)
	case mediaType == formType:
		r.form(raw)
	case strings.HasSuffix(mediaType, "json") && isJSONString(text):
		r.jsonString(text)
	case isXML(mediaType, text):
		r.xml(text)
	default:
		r.add(skill.Pair{Name: BodyName, Value: text})
	}
}

var fileTypes = []string{"image/", "audio/", "video/", "font/", "application/pdf", "application/zip"}

func isBinary(mediaType string, body []byte) bool {
	if slices.ContainsFunc(fileTypes, func(prefix string) bool { return strings.HasPrefix(mediaType, prefix) }) {
		return true
	}
	if mediaType == "application/octet-stream" {
		return len(body) > MaxBytes || jsonValues(string(body)) == nil
	}
	return bytes.ContainsFunc(body, func(c rune) bool { return c < ' ' && !strings.ContainsRune("\t\n\v\f\r\x1b"+recordSeparator, c) })
}
