package web

import (
	"rote/handlers"
	"rote/handlers/api"
)

func batchRoutes(d Deps) []route {
	batches := handlers.Batches{Batches: d.Batches, Library: d.Library, Runner: d.Runner, HasModel: d.Model.Configured()}
	apiBatches := api.Batches{Batches: d.Batches, Runner: d.Runner}
	return []route{
		{viewer, get, "/batches", batches.List},
		{builder, get, "/batches/new", batches.New},
		{builder.upTo(maxBodyWithFiles), post, "/batches", batches.Create},
		{viewer, get, "/batches/:id", batches.Show},
		{viewer, get, "/batches/:id/stream", batches.Stream},
		{viewer, get, "/batches/:id/results", batches.Results},
		{builder.unaudited(), post, "/batches/:id/plan", batches.Preview},
		{builder, post, "/batches/:id/rehearse", batches.Rehearse},
		{builder, post, "/batches/:id/start", batches.Start},
		{builder, post, "/batches/:id/pause", batches.Pause},
		{builder, post, "/batches/:id/resume", batches.Resume},
		{builder, post, "/batches/:id/cancel", batches.Cancel},
		{builder, post, "/batches/:id/decide", batches.Decide},
		{builder, post, "/batches/:id/limit", batches.SetLimit},
		{builder, post, "/batches/:id/delete", batches.Delete},

		{apiBuilder.upTo(maxBodyWithFiles), post, apiPrefix + "/batches", api.File(apiBatches.Create)},
		{apiViewer, get, apiPrefix + "/batches", api.Paged(apiBatches.List)},
		{apiViewer, get, apiPrefix + "/batches/:id", apiBatches.Get},
		{apiViewer, get, apiPrefix + "/batches/:id/rows", api.Paged(apiBatches.Rows)},
		{apiViewer, get, apiPrefix + "/batches/:id/results", batches.Results},
		{apiBuilder, put, apiPrefix + "/batches/:id/plan", api.Strict(apiBatches.SetPlan)},
		{apiBuilder, post, apiPrefix + "/batches/:id/rehearse", apiBatches.Rehearse},
		{apiBuilder, post, apiPrefix + "/batches/:id/start", apiBatches.Start},
		{apiBuilder, post, apiPrefix + "/batches/:id/pause", apiBatches.Pause},
		{apiBuilder, post, apiPrefix + "/batches/:id/resume", apiBatches.Resume},
		{apiBuilder, post, apiPrefix + "/batches/:id/cancel", apiBatches.Cancel},
		{apiBuilder, post, apiPrefix + "/batches/:id/decide", api.Strict(apiBatches.Decide)},
		{apiBuilder, del, apiPrefix + "/batches/:id", apiBatches.Delete},
		{apiViewer, get, apiPrefix + "/hosts/:host/batch-limit", apiBatches.HostLimit},
		{apiBuilder, put, apiPrefix + "/hosts/:host/batch-limit", api.Strict(apiBatches.SetHostLimit)},
	}
}
