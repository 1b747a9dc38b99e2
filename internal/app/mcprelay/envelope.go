package mcprelay

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"unicode"
)

// envelope is one line of the client's: a message, or a batch of them.
type envelope struct {
	text     []byte
	messages []message
	isBatch  bool
}

// message has the little that the relay needs to know of one.
type message struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
	Result json.RawMessage `json:"result"`
	Error  json.RawMessage `json:"error"`
}

type params struct {
	Name      string          `json:"name"`
	URI       string          `json:"uri"`
	RequestID json.RawMessage `json:"requestId"`
	Meta      struct {
		Version string `json:"io.modelcontextprotocol/protocolVersion"`
	} `json:"_meta"`
}

// parse returns the answer to a line that is no message.
func parse(text []byte) (_ envelope, refusal json.RawMessage) {
	if !json.Valid(text) {
		return envelope{}, failure(nil, codeParseError, errors.New("the line is not JSON; send one JSON-RPC message a line"))
	}
	e := envelope{text: text, isBatch: text[0] == '['}
	list := text
	if !e.isBatch {
		list = slices.Concat([]byte("["), text, []byte("]"))
	}
	err := json.Unmarshal(list, &e.messages)
	if err != nil || len(e.messages) == 0 || slices.ContainsFunc(e.messages, message.isEmpty) {
		return e, failure(json.RawMessage(e.soleID()), codeInvalidRequest, errors.New("the line is no JSON-RPC message"))
	}
	return e, nil
}

func (m message) isEmpty() bool { return m.Method == "" && m.Result == nil && m.Error == nil }

func (m message) params() (p params) {
	_ = json.Unmarshal(m.Params, &p) // Rote says what is wrong with them
	return p
}

// cancelledID is empty unless the message cancels a call.
func (m message) cancelledID() string {
	if m.Method != "notifications/cancelled" {
		return ""
	}
	return string(m.params().RequestID)
}

// callIDs has the id of each message that awaits an answer.
func (e envelope) callIDs() (ids []json.RawMessage) {
	for _, m := range e.messages {
		if m.Method != "" && m.ID != nil {
			ids = append(ids, m.ID)
		}
	}
	return ids
}

// soleID is empty for a batch.
func (e envelope) soleID() string {
	if e.isBatch || len(e.messages) == 0 {
		return ""
	}
	return string(e.messages[0].ID)
}

func (e envelope) has(method string) bool {
	return slices.ContainsFunc(e.messages, func(m message) bool { return m.Method == method })
}

// header repeats what HTTP wants to know of a message. From version 2026-07-28 on, each message says its own version.
func (e envelope) header(agreedVersion string) http.Header {
	header := http.Header{}
	set := func(name, value string) {
		if value != "" && !strings.ContainsFunc(value, unicode.IsControl) {
			header.Set(name, value)
		}
	}
	first := e.messages[0].params()
	if !e.has("initialize") {
		set("Mcp-Protocol-Version", cmp.Or(first.Meta.Version, agreedVersion))
	}
	if !e.isBatch {
		set("Mcp-Method", e.messages[0].Method)
		set("Mcp-Name", cmp.Or(first.Name, first.URI))
	}
	return header
}

// agreedVersion is empty unless answer accepts an initialize.
func (e envelope) agreedVersion(answer json.RawMessage) string {
	var reply struct {
		Result struct {
			Version string `json:"protocolVersion"`
		} `json:"result"`
	}
	if !e.has("initialize") || json.Unmarshal(answer, &reply) != nil {
		return ""
	}
	return reply.Result.Version
}
