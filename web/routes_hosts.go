package web

import (
	"rote/handlers"
	"rote/handlers/api"
)

func hostRoutes(d Deps) []route {
	hosts := handlers.Hosts{Hosts: d.Hosts, Library: d.Library, Runner: d.Runner}
	apiHosts := api.Hosts{Hosts: d.Hosts}
	return []route{
		{viewer, get, "/hosts", hosts.List},
		{viewer, get, "/hosts/:host", hosts.Show},
		{builder, post, "/hosts/:host/secrets", hosts.SetSecret},
		{builder, post, "/hosts/:host/secrets/:name/delete", hosts.DeleteSecret},
		{admin, post, "/hosts/:host/identity-providers", hosts.SetIdentityProviders},
		{builder, post, "/hosts/:host/sign-ins/:name/clear", hosts.ClearSignIn},
		{admin, post, "/hosts/:host/access", hosts.SetAccess},
		{admin, post, "/hosts/:host/forget", hosts.Forget},

		{apiViewer, get, apiPrefix + "/hosts", api.Paged(apiHosts.List)},
		{apiViewer, get, apiPrefix + "/hosts/:host", apiHosts.Get},
		{apiAdmin, del, apiPrefix + "/hosts/:host", apiHosts.Forget},
		{apiAdmin, get, apiPrefix + "/hosts/:host/access", apiHosts.Access},
		{apiAdmin, put, apiPrefix + "/hosts/:host/access", api.Strict(apiHosts.SetAccess)},
		{apiBuilder, put, apiPrefix + "/hosts/:host/secrets/:name", api.Strict(apiHosts.SetSecret)},
		{apiBuilder, del, apiPrefix + "/hosts/:host/secrets/:name", apiHosts.DeleteSecret},
		{apiAdmin, put, apiPrefix + "/hosts/:host/identity-providers", api.Strict(apiHosts.SetIdentityProviders)},
		{apiBuilder, del, apiPrefix + "/hosts/:host/sign-ins/:name", apiHosts.ClearSignIn},
	}
}
