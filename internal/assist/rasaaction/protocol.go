package rasaaction

import (
	"cmp"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rote/internal/platform/fault"
)

// Call is the part of Rasa's request that Rote reads. It never needs the domain, which Rasa does not always send.
type Call struct {
	NextAction string       `json:"next_action"`
	SenderID   string       `json:"sender_id"`
	Tracker    Conversation `json:"tracker"`
}

// Conversation is a tracker as an action server gets it.
type Conversation struct {
	SenderID string                    `json:"sender_id"`
	Slots    map[string]jsontext.Value `json:"slots"`
	Events   []Event                   `json:"events"`
}

// Event is an event of the conversation, or a slot event in a reply.
type Event struct {
	Event     string         `json:"event"`
	Timestamp *float64       `json:"timestamp"`
	Name      string         `json:"name"`
	Value     jsontext.Value `json:"value"`
}

// Reply is what Rasa adds to the conversation.
type Reply struct {
	Events    []Event    `json:"events"`
	Responses []Response `json:"responses"`
}

// Response is a text to say, or the name of one of the domain's responses.
type Response struct {
	Text     string `json:"text,omitempty"`
	Response string `json:"response,omitempty"`
	// Variables fill the named response, which Rasa does before it applies the reply's events.
	Variables map[string]jsontext.Value `json:",inline"`
}

func (c Call) sender() string { return cmp.Or(c.SenderID, c.Tracker.SenderID) }

func (c Call) check() error {
	switch {
	case c.NextAction == "":
		return fault.Invalid("next_action", "is missing")
	case c.sender() == "":
		return fault.Invalid("sender_id", "is missing")
	case len(c.Tracker.Events) == 0 || c.Tracker.Events[0].Timestamp == nil:
		return fault.Invalid("tracker.events", "must have the conversation's events with their timestamps, by which Rote tells a retry from a new call")
	}
	return nil
}

// told returns the ids of the runs whose end the conversation has heard of.
func (c Conversation) told() map[string]bool {
	told, status := map[string]bool{}, ""
	for _, event := range c.Events {
		if event.Event == "slot" && event.Name == statusSlot {
			status, _ = slotText(event.Value)
		} else if event.Event == "slot" && event.Name == runSlot && Status(status) != Pending {
			id, _ := slotText(event.Value)
			told[id] = true
		}
	}
	return told
}

// slotText reads a slot's value as a page would take it. An unset slot is empty. It reports false for what is not one value.
func slotText(value jsontext.Value) (text string, ok bool) {
	switch value.Kind() {
	case '"':
		err := json.Unmarshal(value, &text)
		return text, err == nil
	case '0':
		return strings.TrimSuffix(string(value), ".0"), true // a float slot holds 1042 as 1042.0
	case 't', 'f':
		return string(value), true
	case '[':
		var items []jsontext.Value
		if json.Unmarshal(value, &items) != nil || len(items) > 1 {
			return "", false
		} else if len(items) == 1 {
			return slotText(items[0])
		}
	}
	return "", value.Kind() != '{'
}
