package run

import (
	"time"

	"rote/internal/model/say"
)

// EventKind is what an event records.
type EventKind string

// The kinds of event in a run.
const (
	// EventUser opens a run with its task.
	EventUser EventKind = "user"
	// EventReading says how a task without quotes was read.
	EventReading EventKind = "reading"
	// EventStarted says how the run is attempted. Name is demonstration, replay or agent.
	EventStarted EventKind = "started"
	// EventWriting is committed before a step that may write.
	EventWriting EventKind = "writing"
	// EventWrite is a write that was sent or held.
	EventWrite EventKind = "write"
	// EventAction is a step that was done and checked. Name is its action.
	EventAction EventKind = "action"
	// EventPassed is a step that is not done again, because an earlier run of the call did it. Name is "landed" if it wrote.
	EventPassed EventKind = "passed_over"
	// EventSlot is an output that was read. Name is the output's name.
	EventSlot EventKind = "slot"
	// EventHeal is a step that found its target under another description.
	EventHeal EventKind = "heal"
	// EventCorrection is a correction that was applied or made. Name is its id.
	EventCorrection EventKind = "correction"
	// EventWaiting is the run beginning to wait for a person. Name says what for.
	EventWaiting EventKind = "waiting"
	// EventCoach is what a person decided while coaching.
	EventCoach EventKind = "coach"
	// EventPopup is a popup that was dismissed, or a dismissal that was skipped.
	EventPopup EventKind = "popup"
	// EventDownload is a file that was kept.
	EventDownload EventKind = "download"
	// EventSignIn is a saved sign-in that was used, renewed or saved.
	EventSignIn EventKind = "sign_in"
	// EventModel is one call to the model, with what it said.
	EventModel EventKind = "model"
	// EventHandOver is the agent taking over a replay's page, or a replay taking over the agent's.
	EventHandOver EventKind = "hand_over"
	// EventMiss is a step that failed. Name is the reason.
	EventMiss EventKind = "miss"
	// EventSkill is what the run did to its skill.
	EventSkill EventKind = "skill"
	// EventEnded closes a run. Name is its status.
	EventEnded EventKind = "ended"
)

// The names of an EventWriting, besides its step's action.
const (
	// Sending is committed with a write's entry in the ledger, before it leaves. Its Write has the method and the address.
	Sending = "sending"
	// Gated is a step that is known to write only through the ledger.
	Gated = "gated"
)

// OutcomeQuestion names the EventWaiting of a run that asks whether a write of an earlier run landed.
const OutcomeQuestion = "outcome"

// Event is one thing that happened in a run. As in Rasa's trackers, it names its kind in "event" and has a timestamp in seconds.
type Event struct {
	// Seq is the event's place in its tracker, from 1.
	Seq       int       `json:"seq"`
	Kind      EventKind `json:"event"`
	Timestamp float64   `json:"timestamp"`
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
	// Write is set for a write that is about to leave, and for one that has.
	Write *Write `json:"write,omitempty"`
	// Quotes has what Text and Details quote. It is nil only in an event that was stored as prose alone.
	Quotes []string `json:"-"`
}

// Seconds converts a time to a timestamp.
func Seconds(at time.Time) float64 { return float64(at.UnixMicro()) / 1e6 }

// Time is when the event happened.
func (e Event) Time() time.Time { return time.UnixMicro(int64(e.Timestamp * 1e6)) }

// Skipped names the EventAction of an optional step that had no target.
const Skipped = "skipped"

// IsDoneStep reports whether the event is a step that this run has done.
func (e Event) IsDoneStep() bool { return e.Kind == EventAction && e.Step != nil && e.Name != Skipped }

// announcesUngatedStep reports whether something that is not in the ledger may have reached the site after the event.
func (e Event) announcesUngatedStep() bool {
	return e.Kind == EventWriting && e.Name != Gated && e.Name != Sending
}

// Fact is the event's text without advice, which only an event that was stored as prose alone has.
func (e Event) Fact() string {
	if e.Quotes == nil {
		return causeInProse(e.Text)
	}
	return e.Text
}

// RawEvent is an event whose texts may hold secrets. Only Masked makes an Event of it, and only an Event can be stored.
type RawEvent struct {
	Kind             EventKind
	Step             *int
	Name             string
	Text             say.Text
	Details          []say.Text
	DurationMS       int
	PromptTokens     int
	CompletionTokens int
	Write            *Write
}

// Masked returns the event as it happened at a time, with each of its texts passed through mask.
func (e RawEvent) Masked(mask func(string) string, at time.Time) Event {
	texts := []say.Text{e.Text.Masked(mask)}
	for _, detail := range e.Details {
		texts = append(texts, detail.Masked(mask))
	}
	event := Event{
		Kind: e.Kind, Timestamp: Seconds(at), Step: e.Step, Name: e.Name,
		Text: texts[0].String(), Details: say.Strings(texts[1:]), Quotes: distinct(say.Quotes(texts...)),
		DurationMS: e.DurationMS, PromptTokens: e.PromptTokens, CompletionTokens: e.CompletionTokens,
	}
	if e.Write != nil {
		event.Write = new(*e.Write)
		event.Write.URL = mask(e.Write.URL)
	}
	return event
}
