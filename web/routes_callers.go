package web

import "rote/handlers/api"

func callerRoutes(d Deps) []route {
	runs := api.Runs{Runner: d.Runner}
	return []route{
		{apiViewer, get, apiPrefix + "/skills/:id/inputs", runs.Inputs},
		{apiBuilder.upTo(maxBodyWithFiles), post, apiPrefix + "/skills/:id/runs", runs.SubmitSkill},
	}
}
