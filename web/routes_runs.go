package web

import (
	"rote/handlers"
	"rote/handlers/api"
)

func runRoutes(d Deps) []route {
	runs := handlers.Runs{Runner: d.Runner, Library: d.Library, Hosts: d.Hosts, Packs: d.Packs, Batches: d.Batches, FirstSteps: firstSteps(d)}
	fixes := handlers.RunFixes{Runner: d.Runner, Packs: d.Packs}
	retries := handlers.RunRetries{Runner: d.Runner}
	files := handlers.Files{Runner: d.Runner}
	apiRuns := api.Runs{Runner: d.Runner}
	return []route{
		{viewer, get, "/runs", runs.List},
		{viewer, get, "/runs/:id", runs.Show},
		{viewer, get, "/runs/:id/stream", runs.Stream},
		{viewer, get, "/runs/:id/files/:file", files.Get},
		{builder, post, "/runs/:id/cancel", runs.Cancel},
		{builder.upTo(maxBodyWithFiles), post, "/runs/:id/suggestions/:skill", runs.RunSuggestion},
		{builder, post, "/runs/:id/wording", runs.KeepWording},
		{builder, post, "/runs/:id/feedback", fixes.Feedback},
		{builder, post, "/runs/:id/fields", fixes.Answer},
		{builder, get, "/runs/:id/fix", fixes.Show},
		{builder, post, "/runs/:id/fix", fixes.Fix},
		{builder, get, "/runs/:id/again", retries.Ask},
		{builder.upTo(maxBodyWithFiles), post, "/runs/:id/again", retries.Again},
		{builder, post, "/runs/:id/worked", retries.Worked},

		{apiBuilder.upTo(maxBodyWithFiles).unaudited(), post, apiPrefix + "/runs", apiRuns.Submit},
		{apiViewer, get, apiPrefix + "/runs", api.Paged(apiRuns.List)},
		{apiViewer, get, apiPrefix + "/runs/:id", apiRuns.Get},
		{apiViewer, get, apiPrefix + "/runs/:id/events", apiRuns.Events},
		{apiViewer, get, apiPrefix + "/runs/:id/files/:file", files.Get},
		{apiBuilder, post, apiPrefix + "/runs/:id/cancel", apiRuns.Cancel},
		{apiViewer, get, apiPrefix + "/runs/:id/call", apiRuns.Call},
		{apiBuilder.upTo(maxBodyWithFiles), post, apiPrefix + "/runs/:id/retry", apiRuns.Retry},
		{apiBuilder, post, apiPrefix + "/runs/:id/worked", apiRuns.Worked},
	}
}
