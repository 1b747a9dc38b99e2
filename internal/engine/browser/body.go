package browser

import (
	"strings"

	"rote/internal/format/payload"
	"rote/internal/model/skill"
)

type wireRequest struct {
	URL     string            `json:"url"`
	Method  string            `json:"method"`
	Headers map[string]string `json:"headers"`
	HasBody bool              `json:"hasPostData"`
	Body    []struct {
		Bytes []byte `json:"bytes"`
	} `json:"postDataEntries"`
}

func (w wireRequest) header(name string) string {
	for key, value := range w.Headers {
		if strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}

// read returns the request with its body's fields. charset is that of the document that sends it, and may be empty.
func (w wireRequest) read(charset string) skill.Request {
	var body []byte
	withheld := w.HasBody && len(w.Body) == 0
	for _, entry := range w.Body {
		body = append(body, entry.Bytes...)
		withheld = withheld || entry.Bytes == nil
	}
	contentType := w.header("Content-Type")
	if charset != "" && contentType != "" && !strings.Contains(contentType, "charset=") {
		contentType += "; charset=" + charset
	}
	reading := payload.Read(contentType, body)
	// What Chromium leaves out of a multipart form is its files, whose content is not wanted.
	onlyFilesWithheld := len(body) > 0 && strings.HasPrefix(contentType, "multipart/")
	return skill.Request{
		Method: w.Method, URL: w.URL, Body: reading.Pairs,
		Unread: reading.Unread || withheld && !onlyFilesWithheld,
	}
}
