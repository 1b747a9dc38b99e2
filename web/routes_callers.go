package web

import (
	"slices"

	"rote/handlers"
	"rote/handlers/api"
)

func callerRoutes(d Deps) []route {
	runs := api.Runs{Runner: d.Runner}
	return slices.Concat(webhookRoutes(d), []route{
		{apiViewer, get, apiPrefix + "/skills/:id/inputs", runs.Inputs},
		{apiBuilder.upTo(maxBodyWithFiles), post, apiPrefix + "/skills/:id/runs", runs.SubmitSkill},
	})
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
		{apiAdmin, post, apiPrefix + "/webhooks", apiHooks.Create},
		{apiAdmin, get, apiPrefix + "/webhooks/:id", apiHooks.Get},
		{apiAdmin, put, apiPrefix + "/webhooks/:id", apiHooks.Update},
		{apiAdmin, del, apiPrefix + "/webhooks/:id", apiHooks.Delete},
		{apiAdmin, post, apiPrefix + "/webhooks/:id/secret", apiHooks.ReplaceSecret},
		{apiAdmin, post, apiPrefix + "/webhooks/:id/test", apiHooks.Test},
		{apiAdmin, get, apiPrefix + "/webhooks/:id/deliveries", apiHooks.Deliveries},
		{apiAdmin, post, apiPrefix + "/webhooks/:id/deliveries/:delivery/redeliver", apiHooks.Redeliver},
	}
}
