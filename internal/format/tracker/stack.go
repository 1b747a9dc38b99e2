package tracker

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"rote/internal/platform/clip"
)

// collectPattern is the flow that Rasa pushes to ask for a slot on behalf of the flow below it.
const collectPattern = "pattern_collect_information"

// Frame is one level of Rasa Pro's dialogue stack.
type Frame struct {
	FrameID string `json:"frame_id,omitempty"`
	FlowID  string `json:"flow_id,omitempty"`
	StepID  string `json:"step_id,omitempty"`
	Type    string `json:"type,omitempty"`
	// FrameType says how the flow was entered: regular, interrupt, link or call.
	FrameType string `json:"frame_type,omitempty"`
	// Collect is the slot that the frame asks for.
	Collect string `json:"collect,omitempty"`
}

// flowStack follows the stack events. A tracker without any has its stack worked out from the flow events.
type flowStack struct {
	document patchable
	patched  bool
	problem  string
	started  []Frame
}

func (s *flowStack) apply(e Entry) {
	if e.Kind == Stack {
		s.patched = true
		if !s.document.apply(e.patch()) && s.problem == "" {
			s.problem = fmt.Sprintf("the update in event %d does not fit the stack, so earlier events may be missing", e.Seq)
		}
		return
	}
	// A flow that ends is at or near the top.
	at := -1
	for i := len(s.started) - 1; i >= max(0, len(s.started)-100) && at < 0; i-- {
		if s.started[i].FlowID == e.Name {
			at = i
		}
	}
	if at >= 0 && e.Kind != FlowStarted {
		s.started = slices.Delete(s.started, at, at+1)
	}
	if e.Kind == FlowStarted || e.Kind == FlowResumed {
		s.started = append(s.started, Frame{FlowID: e.Name, StepID: e.get("step_id").Str, Type: "flow"})
	}
}

// patch returns a stack event's JSON Patch, which Rasa writes inside a string.
func (e Entry) patch() gjson.Result {
	update := e.get("update")
	if update.Type != gjson.String {
		return update
	}
	text := standardise([]byte(update.Str))
	if !json.Valid(text) {
		return gjson.Result{}
	}
	return gjson.ParseBytes(text)
}

func (s *flowStack) frames() []Frame {
	if !s.patched {
		return append([]Frame{}, s.started...)
	}
	list, _ := s.document.root.([]any)
	return framesOf(list)
}

func framesOf(list []any) []Frame {
	frames := []Frame{}
	for _, item := range list {
		fields, _ := item.(map[string]any)
		text := func(name string) string {
			value, _ := fields[name].(string)
			return value
		}
		frames = append(frames, Frame{text("frame_id"), text("flow_id"), text("step_id"), text("type"), text("frame_type"), text("collect")})
	}
	return frames
}

// activeFlow is the topmost flow that does not merely ask a question for another.
func activeFlow(frames []Frame) *string {
	for i, frame := range slices.Backward(frames) {
		if frame.FlowID != "" && (frame.FlowID != collectPattern || i == 0) {
			return &frame.FlowID
		}
	}
	return nil
}

// Flows names the flows that the event starts, ends, pauses or puts on the stack.
func (e Entry) Flows() (flows []string) {
	if e.IsFlow() {
		return []string{e.Name}
	}
	if e.Kind == Stack {
		for _, flow := range e.patch().Get("#.value.flow_id").Array() {
			flows = append(flows, clip.Bytes(strings.ReplaceAll(flow.Str, "\x00", ""), maxNameLength))
		}
	}
	return flows
}
