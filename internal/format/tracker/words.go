package tracker

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"rote/internal/platform/clip"
)

var (
	fallbackNames = []string{
		"nlu_fallback", "action_default_fallback", "action_two_stage_fallback", "action_default_ask_affirmation", "action_default_ask_rephrase",
		"action_unlikely_intent", "pattern_cannot_handle", "pattern_internal_error",
	}
	fallbackCommands = []string{"cannot handle", "error"}
	// Older versions put a policy's place in the configuration before its name.
	policyPlace = regexp.MustCompile(`^policy_\d+_`)

	plainSummaries = map[Kind]string{
		SessionStarted: "A new session started.", Restart: "The conversation was restarted.", ResetSlots: "All slots were reset.",
		Rewind: "The user's last message, and all that followed it, was taken back.", Undo: "The last action was taken back.",
		"pause": "The assistant stopped answering.", "resume": "The assistant began answering again.", "session_ended": "The session ended.",
		"user_featurization": "Rasa chose whether to predict from the message's text or its intent.", "entities": "Entities were added to the message.",
	}
)

// IsFallback reports whether the event shows that the assistant did not know what to do.
func (e Entry) IsFallback() bool {
	switch e.Kind {
	case User:
		return e.Name == "nlu_fallback" || slices.ContainsFunc(e.get("parse_data.commands.#.command").Array(), func(command gjson.Result) bool {
			return slices.Contains(fallbackCommands, command.Str)
		})
	case Action, FlowStarted:
		return slices.Contains(fallbackNames, e.Name) || strings.Contains(e.Name, "fallback")
	}
	return false
}

// Label names the event in a few words.
func (e Entry) Label() string {
	about := cmp.Or(e.Name, e.Text)
	if e.Kind == User || e.Kind == Bot {
		about = cmp.Or(e.Text, e.Name)
	}
	return strings.TrimSuffix(string(e.Kind)+": "+clip.Bytes(strings.Join(strings.Fields(about), " "), 48), ": ")
}

// Summary says what happened in a sentence.
func (e Entry) Summary() string {
	switch {
	case e.Kind == User:
		return "The user " + said(e.Text) + inBrackets(e.understanding()) + "."
	case e.Kind == Bot:
		return "The assistant " + said(e.Text) + inBrackets(strings.Join(e.Extras(), "; ")) + "."
	case e.Text != "":
		return clip.Bytes(e.Text, 1000)
	case e.Kind == Action:
		return "The action " + cmp.Or(e.Name, e.Detail()) + " ran" + inBrackets(e.prediction()) + "."
	case e.Kind == Slot && e.get("value").Type == gjson.Null:
		return "The slot " + e.Name + " was cleared."
	case e.Kind == Slot:
		return "The slot " + e.Name + " was set to " + clip.Bytes(e.get("value").Raw, 300) + "."
	case e.Kind == ActiveLoop && e.Name == "":
		return "The form ended."
	case e.Kind == ActiveLoop:
		return "The form " + e.Name + " became active."
	case e.Kind == Rejected:
		return "The action " + e.Name + " refused to run, so another was predicted."
	case e.Kind == Followup:
		return "The action " + e.Name + " was set to run next."
	case e.Kind == Stack:
		return "The flow stack changed" + inBrackets(e.Detail()) + "."
	case e.IsFlow():
		return "The flow " + e.Name + " was " + strings.TrimPrefix(string(e.Kind), "flow_") + inBrackets(e.Detail()) + "."
	}
	return cmp.Or(plainSummaries[e.Kind], "An event of the kind "+string(e.Kind)+" was recorded"+inBrackets(e.Name)+".")
}

// IsFlow reports whether the event is a flow's start, end or pause.
func (e Entry) IsFlow() bool { return strings.HasPrefix(string(e.Kind), "flow_") }

// Detail is what there is to know beside the event's kind and name, in a few words.
func (e Entry) Detail() string {
	switch {
	case e.Kind == User:
		return e.understanding()
	case e.Kind == Bot:
		return cmp.Or(e.get("metadata.utter_action").Str, e.get("metadata.template_name").Str)
	case e.IsRoutine():
	case e.Kind == Action, e.Kind == Rejected:
		return cmp.Or(clip.Bytes(e.get("action_text").Str, 200), e.prediction())
	case e.Kind == Slot:
		return "= " + clip.Bytes(cmp.Or(e.get("value").Raw, "null"), 200)
	case e.Kind == ActiveLoop && e.Name == "":
		return "the form ended"
	case e.Kind == Stack:
		return e.stackChanges()
	case e.IsFlow() && e.get("step_id").Str != "":
		return "at step " + e.get("step_id").Str
	}
	return ""
}

// Extras describes what a message of the assistant's has besides text.
func (e Entry) Extras() (extras []string) {
	gjson.ParseBytes(e.botData()).ForEach(func(name, value gjson.Result) bool {
		var titles []string
		for _, title := range value.Get("#.title").Array() {
			titles = append(titles, title.String())
		}
		extras = append(extras, strings.ReplaceAll(name.Str, "_", " ")+": "+clip.Bytes(cmp.Or(strings.Join(titles, " · "), value.String()), 300))
		return true
	})
	return extras
}

func (e Entry) understanding() string {
	var parts []string
	if message := e.UserTurn(); message.Confidence != nil {
		parts = append(parts, fmt.Sprintf("intent %s, confidence %.2f", e.Name, *message.Confidence))
	} else if e.Name != "" {
		parts = append(parts, "intent "+e.Name)
	}
	for _, command := range e.get("parse_data.commands").Array() {
		parts = append(parts, strings.TrimSpace(cmp.Or(command.Get("command").Str, command.Str)+" "+cmp.Or(command.Get("flow").Str, command.Get("name").Str)))
	}
	for _, entity := range e.get("parse_data.entities").Array() {
		parts = append(parts, entity.Get("entity").String()+" = "+clip.Bytes(entity.Get("value").String(), 80))
	}
	return clip.Bytes(strings.Join(parts, "; "), 600)
}

func (e Entry) prediction() string {
	policy, confidence := policyPlace.ReplaceAllString(e.get("policy").Str, ""), e.get("confidence")
	if policy == "" || confidence.Type != gjson.Number {
		return policy
	}
	return fmt.Sprintf("%s, confidence %.2f", policy, confidence.Num)
}

func (e Entry) stackChanges() string {
	var changes []string
	for _, operation := range e.patch().Array() {
		op, path, value := operation.Get("op").Str, operation.Get("path").Str, operation.Get("value")
		switch isFrame := strings.Count(path, "/") == 1; {
		case isFrame && op == "add":
			changes = append(changes, "push "+cmp.Or(value.Get("flow_id").Str, value.Get("type").Str))
		case isFrame && op == "remove":
			changes = append(changes, "pop")
		case strings.HasSuffix(path, "/step_id"):
			changes = append(changes, "step "+value.String())
		default:
			changes = append(changes, op+" "+path)
		}
	}
	return clip.Bytes(strings.Join(changes, ", "), 300)
}

func said(text string) string {
	if text == "" {
		return "sent a message with no text"
	}
	return "said “" + clip.Bytes(text, 1000) + "”"
}

func inBrackets(text string) string {
	if text == "" {
		return ""
	}
	return " (" + text + ")"
}

// IsRoutine reports whether the event is one that Rasa writes in every turn, and that seldom explains anything.
func (e Entry) IsRoutine() bool {
	return e.Kind == "user_featurization" || e.Kind == Action && e.Name == ActionListen
}
