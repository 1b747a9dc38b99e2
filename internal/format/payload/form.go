package payload

import (
	"bytes"
	"encoding/hex"
	"io"
	"mime"
	"mime/multipart"
	"strings"

	"rote/internal/model/skill"
)

const formType = "application/x-www-form-urlencoded"

func (r *reader) form(text string) {
	for field := range strings.SplitSeq(text, "&") {
		if r.full {
			return
		}
		if field != "" {
			name, value, _ := strings.Cut(field, "=")
			r.value(r.decoded(unescaped(name)), r.decoded(unescaped(value)), 0)
		}
	}
}

// unescaped undoes a form's escapes. A percent sign that starts none stands for itself, where net/url would refuse the whole value.
func unescaped(text string) string {
	var plain strings.Builder
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '+' {
			c = ' '
		}
		if c == '%' && i+2 < len(text) {
			if code, err := hex.DecodeString(text[i+1 : i+3]); err == nil {
				c, i = code[0], i+2
			}
		}
		plain.WriteByte(c)
	}
	return plain.String()
}

func (r *reader) multipart(body []byte, boundary string) {
	parts := multipart.NewReader(bytes.NewReader(body), boundary)
	for !r.full {
		part, err := parts.NextRawPart()
		if err != nil {
			// A body that breaks off may also end in a bare EOF.
			closed := bytes.HasSuffix(bytes.TrimSpace(body), []byte("--"+boundary+"--"))
			r.Unread = r.Unread || err != io.EOF || !closed //nolint:errorlint // a wrapped EOF is a failure
			return
		}
		r.part(part)
	}
}

// nameEscapes undoes what a browser does to the names in a part's header.
var nameEscapes = strings.NewReplacer("%22", `"`, "%0D", "\r", "%0A", "\n")

func (r *reader) part(part *multipart.Part) {
	_, parameters, err := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
	if err != nil {
		r.Unread = true
		return
	}
	name := r.decoded(nameEscapes.Replace(parameters["name"]))
	fileName, isFile := parameters["filename"]
	// A script gives a field a type by wrapping it in a Blob, which the browser sends as a file of this name.
	typedField := fileName == "blob" && strings.Contains(part.Header.Get("Content-Type"), "json")
	if isFile && !typedField {
		r.add(skill.Pair{Name: name, Value: r.decoded(nameEscapes.Replace(fileName)), File: true})
		return
	}
	text, err := io.ReadAll(io.LimitReader(part, MaxBytes+1))
	if err != nil || len(text) > MaxBytes || typedField && len(text) == 0 {
		r.Unread = true
		return
	}
	r.value(name, r.decoded(string(text)), 0)
}
