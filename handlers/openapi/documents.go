package openapi

import (
	"rote/handlers/api"
	"rote/internal/assist/search"
	"rote/internal/model/assistant"
	"rote/internal/model/paging"
)

func documents() resource {
	shared, source := flag("shared", "The documents that are for all assistants."), "The upload or address that they came from."
	return resource{"Documents", "What the copilot and MCP search.", []operation{
		op("POST /docs", "addDocuments", "Add documents").with(ofAssistant, shared, fileName).takesFile("A document, or a zip of them.").gives(search.Added{}, "What was added."),
		op("POST /docs/fetch", "fetchDocuments", "Add the document or zip at an address").with(ofAssistant, shared).takes(api.DocumentAddress{}).gives(search.Added{}, "What was added."),
		op("GET /docs/search", "searchDocuments", "Search").about("Once an assistant has documents, only those are searched.").
			with(needed("q", "A question, or some words."), ofAssistant, shared, whole("limit", "The most results.", search.DefaultLimit, 1, search.MaxLimit)).
			gives(api.DocumentResults{}, "Best first, one for each document."),
		op("GET /docs", "listDocuments", "List documents").with(ofAssistant, shared, text("source", source)).paged().gives(paging.Page[assistant.Document]{}, "By path."),
		op("DELETE /docs", "deleteDocuments", "Erase the documents of one source").with(ofAssistant, shared, needed("source", source)).gives(api.DocumentsRemoved{}, "Their number."),
		op("GET /docs/:id", "getDocument", "Get a document").gives(api.DocumentText{}, "The document with its text."),
		op("DELETE /docs/:id", "deleteDocument", "Erase a document").givesNothing(),
	}}
}

var documentNotes = []note{
	{of: api.DocumentAddress{}, needs: needs("url")},
}
