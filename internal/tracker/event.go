// Package tracker has the ordered events of a run, in the manner of Rasa's trackers: each names its kind in "event" and has a timestamp in seconds.
package tracker

import "time"

// Kind is what an event records.
type Kind string

// The kinds of event in a run.
const (
	// User opens a run with its task.
	User Kind = "user"
	// Started says how the run is attempted. Name is demonstration, replay or agent.
	Started Kind = "started"
	// Writing is committed before a step that may write.
	Writing Kind = "writing"
	// Write is a write that was sent or held.
	Write Kind = "write"
	// Action is a step that was done and checked. Name is its action.
	Action Kind = "action"
	// Slot is an output that was read. Name is the output's name.
	Slot Kind = "slot"
	// Heal is a step that found its target under another description.
	Heal Kind = "heal"
	// Correction is a correction that was applied or made. Name is its id.
	Correction Kind = "correction"
	// Waiting is the run beginning to wait for a person. Name says what for.
	Waiting Kind = "waiting"
	// Coach is what a person decided while coaching.
	Coach Kind = "coach"
	// Popup is a popup that was dismissed, or a dismissal that was skipped.
	Popup Kind = "popup"
	// Download is a file that was kept.
	Download Kind = "download"
	// SignIn is a saved sign-in that was used, renewed or saved.
	SignIn Kind = "sign_in"
	// Model is one call to the model, with what it said.
	Model Kind = "model"
	// HandOver is the agent taking over a replay's page, or a replay taking over the agent's.
	HandOver Kind = "hand_over"
	// Miss is a step that failed. Name is the reason.
	Miss Kind = "miss"
	// Skill is what the run did to its skill.
	Skill Kind = "skill"
	// Ended closes a run. Name is its status.
	Ended Kind = "ended"
)

// The names of a Writing event, besides its step's action.
const (
	// Sending is committed before one write leaves. Text is its method and address.
	Sending = "sending"
	// Gated is a step that is known to write only with a Sending event first.
	Gated = "gated"
)

// Event is one thing that happened in a run.
type Event struct {
	// Seq is the event's place in its tracker, from 1.
	Seq       int     `json:"seq"`
	Kind      Kind    `json:"event"`
	Timestamp float64 `json:"timestamp"`
	// Step is the step that the event belongs to, counted from 0.
	Step *int   `json:"step,omitempty"`
	Name string `json:"name,omitempty"`
	// Text says what happened, in plain words.
	Text string `json:"text,omitempty"`
	// Details lists what was checked, or what else there is to know.
	Details          []string `json:"details,omitempty"`
	DurationMS       int      `json:"duration_ms,omitempty"`
	PromptTokens     int      `json:"prompt_tokens,omitempty"`
	CompletionTokens int      `json:"completion_tokens,omitempty"`
}

// Seconds converts a time to a timestamp.
func Seconds(at time.Time) float64 { return float64(at.UnixMicro()) / 1e6 }

// Time is when the event happened.
func (e Event) Time() time.Time { return time.UnixMicro(int64(e.Timestamp * 1e6)) }

// Masked returns the event with each of its texts passed through mask.
func (e Event) Masked(mask func(string) string) Event {
	e.Text = mask(e.Text)
	details := e.Details
	e.Details = nil
	for _, detail := range details {
		e.Details = append(e.Details, mask(detail))
	}
	return e
}
