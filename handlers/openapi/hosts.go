package openapi

import (
	"rote/handlers/api"
	hostsservice "rote/internal/automate/hosts"
	"rote/internal/model/host"
	"rote/internal/model/paging"
)

func hosts() resource {
	return resource{"Hosts", "A host is a site's name and port. Skills never cross hosts.", []operation{
		op("GET /hosts", "listHosts", "List hosts").with(text("q", "Part of a name.")).paged().gives(paging.Page[host.Host]{}, "By name, with counts of skills and runs."),
		op("GET /hosts/:host", "getHost", "Get a host").gives(hostsservice.Detail{}, "The host with its secrets and saved sign-ins, never their content."),
		op("DELETE /hosts/:host", "forgetHost", "Forget a host").about("Cancels its runs, and erases all that came from it.").gives(hostsservice.Forgotten{}, "The number of skills that it had, and what still names it."),
		op("GET /hosts/:host/access", "getHostAccess", "See who may use a host").gives(host.Access{}, "Its access."),
		op("PUT /hosts/:host/access", "setHostAccess", "Restrict or open a host").takes(api.AccessChange{}).gives(host.Access{}, "Its access."),
		op("PUT /hosts/:host/secrets/:name", "setSecret", "Store or bind a named secret").takes(hostsservice.SecretInput{}).givesNothing(),
		op("DELETE /hosts/:host/secrets/:name", "deleteSecret", "Erase a named secret").givesNothing(),
		op("PUT /hosts/:host/identity-providers", "setIdentityProviders", "Say where else a host's secrets may be typed").takes(api.IdentityProviders{}).givesNothing(),
		op("DELETE /hosts/:host/sign-ins/:name", "clearSignIn", "Erase a saved sign-in").givesNothing(),
	}}
}

var hostNotes = []note{
	{of: host.Access{}, name: "HostAccess"},
	{of: host.Secret{}, name: "HostSecret"},
	{of: hostsservice.SecretInput{}, about: "Give one of the three. Only an admin may bind.", fields: words{
		"value": "Sealed, and never shown again.", "variable": "A variable of Rote's whose name begins ROTE_SECRET_.", "file": "A file inside ROTE_SECRETS_DIR.",
	}},
	{of: api.AccessChange{}, name: "HostAccessChange", needs: needs("restricted")},
	{of: api.IdentityProviders{}, needs: needs("identity_providers")},
}
