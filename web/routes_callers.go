package web

import (
	"slices"

	"rote/handlers"
	"rote/handlers/api"
	"rote/handlers/mcp"
	"rote/internal/assist/rasaaction"
)

func callerRoutes(d Deps) []route {
	runs := api.Runs{Runner: d.Runner}
	tools := mcp.Services{Log: d.Log, Auth: d.Auth, Runner: d.Runner, Library: d.Library, Packs: d.Packs, Assistants: d.Assistants, Search: d.Search}
	return slices.Concat(webhookRoutes(d), rasaRoutes(d), toolRoutes(d), openAPIRoutes(d), []route{
		// Each tool checks its own role, and has its own entry in the audit log.
		{apiViewer.upTo(mcp.MaxMessage).unaudited(), post, "/mcp", requireOwnOrigin(d.PublicURL).middleware(mcp.Handler(tools))},
		{apiViewer, get, apiPrefix + "/skills/:id/inputs", runs.Inputs},
		{apiBuilder.upTo(maxBodyWithFiles).unaudited(), post, apiPrefix + "/skills/:id/runs", runs.SubmitSkill},
	})
}

func toolRoutes(d Deps) []route {
	skills := handlers.Skills{Library: d.Library, Hosts: d.Hosts, Runner: d.Runner}
	apiSkills := api.Skills{Library: d.Library, Packs: d.Packs}
	return []route{
		{builder, post, "/skills/:id/tool", skills.OfferTool},
		{builder, post, "/skills/:id/tool/withdraw", skills.WithdrawTool},

		{apiViewer, get, apiPrefix + "/skills/:id/tool", apiSkills.Tool},
		{apiBuilder, put, apiPrefix + "/skills/:id/tool", api.Strict(apiSkills.OfferTool)},
		{apiBuilder, del, apiPrefix + "/skills/:id/tool", apiSkills.WithdrawTool},
	}
}

func rasaRoutes(d Deps) []route {
	service := rasaaction.New(d.Log, d.DB, d.Runner)
	pages, apiRasa := handlers.RasaActions{Actions: service}, api.Rasa{Actions: service}
	return []route{
		{viewer, get, "/skills/:id/rasa-action", pages.Show},
		{builder, post, "/skills/:id/rasa-action", pages.Save},

		{apiViewer, get, apiPrefix + "/skills/:id/rasa-action", apiRasa.Get},
		{apiBuilder, put, apiPrefix + "/skills/:id/rasa-action", api.Strict(apiRasa.Save)},
		{apiBuilder.upTo(api.MaxRasaCall).unaudited(), post, apiPrefix + "/rasa/webhook", apiRasa.Call},
	}
}

func webhookRoutes(d Deps) []route {
	hooks, apiHooks := handlers.Webhooks{Webhooks: d.Webhooks}, api.Webhooks{Webhooks: d.Webhooks}
	return []route{
		{admin, get, "/settings/webhooks", hooks.List},
		{admin, post, "/settings/webhooks", hooks.Create},
		{admin, get, "/settings/webhooks/:id", hooks.Show},
		{admin, post, "/settings/webhooks/:id", hooks.Update},
		{admin, post, "/settings/webhooks/:id/switch", hooks.Switch},
		{admin, post, "/settings/webhooks/:id/secret", hooks.ReplaceSecret},
		{admin, post, "/settings/webhooks/:id/delete", hooks.Delete},
		{admin, post, "/settings/webhooks/:id/test", hooks.Test},
		{admin, post, "/settings/webhooks/:id/redeliver", hooks.RedeliverFailed},
		{admin, get, "/settings/webhooks/:id/deliveries/:delivery", hooks.Delivery},
		{admin, post, "/settings/webhooks/:id/deliveries/:delivery/redeliver", hooks.Redeliver},

		{apiAdmin, get, apiPrefix + "/webhooks", apiHooks.List},
		{apiAdmin, post, apiPrefix + "/webhooks", api.Strict(apiHooks.Create)},
		{apiAdmin, get, apiPrefix + "/webhooks/:id", apiHooks.Get},
		{apiAdmin, put, apiPrefix + "/webhooks/:id", api.Strict(apiHooks.Update)},
		{apiAdmin, del, apiPrefix + "/webhooks/:id", apiHooks.Delete},
		{apiAdmin, post, apiPrefix + "/webhooks/:id/secret", apiHooks.ReplaceSecret},
		{apiAdmin, post, apiPrefix + "/webhooks/:id/test", apiHooks.Test},
		{apiAdmin, get, apiPrefix + "/webhooks/:id/deliveries", api.Paged(apiHooks.Deliveries)},
		{apiAdmin, post, apiPrefix + "/webhooks/:id/deliveries/:delivery/redeliver", apiHooks.Redeliver},
	}
}
