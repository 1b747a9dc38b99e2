package web

import (
	"net/http"

	"rote/handlers"
	"rote/handlers/api"
	"rote/internal/assist/assistants"
	"rote/internal/assist/rasaclient"
)

func assistantRoutes(d Deps) []route {
	pages := handlers.Assistants{Assistants: d.Assistants}
	files := handlers.AssistantFiles{Assistants: d.Assistants}
	logs := handlers.AssistantLogs{Assistants: d.Assistants}
	conversations := handlers.Conversations{Assistants: d.Assistants}
	apiAssistants := api.Assistants{Assistants: d.Assistants}
	trackers := api.Trackers{Assistants: d.Assistants}
	return []route{
		{viewer, get, "/assistants", pages.List},
		{builder, post, "/assistants", pages.Create},
		{builder, get, "/assistants/:id/settings", pages.Settings},
		{builder, post, "/assistants/:id/rename", pages.Rename},
		{builder, post, "/assistants/:id/masking", pages.SetMasking},
		{builder, post, "/assistants/:id/server", pages.SetServer},
		{builder, post, "/assistants/:id/delete", pages.Delete},

		{viewer, get, "/assistants/:id", files.List},
		{viewer, get, "/assistants/:id/file", files.Show},
		{builder.upTo(assistants.MaxZipBytes), post, "/assistants/:id/files", files.Upload},

		{viewer, get, "/assistants/:id/logs", logs.List},
		{builder.upTo(assistants.MaxLogBytes), post, "/assistants/:id/logs", logs.Add},
		{viewer, get, "/assistants/:id/logs/:log", logs.Show},
		{viewer, get, "/assistants/:id/logs/:log/download", logs.Download},
		{builder, post, "/assistants/:id/logs/:log/delete", logs.Delete},

		{viewer, get, "/conversations", conversations.List},
		{builder, get, "/conversations/import", conversations.ImportPage},
		{builder.upTo(rasaclient.MaxTrackerBytes), post, "/conversations/import", conversations.Import},
		{builder, post, "/conversations/pull", conversations.Pull},
		{viewer, get, "/conversations/:id", conversations.Show},
		{viewer, get, "/conversations/:id/state", conversations.State},
		{viewer, get, "/conversations/:id/download", conversations.Download},
		{builder, post, "/conversations/:id/delete", conversations.Delete},

		{apiViewer, get, apiPrefix + "/assistants", api.Paged(apiAssistants.List)},
		{apiBuilder, post, apiPrefix + "/assistants", api.Strict(apiAssistants.Create)},
		{apiViewer, get, apiPrefix + "/assistants/:id", apiAssistants.Get},
		{apiBuilder, http.MethodPatch, apiPrefix + "/assistants/:id", api.Strict(apiAssistants.Update)},
		{apiBuilder, del, apiPrefix + "/assistants/:id", apiAssistants.Delete},
		{apiBuilder, put, apiPrefix + "/assistants/:id/server", api.Strict(apiAssistants.SetServer)},
		{apiBuilder.upTo(assistants.MaxZipBytes), post, apiPrefix + "/files", api.File(apiAssistants.UploadProject)},
		{apiViewer, get, apiPrefix + "/files", apiAssistants.Files},
		{apiViewer, get, apiPrefix + "/files/content", apiAssistants.File},
		{apiBuilder.upTo(assistants.MaxLogBytes), post, apiPrefix + "/logs", api.File(apiAssistants.AddLog)},
		{apiViewer, get, apiPrefix + "/logs", apiAssistants.Logs},
		{apiViewer, get, apiPrefix + "/logs/:id", apiAssistants.Log},
		{apiBuilder, del, apiPrefix + "/logs/:id", apiAssistants.DeleteLog},

		{apiBuilder.upTo(rasaclient.MaxTrackerBytes), post, apiPrefix + "/trackers", api.File(trackers.Import)},
		{apiBuilder.upTo(maxBodyWithFiles).unaudited(), post, apiPrefix + "/trackers/events", api.File(trackers.PostEvents)},
		{apiBuilder, post, apiPrefix + "/trackers/pull", api.Strict(trackers.Pull)},
		{apiViewer, get, apiPrefix + "/trackers", trackers.List},
		{apiViewer, get, apiPrefix + "/trackers/:id", trackers.Get},
		{apiViewer, get, apiPrefix + "/trackers/:id/context", trackers.Context},
		{apiBuilder, del, apiPrefix + "/trackers/:id", trackers.Delete},
	}
}
