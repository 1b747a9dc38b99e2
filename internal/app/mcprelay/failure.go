package mcprelay

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"rote/internal/app/client"
)

// JSON-RPC's codes. The protocol gives its own meanings to those that JSON-RPC leaves to servers, so a failure of the relay is an internal error.
const (
	codeParseError     = -32700
	codeInvalidRequest = -32600
	codeNoSuchMethod   = -32601
	codeUnavailable    = -32603
)

var errBusy = fmt.Errorf("%d calls are under way, so this one was not sent; send it again when one has been answered", maxPending)

// explain says why a message got no answer of the protocol's, and whether it may have had its effect.
func explain(err error, sent envelope) (code int, explained error) {
	if reason, ok := errors.AsType[client.MalformedMessage](err); ok {
		if !sent.isBatch && strings.Contains(string(reason), "not handled") { // the SDK tells this apart only in words
			return codeNoSuchMethod, err
		}
		return codeInvalidRequest, err
	}
	if problem, ok := errors.AsType[*client.Problem](err); ok {
		switch problem.Status {
		case http.StatusUnauthorized:
			return codeUnavailable, fmt.Errorf("ROTE_TOKEN was refused: %w", err)
		case http.StatusRequestEntityTooLarge:
			return codeInvalidRequest, err
		}
	}
	if errors.Is(err, client.ErrUnanswered) && sent.has("tools/call") {
		return codeUnavailable, fmt.Errorf("%w. The call may have started a run, and was not sent again. "+
			"Repeat it only with the same idempotency_key, or after a person has looked at Rote's runs", err)
	}
	return codeUnavailable, err
}

// failures answers each call of an envelope with the same error.
func (e envelope) failures(code int, err error) json.RawMessage {
	var answers []json.RawMessage
	for _, id := range e.callIDs() {
		answers = append(answers, failure(id, code, err))
	}
	if !e.isBatch {
		return answers[0]
	}
	batch, _ := json.Marshal(answers) // each is JSON
	return batch
}

// failure answers with the id null if id is empty.
func failure(id json.RawMessage, code int, err error) json.RawMessage {
	type problem struct {
		Code    int    `json:"code"`
		Message string `json:"message"`
	}
	if len(id) == 0 {
		id = json.RawMessage("null")
	}
	answer, _ := json.Marshal(struct { // the id has been read as JSON
		Version string          `json:"jsonrpc"`
		ID      json.RawMessage `json:"id"`
		Error   problem         `json:"error"`
	}{"2.0", id, problem{code, err.Error()}})
	return answer
}
