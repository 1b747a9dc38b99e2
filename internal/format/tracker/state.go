package tracker

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/tidwall/gjson"
)

// State is where a conversation stands. A nil field is not set. The zero State stands for no tracker, and is {} in JSON.
type State struct {
	LatestMessage  *string                    `json:"latest_message"`
	ActiveFlow     *string                    `json:"active_flow"`
	FlowStack      []Frame                    `json:"flow_stack"`
	ActiveLoop     *string                    `json:"active_loop"`
	Slots          map[string]json.RawMessage `json:"slots"`
	LatestAction   *string                    `json:"latest_action"`
	FollowupAction *string                    `json:"followup_action"`
	// StackProblem says why FlowStack may be wrong.
	StackProblem string `json:"flow_stack_problem,omitempty"`
}

// MarshalJSON writes {} for no tracker.
func (s State) MarshalJSON() ([]byte, error) {
	if s.Slots == nil {
		return []byte("{}"), nil
	}
	type fields State
	return json.Marshal(fields(s))
}

// Snapshot is the state that a file gives beside its events. It fills in what no event says, such as a slot's initial value.
type Snapshot struct {
	// After is the number of events that had happened.
	After int
	JSON  string
}

func readSnapshot(fields map[string]gjson.Result, after int) *Snapshot {
	object := ""
	for _, name := range []string{"slots", "stack", "latest_message", "active_loop", "active_form", "latest_action", "latest_action_name", "followup_action"} {
		// Where there are events, they say all but the first two.
		if value := fields[name]; !isEmpty(value) && (after == 0 || name == "slots" || name == "stack") {
			object += "," + quote(name) + ":" + clean(value)
		}
	}
	if object == "" {
		return nil
	}
	return &Snapshot{After: after, JSON: "{" + object[1:] + "}"}
}

// State returns the state after the last event.
func (l Log) State() State {
	if l.ID == "" && len(l.Entries) == 0 && l.Snapshot == nil {
		return State{}
	}
	s := l.snapshotState()
	stack := flowStack{}
	for _, seq := range l.Deciding() {
		switch e := l.Entries[seq-1]; e.Kind {
		case User:
			s.LatestMessage, s.FollowupAction = &e.Text, nil
		case Action:
			s.LatestAction, s.FollowupAction = given(cmp.Or(e.Name, e.get("action_text").Str)), nil
		case Followup:
			s.FollowupAction = given(e.Name)
		case ActiveLoop:
			s.ActiveLoop = given(e.Name)
		case Slot:
			s.Slots[e.Name] = json.RawMessage(cmp.Or(e.get("value").Raw, "null"))
		default:
			stack.apply(e)
		}
	}
	if frames := stack.frames(); stack.patched || len(s.FlowStack) == 0 {
		s.FlowStack, s.StackProblem = frames, stack.problem
	}
	s.ActiveFlow = activeFlow(s.FlowStack)
	return s
}

// Deciding lists, in order, the seqs of the events whose JSON State reads. It needs only each event's kind and name,
// so a long conversation's state can be had without loading the rest.
func (l Log) Deciding() []int {
	_, applied := l.replay()
	type subject struct {
		kind Kind
		slot string
	}
	var seqs []int
	seen, slotsReset := map[subject]bool{}, false
	for _, i := range slices.Backward(applied) {
		e := l.Entries[i]
		about, decides := subject{kind: e.Kind}, false
		switch e.Kind {
		case ResetSlots:
			slotsReset = true
		case Slot:
			about.slot = e.Name
			decides = !slotsReset && !seen[about]
		case User, Action, Followup, ActiveLoop:
			decides = !seen[about]
		case Stack:
			decides = true
		case FlowStarted, FlowResumed, FlowCompleted, FlowCancelled:
			decides = !seen[subject{kind: Stack}]
		}
		if decides {
			seen[about], seqs = true, append(seqs, i+1)
		}
	}
	slices.Reverse(seqs)
	return seqs
}

// snapshotState is what the snapshot says and no event contradicts.
func (l Log) snapshotState() State {
	s := State{Slots: map[string]json.RawMessage{}}
	if l.Snapshot == nil || l.Snapshot.After > len(l.Entries) {
		return s
	}
	fields := gjson.Parse(l.Snapshot.JSON).Map()
	for name, value := range fields["slots"].Map() {
		s.Slots[name] = json.RawMessage(value.Raw)
	}
	s.LatestMessage, s.FollowupAction = given(fields["latest_message"].Get("text").Str), given(fields["followup_action"].Str)
	s.ActiveLoop = given(cmp.Or(nameOf(fields["active_loop"]), nameOf(fields["active_form"])))
	s.LatestAction = given(cmp.Or(nameOf(fields["latest_action"]), fields["latest_action_name"].Str))
	frames, _ := decodeTree(fields["stack"].Raw).([]any)
	s.FlowStack = framesOf(frames)
	for i, e := range l.Entries {
		switch later := i >= l.Snapshot.After; {
		case e.Kind == Slot:
			delete(s.Slots, e.Name)
		case e.Kind == Stack:
			s.FlowStack = nil
		case later && e.Kind == ResetSlots:
			s.Slots = map[string]json.RawMessage{}
		case later && (e.Kind == Restart || e.Kind == SessionStarted):
			return State{Slots: map[string]json.RawMessage{}}
		}
	}
	return s
}

// SlotNames lists the slots in order of name.
func (s State) SlotNames() []string { return slices.Sorted(maps.Keys(s.Slots)) }

func given(name string) *string {
	if name == "" {
		return nil
	}
	return &name
}
