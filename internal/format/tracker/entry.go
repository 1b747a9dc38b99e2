// Package tracker reads the ordered events of a conversation in Rasa's format, and tells what they mean.
package tracker

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"rote/internal/model/run"
	"rote/internal/platform/clip"
)

// Kind is what an event records.
type Kind string

// The kinds of event in a Rasa conversation. Unknown kinds are kept as they are.
const (
	User           Kind = "user"
	Action         Kind = "action"
	Slot           Kind = "slot"
	Bot            Kind = "bot"
	SessionStarted Kind = "session_started"
	Restart        Kind = "restart"
	ResetSlots     Kind = "reset_slots"
	Rewind         Kind = "rewind"
	Undo           Kind = "undo"
	Followup       Kind = "followup"
	ActiveLoop     Kind = "active_loop"
	Rejected       Kind = "action_execution_rejected"
	Stack          Kind = "stack"
	FlowStarted    Kind = "flow_started"
	FlowCompleted  Kind = "flow_completed"
	FlowResumed    Kind = "flow_resumed"
	FlowCancelled  Kind = "flow_cancelled"
)

// ActionListen is the action with which an assistant waits for its user.
const ActionListen = "action_listen"

const (
	// maxNameLength bounds a kind or a name, which lists and filters repeat. The event's JSON keeps it whole.
	maxNameLength = 200
	// A timestamp past this year 5138 is in milliseconds, or smaller units.
	maxSeconds = 1e11
)

var oldKinds = map[Kind]Kind{"form": ActiveLoop}

// Entry is one event of any tracker: its JSON, and the few fields that most readers need.
type Entry struct {
	// Seq is the event's place in its tracker, from 1.
	Seq  int
	Kind Kind
	// Timestamp is in seconds, or 0 if the event has none.
	Timestamp float64
	// Name is that of the action, slot, loop or flow. For a user's message it is the intent.
	Name string
	Text string
	JSON string
	// Fingerprint recognises a conversation's event when it is imported again. Masking leaves it as it is.
	Fingerprint int64
}

// newEntry reads an event from JSON that has been cleaned.
func newEntry(object string) Entry {
	e := Entry{JSON: object}
	var flow, intent string
	gjson.Parse(object).ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "event":
			e.Kind = Kind(clip.Bytes(value.Str, maxNameLength))
		case "timestamp":
			e.Timestamp = secondsOf(value)
		case "name":
			e.Name = value.String()
		case "text":
			e.Text = value.String()
		case "flow_id":
			flow = value.String()
		case "parse_data":
			intent = nameOf(value.Get("intent"))
		}
		return true
	})
	e.Kind = cmp.Or(oldKinds[e.Kind], e.Kind)
	e.Name = clip.Bytes(cmp.Or(intent, e.Name, flow), maxNameLength)
	return e
}

// nameOf reads a name that is given alone or in an object.
func nameOf(value gjson.Result) string {
	return cmp.Or(value.Str, value.Get("name").Str, value.Get("action_name").Str)
}

func secondsOf(value gjson.Result) float64 {
	seconds, err := strconv.ParseFloat(value.String(), 64)
	if err != nil {
		for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05"} {
			if at, err := time.Parse(layout, strings.Replace(value.Str, " ", "T", 1)); err == nil {
				seconds = run.Seconds(at)
				break
			}
		}
	}
	if seconds < 0 || math.IsNaN(seconds) || math.IsInf(seconds, 0) {
		return 0
	}
	for seconds > maxSeconds {
		seconds /= 1000
	}
	return seconds
}

// MarshalJSON writes the event as it was given.
func (e Entry) MarshalJSON() ([]byte, error) { return []byte(cmp.Or(e.JSON, "{}")), nil }

// UnmarshalJSON reads what MarshalJSON wrote, which does not include Seq.
func (e *Entry) UnmarshalJSON(data []byte) error {
	*e = newEntry(string(data))
	return nil
}

// Time is when the event happened, or the zero time.
func (e Entry) Time() time.Time {
	if e.Timestamp == 0 {
		return time.Time{}
	}
	return time.UnixMicro(int64(math.Round(e.Timestamp * 1e6)))
}

func (e Entry) get(path string) gjson.Result { return gjson.Get(e.JSON, path) }

// At gives an event that has no timestamp the time of its arrival.
func (e Entry) At(arrival time.Time) Entry {
	if e.Timestamp != 0 {
		return e
	}
	rest := strings.TrimSuffix(without(e.JSON, "timestamp"), "}")
	return newEntry(rest + `,"timestamp":` + strconv.FormatFloat(run.Seconds(arrival), 'f', -1, 64) + "}")
}
