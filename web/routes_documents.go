package web

import (
	"rote/handlers"
	"rote/handlers/api"
	"rote/internal/assist/search"
)

func documentRoutes(d Deps) []route {
	documents := handlers.Documents{Search: d.Search, Assistants: d.Assistants}
	manual := handlers.Manual{Search: d.Search}
	apiDocuments := api.Documents{Search: d.Search, Assistants: d.Assistants}
	return []route{
		{viewer, get, search.ManualPath, manual.List},
		{viewer, get, search.ManualPath + "/:page", manual.Show},

		{viewer, get, "/assistants/:id/documents", documents.List},
		{builder.upTo(search.MaxUpload), post, "/assistants/:id/documents", documents.Upload},
		{builder, post, "/assistants/:id/documents/fetch", documents.Fetch},
		{builder, post, "/assistants/:id/documents/rasa", documents.FetchRasaManual},
		{builder, post, "/assistants/:id/documents/delete", documents.DeleteSource},

		{viewer, get, "/documents", documents.List},
		{builder.upTo(search.MaxUpload), post, "/documents", documents.Upload},
		{builder, post, "/documents/fetch", documents.Fetch},
		{builder, post, "/documents/delete", documents.DeleteSource},
		{viewer, get, "/documents/:document", documents.Show},
		{builder, post, "/documents/:document/delete", documents.Delete},

		{apiViewer, get, apiPrefix + "/docs", api.Paged(apiDocuments.List)},
		{apiBuilder.upTo(search.MaxUpload), post, apiPrefix + "/docs", api.File(apiDocuments.Upload)},
		{apiBuilder, del, apiPrefix + "/docs", apiDocuments.DeleteSource},
		{apiBuilder, post, apiPrefix + "/docs/fetch", api.Strict(apiDocuments.Fetch)},
		{apiViewer, get, apiPrefix + "/docs/search", apiDocuments.Find},
		{apiViewer, get, apiPrefix + "/docs/:id", apiDocuments.Get},
		{apiBuilder, del, apiPrefix + "/docs/:id", apiDocuments.Delete},
	}
}
