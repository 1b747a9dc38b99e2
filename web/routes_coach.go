package web

import (
	"rote/handlers"
	"rote/handlers/api"
)

// A run's own events record each move, so the audit log does not.
func coachRoutes(d Deps) []route {
	coach, apiCoach := handlers.Coach{Runner: d.Runner}, api.Coach{Runner: d.Runner}
	return []route{
		{builder, post, "/runs/:id/coach", coach.Start},
		{builder, get, "/runs/:id/coach", coach.Show},
		{builder, get, "/runs/:id/coach/stream", coach.Stream},
		{builder, get, "/runs/:id/coach/picture", coach.Picture},
		{builder.unaudited(), post, "/runs/:id/coach/moves", coach.Move},

		{apiBuilder, get, apiPrefix + "/runs/:id/scene", apiCoach.Scene},
		{apiBuilder, get, apiPrefix + "/runs/:id/scene/picture", coach.Picture},
		{apiBuilder.unaudited(), post, apiPrefix + "/runs/:id/moves", apiCoach.Move},
	}
}
