package rasaaction

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/clip"
)

// Status is what an assistant is told of a call.
type Status string

// The statuses of a call.
const (
	Succeeded Status = "succeeded"
	// Failed means that nothing was changed on the site, and Unsure that something may have been.
	Failed  Status = "failed"
	Unsure  Status = "unsure"
	Pending Status = "pending"
)

// Statuses lists every status.
func Statuses() []Status { return []Status{Succeeded, Failed, Unsure, Pending} }

// Sentence is what Rote has an assistant say.
func (s Status) Sentence() string {
	return map[Status]string{
		Succeeded: "Done.",
		Failed:    "That did not work, and nothing was changed.",
		Unsure:    "That did not finish, but it may have gone through. Please have it checked before you try again.",
		Pending:   "That has not finished yet. Ask me again in a moment, and I will tell you how it went.",
	}[s]
}

const statusSlot, runSlot, reasonSlot = "rote_status", "rote_run_id", "rote_reason"

// OutcomeSlots lists the slots that every reply sets, the status first.
func OutcomeSlots() []string { return []string{statusSlot, runSlot, reasonSlot} }

// PartialSlot lists the outputs whose list goes on. Only an action that MayBePartial sets it.
const PartialSlot = "rote_partial"

// MayBePartial reports whether the action's skill reads a list, or may.
func (action Action) MayBePartial() bool {
	return slices.ContainsFunc(action.Skill.Steps, func(step skill.Step) bool {
		return step.Action.Has(skill.Outputs) && (step.Effect == nil || step.Effect.Reads == skill.ShapeRows || step.Effect.Listing != skill.Listing{})
	})
}

// ResponseFor names the domain's response for a status.
func (action Action) ResponseFor(status Status) string {
	return "utter_" + strings.TrimPrefix(action.Name, "action_") + "_" + string(status)
}

type outcome struct {
	status  Status
	runID   string
	reason  run.Reason
	outputs map[string]run.Output
	partial []string
	// text replaces the status's sentence.
	text string
}

func outcomeOf(r run.Run) outcome {
	o := outcome{status: Failed, runID: r.ID}
	switch {
	case r.Status == run.Succeeded:
		o.status, o.outputs, o.partial = Succeeded, r.Outputs, r.Partial
	case !r.Status.Ended():
		o.status = Pending
	case r.MayHaveWritten():
		o.status = Unsure
	}
	if r.Failure != nil {
		o.reason = r.Failure.Reason
	}
	return o
}

// reserved are the names that mean something of their own in a response, and so cannot be its variables.
var reserved = strings.Fields("text response template buttons quick_replies image attachment elements custom utter_action tracker output_channel")

func (action Action) reply(o outcome) Reply {
	var reply Reply
	variables := map[string]jsontext.Value{}
	set := func(slot string, value any) {
		encoded, _ := json.Marshal(value, jsontext.AllowInvalidUTF8(true)) // texts and outputs always encode
		reply.Events = append(reply.Events, Event{Event: "slot", Name: slot, Value: encoded})
		if !slices.Contains(reserved, slot) {
			variables[slot] = encoded
		}
	}
	said := []string{cmp.Or(o.text, o.status.Sentence())}
	for _, name := range action.Skill.Outputs() {
		if output, ok := o.outputs[name]; ok {
			set(action.Outputs[name], output)
			said = append(said, strings.ReplaceAll(name, "_", " ")+": "+spoken(output))
		} else if !slices.Contains(slices.Collect(maps.Values(action.Inputs)), action.Outputs[name]) {
			set(action.Outputs[name], nil) // or an earlier run's value would pass for this one's
		}
	}
	if len(o.partial) > 0 {
		said = append(said, run.PartialNote(o.partial))
	}
	if len(o.partial) > 0 || action.MayBePartial() {
		set(PartialSlot, append([]string{}, o.partial...))
	}
	set(statusSlot, o.status)
	set(runSlot, orNull(o.runID))
	set(reasonSlot, orNull(string(o.reason)))
	if action.OwnResponses {
		reply.Responses = []Response{{Response: action.ResponseFor(o.status), Variables: variables}}
	} else {
		reply.Responses = []Response{{Text: strings.Join(said, "\n")}}
	}
	return reply
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

// spoken shortens an output for a chat. Its slot has the whole.
func spoken(output run.Output) string {
	const longest = 300
	switch {
	case len(output.Rows) == 1:
		return "1 row"
	case output.Columns != nil:
		return fmt.Sprintf("%d rows", len(output.Rows))
	}
	return cmp.Or(clip.Runes(output.Text+strings.Join(output.Items, ", "), longest), "nothing")
}
