package web

import (
	"net/http"
	"slices"

	"rote/handlers"
	"rote/handlers/api"
	"rote/internal/automate/packs"
)

func packRoutes(d Deps) []route { return slices.Concat(packPageRoutes(d), packAPIRoutes(d)) }

// packForm leaves room for the rest of a form around a file of the largest size.
const packForm = packs.MaxFileBytes + maxBody

func packPageRoutes(d Deps) []route {
	all, corrections := handlers.Packs{Packs: d.Packs, Hosts: d.Hosts}, handlers.Corrections{Packs: d.Packs, Hosts: d.Hosts}
	files := handlers.PackFiles{Packs: d.Packs}
	return []route{
		{viewer, get, "/packs", all.List},
		{builder, get, "/packs/new", all.New},
		{builder, post, "/packs", all.Create},
		{builder, get, "/packs/import", files.Choose},
		{builder.upTo(packForm).unaudited(), post, "/packs/preview", files.Preview},
		{builder.upTo(packForm), post, "/packs/import", files.Import},
		{viewer, get, "/packs/:id", all.Show},
		{viewer, get, "/packs/:id/export", files.Export},
		{builder, get, "/packs/:id/edit", all.Edit},
		{builder, post, "/packs/:id/edit", all.Update},
		{builder, post, "/packs/:id/enable", all.Switch(true)},
		{builder, post, "/packs/:id/disable", all.Switch(false)},
		{builder, post, "/packs/:id/delete", all.Delete},

		{viewer, get, "/corrections", corrections.List},
		{builder, get, "/corrections/new", corrections.New},
		{builder, post, "/corrections", corrections.Create},
		{builder, post, "/corrections/move", corrections.Move},
		{viewer, get, "/corrections/:id", corrections.Show},
		{builder, get, "/corrections/:id/edit", corrections.Edit},
		{builder, post, "/corrections/:id/edit", corrections.Update},
		{builder, post, "/corrections/:id/enable", corrections.Switch(true)},
		{builder, post, "/corrections/:id/disable", corrections.Switch(false)},
		{builder, post, "/corrections/:id/delete", corrections.Delete},
		{builder, post, "/feedback/:id/dismiss", corrections.Dismiss},
	}
}

func packAPIRoutes(d Deps) []route {
	all, corrections, feedback := api.Packs{Packs: d.Packs}, api.Corrections{Packs: d.Packs}, api.Feedback{Packs: d.Packs}
	return []route{
		{apiViewer, get, apiPrefix + "/packs", api.Paged(all.List)},
		{apiBuilder, post, apiPrefix + "/packs", api.Strict(all.Create)},
		{apiBuilder.upTo(packs.MaxFileBytes), post, apiPrefix + "/packs/import", all.Import},
		{apiViewer, get, apiPrefix + "/packs/:id", all.Get},
		{apiBuilder, http.MethodPatch, apiPrefix + "/packs/:id", api.Strict(all.Update)},
		{apiBuilder, del, apiPrefix + "/packs/:id", all.Delete},
		{apiViewer, get, apiPrefix + "/packs/:id/statistics", all.Statistics},
		{apiViewer, get, apiPrefix + "/packs/:id/export", handlers.PackFiles{Packs: d.Packs}.Export},

		{apiViewer, get, apiPrefix + "/corrections", api.Paged(corrections.List)},
		{apiBuilder, post, apiPrefix + "/corrections", api.Lenient(corrections.Create)},
		{apiViewer, get, apiPrefix + "/corrections/:id", corrections.Get},
		{apiBuilder, http.MethodPatch, apiPrefix + "/corrections/:id", api.Strict(corrections.Update)},
		{apiBuilder, del, apiPrefix + "/corrections/:id", corrections.Delete},

		{apiViewer, get, apiPrefix + "/feedback", api.Paged(feedback.List)},
		{apiBuilder, post, apiPrefix + "/feedback", api.Lenient(feedback.Create)},
		{apiViewer, get, apiPrefix + "/runs/:id/feedback", api.Paged(feedback.List)},
		{apiBuilder, post, apiPrefix + "/runs/:id/feedback", api.Lenient(feedback.OnRun)},
	}
}
