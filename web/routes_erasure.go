package web

import (
	"rote/handlers"
	"rote/handlers/api"
	"rote/internal/admin/erasure"
)

// A value to erase is always in a body, so that it reaches no log and no browser's history.
func erasureRoutes(d Deps) []route {
	eraser := erasure.New(d.DB, d.Runner, d.Batches)
	pages, apiErasure := handlers.Erasure{Eraser: eraser}, api.Erasure{Eraser: eraser}
	return []route{
		{admin, get, "/settings/erasure", pages.Show},
		{admin, post, "/settings/erasure/preview", pages.Preview},
		{admin, post, "/settings/erasure", pages.Erase},

		{apiAdmin, post, apiPrefix + "/erasure/preview", api.Strict(apiErasure.Preview)},
		{apiAdmin, post, apiPrefix + "/erasure", api.Strict(apiErasure.Erase)},
	}
}
