package web

import (
	"net/http"

	"rote/handlers"
	"rote/handlers/api"
	"rote/views/settingsview"
)

// maxMessageBody has room for a message's attachments once a form or JSON has encoded them, and for a long log to explain.
const maxMessageBody = 8 << 20

// Asking needs a builder. What only touches one's own chats is left to a person who has become a viewer, and is not audited.
func chatRoutes(d Deps) []route {
	chats := handlers.Chats{Copilot: d.Copilot, Assistants: d.Assistants, Runner: d.Runner}
	guardrails := handlers.Guardrails{Copilot: d.Copilot}
	apiChats := api.Chats{Copilot: d.Copilot}
	asking, apiAsking := builder.upTo(maxMessageBody).unaudited(), apiBuilder.upTo(maxMessageBody).unaudited()
	owner, apiOwner := viewer.unaudited(), apiViewer.unaudited()
	return []route{
		{viewer, get, "/chats", chats.List},
		{viewer, get, "/chats/new", chats.List},
		{asking, post, "/chats", chats.Start},
		{asking, post, "/chats/attach", chats.Attach},
		{asking, post, "/chats/explain", chats.Explain},
		{viewer, get, "/chats/:id", chats.Show},
		{viewer, get, "/chats/:id/export", chats.Export},
		{owner, post, "/chats/:id/rename", chats.Rename},
		{owner, post, "/chats/:id/delete", chats.Delete},
		{asking, post, "/chats/:id/messages", chats.Send},
		{viewer, get, "/chats/:id/answers/:answer/stream", chats.Stream},
		{viewer, get, "/chats/:id/answers/:answer/evidence", chats.Evidence},
		{owner, post, "/chats/:id/answers/:answer/stop", chats.Stop},
		{owner, post, "/chats/:id/answers/:answer/rating", chats.Rate},
		{asking, post, "/chats/:id/answers/:answer/retry", chats.Retry},
		{viewer, get, "/chats/:id/proposals/:proposal/patch", chats.Patch},
		{builder, post, "/chats/:id/proposals/:proposal/apply", chats.Apply},
		{owner, post, "/chats/:id/proposals/:proposal/dismiss", chats.Dismiss},
		{builder, post, "/chats/:id/proposals/:proposal/runs", chats.RunAgain},

		{admin, get, settingsview.GuardrailsPath, guardrails.Show},
		{admin, post, settingsview.GuardrailsPath + "/patterns", guardrails.AddPattern},
		{admin, post, settingsview.GuardrailsPath + "/patterns/:id/delete", guardrails.DeletePattern},
		{admin, post, settingsview.GuardrailsPath + "/pauses/:id/lift", guardrails.LiftPause},

		{apiViewer, get, apiPrefix + "/chats", api.Paged(apiChats.List)},
		{apiAsking, post, apiPrefix + "/chats", apiChats.Create},
		{apiAsking, post, apiPrefix + "/chats/explain", api.Strict(apiChats.Explain)},
		{apiViewer, get, apiPrefix + "/chats/:id", apiChats.Get},
		{apiOwner, http.MethodPatch, apiPrefix + "/chats/:id", api.Strict(apiChats.Rename)},
		{apiOwner, del, apiPrefix + "/chats/:id", apiChats.Delete},
		{apiAsking, post, apiPrefix + "/chats/:id/messages", api.Strict(apiChats.Send)},
		{apiViewer, get, apiPrefix + "/chats/:id/answers/:answer", apiChats.Resume},
		{apiViewer, get, apiPrefix + "/chats/:id/answers/:answer/evidence", apiChats.Evidence},
		{apiOwner, post, apiPrefix + "/chats/:id/answers/:answer/stop", apiChats.Stop},
		{apiOwner, put, apiPrefix + "/chats/:id/answers/:answer/rating", api.Strict(apiChats.Rate)},
		{apiAsking, post, apiPrefix + "/chats/:id/answers/:answer/retry", apiChats.Retry},
	}
}
