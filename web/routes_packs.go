package web

import (
	"net/http"
	"slices"

	"rote/handlers"
	"rote/handlers/api"
	"rote/internal/packs"
)

func packRoutes(d Deps) []route { return slices.Concat(packAPIRoutes(d)) }

func packAPIRoutes(d Deps) []route {
	all, corrections, feedback := api.Packs{Packs: d.Packs}, api.Corrections{Packs: d.Packs}, api.Feedback{Packs: d.Packs}
	return []route{
		{apiViewer, get, apiPrefix + "/packs", all.List},
		{apiBuilder, post, apiPrefix + "/packs", all.Create},
		{apiBuilder.upTo(packs.MaxFileBytes), post, apiPrefix + "/packs/import", all.Import},
		{apiViewer, get, apiPrefix + "/packs/:id", all.Get},
		{apiBuilder, http.MethodPatch, apiPrefix + "/packs/:id", all.Update},
		{apiBuilder, del, apiPrefix + "/packs/:id", all.Delete},
		{apiViewer, get, apiPrefix + "/packs/:id/statistics", all.Statistics},
		{apiViewer, get, apiPrefix + "/packs/:id/export", handlers.PackFiles{Packs: d.Packs}.Export},

		{apiViewer, get, apiPrefix + "/corrections", corrections.List},
		{apiBuilder, post, apiPrefix + "/corrections", corrections.Create},
		{apiViewer, get, apiPrefix + "/corrections/:id", corrections.Get},
		{apiBuilder, http.MethodPatch, apiPrefix + "/corrections/:id", corrections.Update},
		{apiBuilder, del, apiPrefix + "/corrections/:id", corrections.Delete},

		{apiViewer, get, apiPrefix + "/feedback", feedback.List},
		{apiBuilder, post, apiPrefix + "/feedback", feedback.Create},
		{apiViewer, get, apiPrefix + "/runs/:id/feedback", feedback.List},
		{apiBuilder, post, apiPrefix + "/runs/:id/feedback", feedback.OnRun},
	}
}
