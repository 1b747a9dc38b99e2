package llm

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"slices"
	"strings"
)

const maxToolCalls = 128

// callDrafts joins the fragments of tool calls, in the order in which the calls began.
type callDrafts []*callDraft

type callDraft struct {
	index     *int
	id, name  string
	arguments []byte
}

// add reports false if the fragment would begin one call too many.
func (calls *callDrafts) add(fragment callDelta) bool {
	call := calls.candidate(fragment)
	if call == nil || call.endsBefore(fragment) {
		if len(*calls) == maxToolCalls {
			return false
		}
		call = &callDraft{index: fragment.Index}
		*calls = append(*calls, call)
	}
	call.id = cmp.Or(call.id, fragment.ID)
	call.name = cmp.Or(call.name, fragment.Function.Name)
	call.arguments = append(call.arguments, fragment.Function.Arguments...)
	return true
}

// candidate finds the call that a fragment would continue: by its index, else by its id, else the latest.
func (calls *callDrafts) candidate(fragment callDelta) *callDraft {
	for _, call := range slices.Backward(*calls) {
		if fragment.Index != nil {
			if call.index != nil && *call.index == *fragment.Index {
				return call
			}
		} else if fragment.ID == "" || fragment.ID == call.id {
			return call
		}
	}
	return nil
}

// endsBefore reports whether a fragment begins another call. Some servers give every call index 0 or no index,
// and some repeat the name in each fragment, so neither settles it.
func (call *callDraft) endsBefore(fragment callDelta) bool {
	name := fragment.Function.Name
	switch {
	case name == "" || call.name == "":
		return false
	case name != call.name, fragment.ID != "" && call.id != "" && fragment.ID != call.id:
		return true
	default:
		return strings.HasPrefix(string(fragment.Function.Arguments), "{") && json.Valid(call.arguments)
	}
}

func (calls *callDrafts) finished() []ToolCall {
	var out []ToolCall
	for _, call := range *calls {
		id := call.id
		// A tool's answer is matched to its call by id, so each needs its own.
		if id == "" || slices.ContainsFunc(out, func(other ToolCall) bool { return other.ID == id }) {
			id = "call_" + rand.Text()
		}
		out = append(out, ToolCall{ID: id, Name: call.name, Arguments: cmp.Or(strings.TrimSpace(string(call.arguments)), "{}")})
	}
	return out
}
