package openapi

import (
	"net/http"

	"rote/handlers/api"
	"rote/internal/assist/assistants"
	"rote/internal/format/rasa"
	"rote/internal/format/tracker"
	"rote/internal/model/assistant"
	"rote/internal/model/paging"
)

func assistantsResource() resource {
	return resource{"Assistants", "An assistant is a builder's project: its files, logs, documents and conversations.", []operation{
		op("GET /assistants", "listAssistants", "List assistants").with(text("q", "Part of a name.")).paged().gives(paging.Page[assistant.Summary]{}, "A page of assistants."),
		op("POST /assistants", "createAssistant", "Make an assistant").takes(api.NewAssistant{}).answers(http.StatusCreated, assistant.Assistant{}, "The assistant."),
		op("GET /assistants/:id", "getAssistant", "Get an assistant").gives(assistant.Summary{}, "The assistant, with counts of what it holds."),
		op("PATCH /assistants/:id", "updateAssistant", "Rename an assistant, or change its masking").takes(assistants.Change{}).gives(assistant.Summary{}, "The assistant."),
		op("DELETE /assistants/:id", "deleteAssistant", "Erase an assistant and all that it holds").givesNothing(),
		op("PUT /assistants/:id/server", "setRasaServer", "Say where conversations are pulled from").takes(rasa.Server{}).givesNothing(),
		op("POST /files", "uploadProject", "Replace an assistant's files").with(ofAssistant, fileName).takesFile("A zip of the project.").gives(assistants.Upload{}, "What was kept and what changed."),
		op("GET /files", "listFiles", "List an assistant's files").with(ofAssistant, text("q", "Text to look for."), flag("changed", "Only those that the last upload changed.")).paged().
			gives(paging.Page[assistant.File]{}, "Without their contents."),
		op("GET /files/content", "getFile", "Get a file").with(ofAssistant, needed("path", "Its path in the project.")).gives(assistant.File{}, "The file."),
		op("POST /logs", "addLog", "Store a log").with(ofAssistant, fileName).takesFile("The log's text.").gives(assistant.Log{}, "The log, without its content."),
		op("GET /logs", "listLogs", "List an assistant's logs").with(ofAssistant, text("q", "Text to look for.")).paged().gives(paging.Page[assistant.Log]{}, "Without their contents."),
		op("GET /logs/:id", "getLog", "Get a log").gives(assistant.Log{}, "The log."),
		op("DELETE /logs/:id", "deleteLog", "Erase a log").givesNothing(),
	}}
}

func trackers() resource {
	const imported = "The conversations that were added or extended."
	sender := text("sender_id", "For events that name no sender.")
	return resource{"Trackers", "A tracker is the ordered events of a conversation or a run, in Rasa's format.", []operation{
		op("POST /trackers", "importTrackers", "Import conversations").with(ofAssistant, fileName, sender).takesFile("A file of trackers or events.").gives(assistants.Import{}, imported),
		op("POST /trackers/events", "appendEvents", "Append events as they happen").with(ofAssistant, sender).takesFile("An event or a list of events, in JSON.").gives(assistants.Import{}, imported),
		op("POST /trackers/pull", "pullTracker", "Import a conversation from the assistant's Rasa server").with(ofAssistant).takes(api.TrackerPull{}).gives(assistants.Import{}, imported),
		op("GET /trackers", "listTrackers", "List conversations").
			with(ofAssistant, text("q", "Text to look for."), text("intent", "Only those with this intent."), text("action", "Only those with this action."),
				text("flow", "Only those with this flow."), flag("fallback", "Only those with a fallback.")).paged().
			gives(paging.Page[assistant.FoundConversation]{}, "A page of conversations."),
		op("GET /trackers/:id", "getTracker", "Get a conversation or a run as a tracker").with(ofAssistant).gives(tracker.Export{}, "The tracker."),
		op("GET /trackers/:id/context", "getTrackerContext", "Get a tracker's history and state").with(ofAssistant, place("at", "As of this many events. Default: all.")).
			gives(tracker.Context{}, "What the copilot is told of it."),
		op("DELETE /trackers/:id", "deleteTracker", "Erase a conversation").givesNothing(),
	}}
}

var assistantNotes = []note{
	{of: assistant.Conversation{}, name: "Conversation"},
	{of: assistant.FoundConversation{}, name: "FoundConversation"},
	{of: assistant.Document{}, name: "Document"},
	{of: api.NewAssistant{}, needs: needs("name")},
	{of: api.TrackerPull{}, needs: needs("sender_id")},
	{of: assistants.Import{}, name: "TrackerImport"},
	{of: tracker.State{}, about: "Where a conversation stands. It is {} for no tracker.", mayBeEmpty: true},
}
