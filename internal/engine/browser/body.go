package browser

import (
	"bytes"
	"encoding/json"
	"io"
	"mime"
	"mime/multipart"
	"net/url"
	"strings"
)

const (
	maxBodyFields = 1000
	maxJSONDepth  = 4
)

// bodyFields lists the fields of a form, multipart or JSON body, each with its first value. Nested JSON names are joined by dots.
func bodyFields(request wireRequest) map[string]string {
	var body []byte
	for _, entry := range request.Body {
		body = append(body, entry.Bytes...)
	}
	var mediaType string
	var parameters map[string]string
	for name, value := range request.Headers {
		if strings.EqualFold(name, "Content-Type") {
			mediaType, parameters, _ = mime.ParseMediaType(value) // an unreadable type is an unknown one
		}
	}
	fields := fieldSet{}
	switch {
	case mediaType == "multipart/form-data":
		parts := multipart.NewReader(bytes.NewReader(body), parameters["boundary"])
		for part, err := parts.NextPart(); err == nil; part, err = parts.NextPart() {
			value := []byte(part.FileName())
			if len(value) == 0 {
				value, _ = io.ReadAll(part) // Chromium leaves files out, which may cut the last part short
			}
			fields.add(part.FormName(), string(value))
		}
	case json.Valid(body):
		fields.addJSON("", body, 0)
	case mediaType == "application/x-www-form-urlencoded":
		values, _ := url.ParseQuery(string(body)) // keeps the pairs that it can read
		for name, all := range values {
			fields.add(name, all[0])
		}
	}
	return fields
}

type fieldSet map[string]string

func (f fieldSet) add(name, value string) {
	if _, known := f[name]; !known && name != "" && len(f) < maxBodyFields {
		f[name] = value
	}
}

func (f fieldSet) addJSON(name string, value json.RawMessage, depth int) {
	var object map[string]json.RawMessage
	var list []json.RawMessage
	var text string
	switch {
	case depth < maxJSONDepth && json.Unmarshal(value, &object) == nil && len(object) > 0:
		for key, inner := range object {
			f.addJSON(strings.TrimPrefix(name+"."+key, "."), inner, depth+1)
		}
	case name == "" && json.Unmarshal(value, &list) == nil && len(list) > 0 && depth == 0:
		f.addJSON("", list[0], depth+1) // a batch of calls
	case json.Unmarshal(value, &text) == nil:
		f.add(name, text)
	default:
		f.add(name, string(value))
	}
}
