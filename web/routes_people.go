package web

import (
	"rote/handlers"
	"rote/handlers/api"
	"rote/internal/access/auth"
)

func peopleRoutes(d Deps) []route {
	sessions, account, tokens := handlers.Sessions{Auth: d.Auth}, handlers.Account{Auth: d.Auth}, handlers.Tokens{Auth: d.Auth}
	people, auditLog := handlers.People{Auth: d.Auth}, handlers.Audit{Auth: d.Auth}
	settings := handlers.Settings{Model: d.Model, Prices: d.Prices, AllowHosts: d.AllowHosts, Hosts: d.Hosts, PublicURL: d.PublicURL, Proxies: d.TrustedProxies}
	apiPeople := api.People{Auth: d.Auth}
	return []route{
		{guest, get, "/setup", sessions.SetupForm},
		{guest, post, "/setup", sessions.Setup},
		{guest, get, auth.JoinPath, sessions.JoinForm},
		{guest, post, auth.JoinPath, sessions.Join},
		{guest, get, "/sign-in", sessions.SignInForm},
		{guest, post, "/sign-in", sessions.SignIn},
		{viewer, post, "/sign-out", sessions.SignOut},

		{viewer, get, "/settings", settings.Show},
		{admin.unaudited(), post, "/settings/model-test", settings.TestModel},
		{admin, post, "/settings/allowed-hosts", settings.AllowHost},
		{admin, post, "/settings/allowed-hosts/:id/delete", settings.DisallowHost},

		{viewer, get, "/settings/account", account.Show},
		{viewer, post, "/settings/account/password", account.ChangePassword},
		{viewer, post, "/settings/account/sign-ins/:id/end", account.EndSession},
		{viewer, post, "/settings/account/sign-out", account.EndOtherSessions},

		{viewer, get, "/settings/tokens", tokens.List},
		{viewer, post, "/settings/tokens", tokens.Create},
		{viewer, post, "/settings/tokens/:id/revoke", tokens.Revoke},

		{admin, get, "/settings/people", people.List},
		{admin, post, "/settings/people", people.Invite},
		{admin, get, "/settings/people/:name", people.Show},
		{admin, post, "/settings/people/:name/role", people.SetRole},
		{admin, post, "/settings/people/:name/reset", people.Reset},
		{admin, post, "/settings/people/:name/sign-out", people.EndSessions},
		{admin, post, "/settings/people/:name/disable", people.Disable},
		{admin, post, "/settings/people/:name/enable", people.Enable},
		{admin, post, "/settings/people/:name/withdraw", people.Withdraw},
		{admin, get, "/settings/audit", auditLog.List},

		{apiAdmin, get, apiPrefix + "/people", api.Paged(apiPeople.List)},
		{apiAdmin, post, apiPrefix + "/people", api.Strict(apiPeople.Invite)},
		{apiAdmin, put, apiPrefix + "/people/:name", api.Strict(apiPeople.Change)},
		{apiAdmin, del, apiPrefix + "/people/:name", apiPeople.Withdraw},
		{apiAdmin, post, apiPrefix + "/people/:name/reset", apiPeople.Reset},
		{apiAdmin, get, apiPrefix + "/audit", api.Paged(apiPeople.AuditLog)},
	}
}
