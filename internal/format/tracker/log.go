package tracker

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"rote/internal/model/run"
	"rote/internal/platform/fault"
)

// Log is a whole tracker: a conversation's or a run's. The zero Log stands for no tracker.
type Log struct {
	ID       string
	SenderID string
	// AssistantID is empty for a run.
	AssistantID string
	IsRun       bool
	// Entries are in order, and the first has Seq 1.
	Entries  []Entry
	Snapshot *Snapshot
}

// Context is what the copilot is told of a tracker.
type Context struct {
	History []Turn `json:"conversation_history"`
	State   State  `json:"current_state"`
}

// FromRun makes the log of a run. Its task is the user's message, and its outputs are the values of its slots.
func FromRun[Output any](id, task string, outputs map[string]Output, events []run.Event) (Log, error) {
	log := Log{ID: id, IsRun: true}
	for i, event := range events {
		shown := struct {
			run.Event
			Value any `json:"value,omitempty"`
		}{Event: event}
		if output, read := outputs[event.Name]; event.Kind == run.EventSlot && read {
			shown.Value = output
		}
		if event.Kind == run.EventUser && event.Text == "" {
			shown.Text = task
		}
		var object strings.Builder
		encoder := json.NewEncoder(&object)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(shown); err != nil {
			return Log{}, err
		}
		entry := newEntry(without(object.String(), "seq"))
		entry.Seq = i + 1
		log.Entries = append(log.Entries, entry)
	}
	return log, nil
}

// UpTo returns the log as it was once an event had happened.
func (l Log) UpTo(seq int) Log {
	l.Entries = l.Entries[:max(0, min(seq, len(l.Entries)))]
	return l
}

// Pick returns some of the events, once each and in the log's order.
func (l Log) Pick(seqs []int) ([]Entry, error) {
	var picked []Entry
	for _, seq := range slices.Compact(slices.Sorted(slices.Values(seqs))) {
		if seq < 1 || seq > len(l.Entries) {
			return nil, fault.Invalid("event", "is %d, but the tracker has %d events", seq, len(l.Entries))
		}
		picked = append(picked, l.Entries[seq-1])
	}
	return picked, nil
}

// Context returns the log's history and its state at the end.
func (l Log) Context() Context { return Context{History: l.History(), State: l.State()} }

// OnlyStarted reports whether the log has no more than what Rasa writes when it opens a session.
func (l Log) OnlyStarted() bool {
	return !slices.ContainsFunc(l.Entries, func(e Entry) bool {
		opening := e.Kind == Action && (e.Name == ActionListen || e.Name == "action_session_start")
		return e.Kind == User || e.Kind == Bot || e.Kind == Action && !opening
	})
}

// Export is a tracker as a file, which Read takes back.
type Export struct {
	SenderID string                     `json:"sender_id"`
	Slots    map[string]json.RawMessage `json:"slots"`
	Events   []json.RawMessage          `json:"events"`
}

// Export returns the log as a file. A run's sender id is its own id.
func (l Log) Export() Export {
	file := Export{SenderID: cmp.Or(l.SenderID, l.ID), Slots: l.State().Slots, Events: make([]json.RawMessage, len(l.Entries))}
	for i, e := range l.Entries {
		file.Events[i] = json.RawMessage(e.JSON)
	}
	return file
}
