package web

import (
	"net/http"
	"regexp"
	"strings"

	"rote/views/ui"
)

// actions has the words for the changes whose paths do not say plainly what they do. A key leaves out /api/v1 or /settings,
// has * for a parameter, and begins with DELETE for that method. So a page and its API route share one.
var actions = map[string]string{
	"/setup":            "Make first admin",
	"/join":             "Choose password by link",
	"/sign-in":          "Sign in",
	"/sign-out":         "Sign out",
	"/model-test":       "Test model",
	"/account/password": "Change password",
	"/account/sign-out": "End other sign-ins",
	"/tokens":           "Make token",

	"/allowed-hosts":          "Allow host",
	"/allowed-hosts/*/delete": "Remove allowed host",

	"/erasure":         "Erase a value",
	"/erasure/preview": "Search for a value to erase",

	"/people":            "Invite person",
	"/people/*/role":     "Change role",
	"/people/*/reset":    "Reset password",
	"/people/*/sign-out": "End sign-ins",
	"/people/*/withdraw": "Withdraw invitation",
	"DELETE /people/*":   "Withdraw invitation",

	"DELETE /hosts/*":             "Forget host",
	"/hosts/*/access":             "Set access to host",
	"/hosts/*/secrets":            "Set secret",
	"/hosts/*/secrets/*":          "Set secret",
	"/hosts/*/identity-providers": "Set identity providers",
	"/hosts/*/sign-ins/*/clear":   "Clear saved sign-in",
	"DELETE /hosts/*/sign-ins/*":  "Clear saved sign-in",
	"/hosts/*/batch-limit":        "Set a host's limit for batches",

	"/runs":                 "Start run",
	"/first-steps/redesign": "Redesign the practice site",
	"/demonstration":        "Start demonstration",
	"/runs/*/feedback":      "Give feedback",
	"/runs/*/fields":        "Answer for a held write",
	"/runs/*/again":         "Run again",
	"/runs/*/retry":         "Run again",
	"/runs/*/worked":        "Say that a run worked",
	"/runs/*/suggestions/*": "Run suggested skill",
	"/runs/*/wording":       "Add wording",
	"/runs/*/coach/moves":   "Coach run",
	"/runs/*/moves":         "Coach run",
	"/feedback":             "Give feedback",
	"/mcp":                  "Call MCP tool",
	"/rasa/webhook":         "Call Rasa action",

	"/skills":               "Record skill",
	"DELETE /skills/*":      "Deprecate skill",
	"/skills/*/runs":        "Run skill",
	"/skills/*/revisions":   "Edit skill",
	"/skills/*/chance":      "Answer a skill's question",
	"/skills/*/rollback":    "Roll back skill",
	"/skills/*/replays":     "Report replay",
	"/skills/*/approval":    "Set approval of writes",
	"/skills/*/rasa-action": "Set Rasa action",

	"/skills/*/tool":          "Offer skill as a tool",
	"/skills/*/tool/withdraw": "Withdraw skill's tool",
	"DELETE /skills/*/tool":   "Withdraw skill's tool",

	"/skills/*/requests":           "Change a skill's request",
	"/skills/*/steps/*/requests/*": "Change a skill's request",

	"/batches/*/decide": "Decide on a batch's rows",
	"/batches/*/limit":  "Set a host's limit for batches",

	"/files":                "Upload assistant's files",
	"/assistants/*/files":   "Upload assistant's files",
	"/assistants/*/masking": "Set assistant's masking",
	"/assistants/*/server":  "Set assistant's Rasa server",
	"/trackers":             "Import conversation",
	"/trackers/pull":        "Pull conversation",
	"/trackers/events":      "Add events to conversation",
	"DELETE /trackers/*":    "Delete conversation",

	"/chats/attach":                 "Attach events to chat",
	"/chats/explain":                "Ask the copilot to explain",
	"/chats/*/answers/*/rating":     "Rate answer",
	"/chats/*/proposals/*/runs":     "Run proposal",
	"/guardrails/patterns":          "Add guardrail pattern",
	"/guardrails/patterns/*/delete": "Delete guardrail pattern",

	"/docs":                        "Add documents",
	"/documents":                   "Add documents",
	"/assistants/*/documents":      "Add documents",
	"/assistants/*/documents/rasa": "Add Rasa's manual",
	"/docs/fetch":                  "Fetch document",
	"DELETE /docs":                 "Delete documents",
	"DELETE /docs/*":               "Delete document",

	"/webhooks/*/secret":                 "Replace webhook's secret",
	"/webhooks/*/switch":                 "Switch webhook on or off",
	"/webhooks/*/redeliver":              "Send failed deliveries again",
	"/webhooks/*/deliveries/*/redeliver": "Send delivery again",
}

var pathParameters = regexp.MustCompile(`:\w+`)

// actionOf says in plain words what a route does: "Disable pack" for POST /packs/:id/disable.
func actionOf(r route) string {
	path := pathParameters.ReplaceAllString(strings.TrimPrefix(strings.TrimPrefix(r.path, apiPrefix), "/settings"), "*")
	key := path
	if r.method == http.MethodDelete || onlyReads(r.method) {
		key = r.method + " " + path
	}
	if words, ok := actions[key]; ok {
		return words
	}
	noun, last, ofOne := "", "", false
	for part := range strings.SplitSeq(path, "/") {
		if ofOne = part == "*"; !ofOne {
			noun, last = last, part
		}
	}
	switch {
	case onlyReads(r.method) && ofOne:
		return "View " + singular(last)
	case onlyReads(r.method):
		return strings.TrimSpace("View " + last)
	case r.method == del:
		return "Delete " + singular(last)
	case !ofOne && singular(last) != last:
		return "Add " + singular(last)
	case ofOne || noun == "" || r.method != post:
		return "Change " + singular(last)
	}
	return ui.Capital(strings.ReplaceAll(last, "-", " ")) + " " + singular(noun)
}

func singular(noun string) string {
	switch {
	case noun == "people":
		return "person"
	case strings.HasSuffix(noun, "ches"):
		return strings.TrimSuffix(noun, "es")
	case strings.HasSuffix(noun, "ies"):
		return strings.TrimSuffix(noun, "ies") + "y"
	case strings.HasSuffix(noun, "ss"):
		return noun
	}
	return strings.TrimSuffix(noun, "s")
}
