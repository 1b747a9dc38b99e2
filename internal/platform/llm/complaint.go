package llm

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// complaint is what a server says about a failure, in any of the shapes that servers use:
// {"error": {…}}, {"error": "…"}, {"message": "…"}, {"detail": […]}, or a list of one of these.
type complaint struct {
	message string
	// codes joins the words meant for programs: code, type and the parameter at fault.
	codes string
	// status is a numeric code, which stands in for the HTTP status once a stream has begun.
	status int
}

// maxComplaintDepth is more than any real shape needs. Each level decodes its text again.
const maxComplaintDepth = 6

func parseComplaint(body []byte) complaint {
	var c complaint
	if json.Valid(body) {
		c.read(body, 0)
	} else if text := bytes.TrimSpace(body); len(text) > 0 && !bytes.ContainsAny(text[:1], "<{[") {
		// Plain text is worth quoting. A web page or broken JSON is not.
		c.message = string(text)
	}
	return c
}

func (c *complaint) read(raw json.RawMessage, depth int) {
	if len(raw) == 0 || depth > maxComplaintDepth {
		return
	}
	var (
		text   string
		list   []json.RawMessage
		object struct{ Error, Message, Detail, Loc, Msg, Code, Type, Param json.RawMessage }
	)
	switch {
	case json.Unmarshal(raw, &text) == nil:
		c.message = strings.TrimSpace(c.message + " " + text)
	case json.Unmarshal(raw, &list) == nil:
		for _, item := range list[:min(len(list), 8)] {
			c.read(item, depth+1)
		}
	case json.Unmarshal(raw, &object) == nil:
		c.codes += string(object.Code) + string(object.Type) + string(object.Param)
		if status, err := strconv.Atoi(strings.Trim(string(object.Code), `"`)); err == nil && status >= 400 && status < 600 {
			c.status = status
		}
		for _, part := range []json.RawMessage{object.Error, object.Message, object.Detail, object.Loc, object.Msg} {
			c.read(part, depth+1)
		}
	}
}

// mentions reports whether the message or a code holds any of the lower-case phrases.
func (c complaint) mentions(phrases ...string) bool {
	text := strings.ToLower(c.message + " " + c.codes)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}
