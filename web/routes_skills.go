package web

import (
	"rote/handlers"
	"rote/handlers/api"
	"rote/internal/format/skillfile"
)

// maxImportForm has room for a file in base64, as the preview's form sends it back.
const maxImportForm = skillfile.MaxSize/3*4 + maxBody

func skillRoutes(d Deps) []route {
	skills := handlers.Skills{Library: d.Library, Hosts: d.Hosts, Runner: d.Runner}
	apiSkills := api.Skills{Library: d.Library, Packs: d.Packs}
	return []route{
		{viewer, get, "/skills", skills.List},
		{viewer, get, "/skills/export", skills.Export},
		{builder, get, "/skills/import", skills.ImportForm},
		{builder.upTo(maxImportForm), post, "/skills/import", skills.Import},
		{viewer, get, "/skills/:id", skills.Show},
		{builder, get, "/skills/:id/edit", skills.Editor},
		{builder.upTo(maxBodyWithFiles), post, "/skills/:id/edit", skills.Edit},
		{builder, get, "/skills/:id/steps/:step/requests/:request", skills.Contract},
		{builder, post, "/skills/:id/steps/:step/requests/:request", skills.ChangeContract},
		{builder, post, "/skills/:id/rollback", skills.Rollback},
		{builder, post, "/skills/:id/chance", skills.AnswerChance},
		{builder.upTo(maxBodyWithFiles), post, "/skills/:id/runs", skills.Run},
		{admin, post, "/skills/:id/deprecate", skills.Deprecate},
		{admin, post, "/skills/:id/restore", skills.Restore},
		{builder, post, "/skills/:id/release", skills.Release},
		{builder, post, "/skills/:id/wordings", skills.AddWording},
		{builder, post, "/skills/:id/wordings/remove", skills.RemoveWording},
		{builder, post, "/skills/:id/approval", skills.SetApproval},

		{apiBuilder.unaudited(), post, apiPrefix + "/skills", api.Lenient(apiSkills.Record)},
		{apiViewer, get, apiPrefix + "/skills", api.Paged(apiSkills.List)},
		{apiViewer.unaudited(), post, apiPrefix + "/skills/find", api.Lenient(apiSkills.Find)},
		{apiBuilder, post, apiPrefix + "/skills/deprecate", api.Strict(apiSkills.DeprecateTask)},
		{apiViewer, get, apiPrefix + "/skills/:id", apiSkills.Get},
		{apiBuilder, del, apiPrefix + "/skills/:id", apiSkills.Deprecate},
		{apiBuilder.unaudited(), post, apiPrefix + "/skills/:id/replays", api.Lenient(apiSkills.Report)},
		{apiBuilder, post, apiPrefix + "/skills/:id/restore", apiSkills.Restore},
		{apiBuilder, post, apiPrefix + "/skills/:id/release", apiSkills.Release},
		{apiBuilder, post, apiPrefix + "/skills/:id/wordings", api.Strict(apiSkills.AddWording)},
		{apiBuilder, del, apiPrefix + "/skills/:id/wordings", apiSkills.RemoveWording},
		{apiViewer, get, apiPrefix + "/skills/:id/revisions", apiSkills.Revisions},
		{apiBuilder, post, apiPrefix + "/skills/:id/revisions", apiSkills.Edit},
		{apiBuilder, post, apiPrefix + "/skills/:id/requests", api.Strict(apiSkills.ChangeRequest)},
		{apiBuilder, post, apiPrefix + "/skills/:id/rollback", api.Strict(apiSkills.Rollback)},
		{apiViewer, get, apiPrefix + "/skills/export", apiSkills.Export},
		{apiBuilder.upTo(skillfile.MaxSize), post, apiPrefix + "/skills/import", apiSkills.Import},
		{apiBuilder, post, apiPrefix + "/skills/:id/approval", api.Strict(apiSkills.SetApproval)},
	}
}
