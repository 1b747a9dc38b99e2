package web

import (
	"rote/handlers"
	"rote/handlers/api"
)

func skillRoutes(d Deps) []route {
	skills := handlers.Skills{Library: d.Library, Hosts: d.Hosts, Runner: d.Runner}
	apiSkills := api.Skills{Library: d.Library}
	return []route{
		{viewer, get, "/skills", skills.List},
		{viewer, get, "/skills/:id", skills.Show},
		{builder, post, "/skills/:id/runs", skills.Run},
		{admin, post, "/skills/:id/deprecate", skills.Deprecate},
		{admin, post, "/skills/:id/restore", skills.Restore},
		{builder, post, "/skills/:id/release", skills.Release},
		{builder, post, "/skills/:id/wordings", skills.AddWording},
		{builder, post, "/skills/:id/approval", skills.SetApproval},

		{apiBuilder, post, apiPrefix + "/skills", apiSkills.Record},
		{apiViewer, get, apiPrefix + "/skills", apiSkills.List},
		{apiViewer, post, apiPrefix + "/skills/find", apiSkills.Find},
		{apiBuilder, post, apiPrefix + "/skills/deprecate", apiSkills.DeprecateTask},
		{apiViewer, get, apiPrefix + "/skills/:id", apiSkills.Get},
		{apiBuilder, del, apiPrefix + "/skills/:id", apiSkills.Deprecate},
		{apiBuilder, post, apiPrefix + "/skills/:id/replays", apiSkills.Report},
		{apiBuilder, post, apiPrefix + "/skills/:id/restore", apiSkills.Restore},
		{apiBuilder, post, apiPrefix + "/skills/:id/release", apiSkills.Release},
		{apiBuilder, post, apiPrefix + "/skills/:id/wordings", apiSkills.AddWording},
		{apiBuilder, post, apiPrefix + "/skills/:id/approval", apiSkills.SetApproval},
	}
}
