package openapi

import (
	"net/http"

	"rote/handlers/api"
	"rote/internal/assist/rasaaction"
	"rote/internal/automate/webhooks"
	"rote/internal/model/paging"
	"rote/internal/model/skill"
	"rote/internal/model/webhook"
)

func callers() resource {
	messages := oneOf{map[string]any{}, []map[string]any{}}
	return resource{"MCP and Rasa", "Ways for an assistant to call skills in its own protocol.", []operation{
		op("POST /mcp", "callMCP", "Send a Model Context Protocol message").
			about("Streamable HTTP, with no sessions. tools/list describes the tools. Up to version 2025-03-26, a request may be a batch. An Origin must be Rote's own.").
			takesLoosely(messages).gives(messages, "A JSON-RPC reply, or those to a batch.").sends(http.StatusAccepted, "A notification was taken.").
			sends(http.StatusBadRequest, "It is not a message of the protocol.", media{"text/plain", ""}, media{jsonType, map[string]any{}}).
			sends(http.StatusUnsupportedMediaType, "Content-Type is not application/json.", media{"text/plain", ""}),
		op("GET /skills/:id/tool", "getTool", "Get a skill's MCP tool").about("A skill that has none gives a 404.").gives(skill.Tool{}, "The tool."),
		op("PUT /skills/:id/tool", "offerTool", "Offer a skill as an MCP tool of its own").about("It replaces the tool that the skill has.").
			takes(skill.Tool{}).gives(skill.Tool{}, "The tool."),
		op("DELETE /skills/:id/tool", "withdrawTool", "Withdraw a skill's MCP tool").givesNothing(),
		op("POST /rasa/webhook", "callRasaAction", "Run a Rasa custom action").about("A call gets the same run until the conversation has heard how that run ended.").
			with(wait("the run's end; by default 45")).takesLoosely(rasaaction.Call{}).gives(rasaaction.Reply{}, "Slot events and a response, whatever became of the run.").
			answers(http.StatusBadRequest, api.RasaRejection{}, "The body is not Rasa's.").answers(http.StatusNotFound, api.RasaRejection{}, "No skill has this action."),
		op("GET /skills/:id/rasa-action", "getRasaAction", "Get a skill's Rasa action").gives(skill.RasaAction{}, "The action."),
		op("PUT /skills/:id/rasa-action", "setRasaAction", "Name a skill's Rasa action and its slots").about("What is left out gets its default.").
			takes(skill.RasaAction{}).gives(skill.RasaAction{}, "The action."),
	}}
}

func webhooksResource() resource {
	const withSecret, attempted = "The webhook with its secret, which is not shown again.", "The delivery, whose last attempt says how it went."
	return resource{"Webhooks", "Signed messages for a run that waits or fails, a quarantine and a finished batch.", []operation{
		op("GET /webhooks", "listWebhooks", "List webhooks").gives(paging.Page[webhooks.Webhook]{}, "All of them, by name."),
		op("POST /webhooks", "createWebhook", "Add a webhook").takes(webhooks.Input{}).answers(http.StatusCreated, webhooks.Webhook{}, withSecret).laterPosts(webhooks.Message{}),
		op("GET /webhooks/:id", "getWebhook", "Get a webhook").gives(webhooks.Webhook{}, "The webhook."),
		op("PUT /webhooks/:id", "updateWebhook", "Change a webhook").about("What is left out keeps its value.").takes(webhooks.Input{}).gives(webhooks.Webhook{}, "The webhook."),
		op("DELETE /webhooks/:id", "deleteWebhook", "Erase a webhook with its deliveries").givesNothing(),
		op("POST /webhooks/:id/secret", "replaceWebhookSecret", "Replace the signing secret").about("The old one signs too for a day.").gives(webhooks.Webhook{}, withSecret),
		op("POST /webhooks/:id/test", "testWebhook", "Send a test").gives(webhook.Delivery{}, attempted),
		op("GET /webhooks/:id/deliveries", "listDeliveries", "List a webhook's deliveries").
			with(choice[webhook.DeliveryState]("state", ""), text("q", "Part of a host's name, or a whole id.")).paged().gives(paging.Page[webhook.Delivery]{}, "Newest first."),
		op("POST /webhooks/:id/deliveries/:delivery/redeliver", "redeliver", "Make one more attempt now").gives(webhook.Delivery{}, attempted),
	}}
}

func service() resource {
	return resource{"Service", "These need no token.", []operation{
		op("GET /healthz", "checkHealth", "See that the process is up").sends(http.StatusOK, "It is.", media{"text/plain", ""}),
		op("GET /readyz", "checkReadiness", "See that the database and the browser answer").sends(http.StatusOK, "They do.", media{"text/plain", ""}),
		op("GET /openapi.json", "getOpenAPI", "Get this document").gives(map[string]any{}, "OpenAPI 3.0."),
	}}
}

var callerNotes = []note{
	{of: rasaaction.Call{}, needs: needs("next_action", "tracker")},
	{of: rasaaction.Conversation{}, needs: needs("events")},
	{of: skill.Tool{}, name: "Tool", needs: needs("name"), fields: words{
		"name":        "A letter, then up to 63 letters, digits, _ and -. No other tool may have it, in any letter case.",
		"description": "Tells a model when to use the tool, in up to 1,000 characters.",
	}},
	{of: skill.RasaAction{}, name: "RasaAction", fields: words{
		"inputs": "The Rasa slot of each input.", "outputs": "The Rasa slot of each output.", "own_responses": "Say the domain's responses in place of Rote's sentences.",
	}},
	{of: webhooks.Input{}, fields: words{"url": "Needed for a new webhook. It is sealed.", "name": "Default: the address's host.", "events": "Default: all."}},
	{of: webhooks.Webhook{}, fields: words{
		"origin": "The address without its path, which may hold a token.", "pending": "Deliveries that will be tried.", "failed": "Deliveries that were given up.",
	}},
	{of: webhooks.Message{}, fields: words{"timestamp": "When it happened.", "text": "A sentence with a link, for a chat."}},
	{of: webhook.DeliveryAttempt{}, fields: words{"status": "0 if no answer came.", "problem": "Empty if it was accepted."}},
}
