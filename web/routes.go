package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"rote/handlers"
	"rote/handlers/api"
	"rote/static"
	"rote/views"
)

const apiPrefix = "/api/v1"

type route struct {
	access       access
	method, path string
	handler      echo.HandlerFunc
}

// routes is the one list of what Rote serves, and to whom.
func routes(d Deps) []route {
	const get, post, put, del = http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete
	var (
		health    = handlers.Health{DB: d.DB, Runner: d.Runner}
		sessions  = handlers.Sessions{Auth: d.Auth}
		home      = handlers.Home{Library: d.Library, Runner: d.Runner, Practice: d.Practice, HasModel: d.Model.Configured()}
		skills    = handlers.Skills{Library: d.Library, Hosts: d.Hosts, Runner: d.Runner}
		hosts     = handlers.Hosts{Hosts: d.Hosts, Library: d.Library, Runner: d.Runner}
		runs      = handlers.Runs{Runner: d.Runner, Hosts: d.Hosts, Practice: d.Practice}
		files     = handlers.Files{Runner: d.Runner}
		settings  = handlers.Settings{Auth: d.Auth, Model: d.Model, Prices: d.Prices, AllowHosts: d.AllowHosts}
		practice  = echo.WrapHandler(d.Practice.Handler(views.PracticePath))
		apiRuns   = api.Runs{Runner: d.Runner}
		apiSkills = api.Skills{Library: d.Library}
		apiHosts  = api.Hosts{Hosts: d.Hosts}
	)
	return []route{
		{anyone, get, "/healthz", health.Live},
		{anyone, get, "/readyz", health.Ready},
		{anyone, get, "/static/*", serveStatic},

		{guest, get, "/setup", sessions.SetupForm},
		{guest, post, "/setup", sessions.Setup},
		{guest, get, "/sign-in", sessions.SignInForm},
		{guest, post, "/sign-in", sessions.SignIn},
		{person, post, "/sign-out", sessions.SignOut},

		{person, get, "/", home.Show},
		{person, post, "/runs", home.Submit},
		{person, post, "/demonstration", home.Demonstrate},

		{person, get, "/runs", runs.List},
		{person, get, "/runs/:id", runs.Show},
		{person, get, "/runs/:id/stream", runs.Stream},
		{person, get, "/runs/:id/files/:file", files.Get},
		{person, post, "/runs/:id/cancel", runs.Cancel},

		{person, get, "/skills", skills.List},
		{person, get, "/skills/:id", skills.Show},
		{person, post, "/skills/:id/runs", skills.Run},
		{person, post, "/skills/:id/deprecate", skills.Deprecate},
		{person, post, "/skills/:id/restore", skills.Restore},
		{person, post, "/skills/:id/release", skills.Release},
		{person, post, "/skills/:id/wordings", skills.AddWording},

		{person, get, "/hosts", hosts.List},
		{person, get, "/hosts/:host", hosts.Show},
		{person, post, "/hosts/:host/secrets", hosts.SetSecret},
		{person, post, "/hosts/:host/secrets/:name/delete", hosts.DeleteSecret},
		{person, post, "/hosts/:host/identity-providers", hosts.SetIdentityProviders},
		{person, post, "/hosts/:host/sign-ins/:name/clear", hosts.ClearSignIn},
		{person, post, "/hosts/:host/forget", hosts.Forget},

		{person, get, "/settings", settings.Show},
		{person, post, "/settings/model-test", settings.TestModel},
		{person, post, "/settings/tokens", settings.CreateToken},
		{person, post, "/settings/tokens/:id/revoke", settings.RevokeToken},

		{mounted, get, views.PracticePath, practice},
		{mounted, get, views.PracticePath + "/*", practice},
		{mounted, post, views.PracticePath + "/*", practice},

		{bearer, post, apiPrefix + "/runs", apiRuns.Submit},
		{bearer, get, apiPrefix + "/runs", apiRuns.List},
		{bearer, get, apiPrefix + "/runs/:id", apiRuns.Get},
		{bearer, get, apiPrefix + "/runs/:id/events", apiRuns.Events},
		{bearer, get, apiPrefix + "/runs/:id/files/:file", files.Get},
		{bearer, post, apiPrefix + "/runs/:id/cancel", apiRuns.Cancel},

		{bearer, post, apiPrefix + "/skills", apiSkills.Record},
		{bearer, get, apiPrefix + "/skills", apiSkills.List},
		{bearer, post, apiPrefix + "/skills/find", apiSkills.Find},
		{bearer, post, apiPrefix + "/skills/deprecate", apiSkills.DeprecateTask},
		{bearer, get, apiPrefix + "/skills/:id", apiSkills.Get},
		{bearer, del, apiPrefix + "/skills/:id", apiSkills.Deprecate},
		{bearer, post, apiPrefix + "/skills/:id/replays", apiSkills.Report},
		{bearer, post, apiPrefix + "/skills/:id/restore", apiSkills.Restore},
		{bearer, post, apiPrefix + "/skills/:id/release", apiSkills.Release},
		{bearer, post, apiPrefix + "/skills/:id/wordings", apiSkills.AddWording},

		{bearer, get, apiPrefix + "/hosts", apiHosts.List},
		{bearer, get, apiPrefix + "/hosts/:host", apiHosts.Get},
		{bearer, del, apiPrefix + "/hosts/:host", apiHosts.Forget},
		{bearer, put, apiPrefix + "/hosts/:host/secrets/:name", apiHosts.SetSecret},
		{bearer, del, apiPrefix + "/hosts/:host/secrets/:name", apiHosts.DeleteSecret},
		{bearer, put, apiPrefix + "/hosts/:host/identity-providers", apiHosts.SetIdentityProviders},
		{bearer, del, apiPrefix + "/hosts/:host/sign-ins/:name", apiHosts.ClearSignIn},
	}
}

func (r route) bodyLimit() int64 {
	if r.path == apiPrefix+"/runs" || r.access == mounted {
		return maxBodyWithFiles
	}
	return maxBody
}

func serveStatic(c echo.Context) error {
	if !static.Serve(c.Response(), c.Request()) {
		return echo.ErrNotFound
	}
	return nil
}
