package web

import (
	"rote/handlers"
)

func peopleRoutes(d Deps) []route {
	sessions := handlers.Sessions{Auth: d.Auth}
	settings := handlers.Settings{Auth: d.Auth, Model: d.Model, Prices: d.Prices, AllowHosts: d.AllowHosts}
	return []route{
		{guest, get, "/setup", sessions.SetupForm},
		{guest, post, "/setup", sessions.Setup},
		{guest, get, "/sign-in", sessions.SignInForm},
		{guest, post, "/sign-in", sessions.SignIn},
		{viewer, post, "/sign-out", sessions.SignOut},

		{admin, get, "/settings", settings.Show},
		{admin, post, "/settings/model-test", settings.TestModel},
		{admin, post, "/settings/tokens", settings.CreateToken},
		{admin, post, "/settings/tokens/:id/revoke", settings.RevokeToken},
	}
}
