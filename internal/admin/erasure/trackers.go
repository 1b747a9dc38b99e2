package erasure

import (
	"strings"

	"github.com/tidwall/gjson"
)

// The keys of Rasa's format, by what their values hold. Any other key's text was said.
var (
	// trackerStructure has Rasa's own words and figures.
	trackerStructure = setOf(strings.Fields(`event timestamp policy confidence input_channel output_channel message_id model_id model_name
		assistant_id extractor processors command op path frame_id frame_type type latest_input_channel response_selector text_tokens`))
	// trackerNames has what a builder calls an action, an intent, a slot or a flow.
	trackerNames = setOf(strings.Fields(`name entity role group intent flow flow_id step_id active_flow utter_action template collect utter
		latest_action_name action_name followup_action filled_by reason`))
	// trackerData has a user's or a custom action's data, in which no key is Rasa's.
	trackerData = setOf(strings.Fields(`value slots custom`))
)

// tracker reads a conversation's event or state.
func (r *reader) tracker(text string) {
	if !gjson.Valid(text) {
		r.said(text)
		return
	}
	r.trackerObject(gjson.Parse(text), false)
}

// trackerObject reads an object or a list. In metadata, which a channel fills as it likes, a name may be a person's.
func (r *reader) trackerObject(object gjson.Result, inMetadata bool) {
	inPatch := object.Get("op").Exists()
	object.ForEach(func(key, value gjson.Result) bool {
		switch name := key.Str; {
		case trackerStructure[name]:
		case inPatch && value.Type == gjson.String: // a patch of the flows' stack sets the id of a step, or the like
			r.mixed(value.Str)
		case trackerData[name] && !inPatch:
			r.jsonValue(value)
		case value.Type == gjson.JSON:
			r.trackerObject(value, inMetadata || name == "metadata")
		case name == "update":
			r.tracker(value.Str)
		case inMetadata && (name == "name" || value.Type == gjson.Number):
			r.jsonValue(value)
		case trackerNames[name]:
			r.mixed(value.Str)
		default:
			r.cell(value.Str)
		}
		return !r.done()
	})
}
