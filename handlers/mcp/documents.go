package mcp

import (
	"context"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"rote/internal/access/auth"
	"rote/internal/assist/search"
	"rote/internal/platform/fault"
)

func (s Services) documentTools() []tool {
	return []tool{newTool(auth.Viewer, sdk.Tool{
		Name: "search_docs", Title: "Search documents", Annotations: readsOnly(),
		Description: "Search Rote's manual and the documents that people have added. Gives the best passage of each matching document, best first.",
	}, s.searchDocs)}
}

type searchArguments struct {
	Query     string `json:"query" jsonschema:"A question, or some words"`
	Assistant string `json:"assistant,omitempty" jsonschema:"The assistant whose own documents are searched too. Default: the one named default"`
	Limit     *int   `json:"limit,omitempty" jsonschema:"From 1 to 20. Default 5"`
}

type searchReport struct {
	Items []search.Result `json:"items"`
}

func (s Services) searchDocs(ctx context.Context, in searchArguments) (report searchReport, err error) {
	if strings.TrimSpace(in.Query) == "" {
		return report, fault.Invalid("query", "is empty; give a question, or some words")
	}
	limit, err := within("limit", in.Limit, 5, 1, 20)
	if err != nil {
		return report, err
	}
	// The default assistant does not exist until something has been uploaded.
	assistant, err := s.Assistants.Named(ctx, in.Assistant)
	if err != nil && (in.Assistant != "" || !fault.Is(err, fault.KindNotFound)) {
		return report, err
	}
	report.Items, err = s.Search.Search(ctx, search.Query{AssistantID: assistant.ID, Messages: []string{in.Query}, Limit: limit})
	for i, result := range report.Items {
		if strings.HasPrefix(result.URL, "/") {
			report.Items[i].URL = auth.Origin(ctx) + result.URL
		}
	}
	return report, err
}
