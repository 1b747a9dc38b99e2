package api

import (
	"github.com/labstack/echo/v4"

	"rote/internal/automate/hosts"
	"rote/internal/model/host"
	"rote/internal/platform/fault"
)

// Hosts serves hosts with their named secrets, identity providers and saved sign-ins.
type Hosts struct {
	Hosts *hosts.Hosts
}

// IdentityProviders lists the other hosts on which a host's secrets may be typed.
type IdentityProviders struct {
	Providers []string `json:"identity_providers"`
}

// AccessChange replaces who may use a host. Restricted must be given, so that leaving it out cannot open a host.
type AccessChange struct {
	Restricted *bool    `json:"restricted"`
	People     []string `json:"people,omitempty"`
	Tokens     []string `json:"tokens,omitempty"`
}

// List returns a page of hosts.
func (h Hosts) List(c echo.Context, limit int) error {
	page, err := h.Hosts.List(c.Request().Context(), c.QueryParam("q"), c.QueryParam("after"), limit)
	return answer(c, page, err)
}

// Get returns one host. It never includes a secret's value.
func (h Hosts) Get(c echo.Context) error {
	detail, err := h.Hosts.Get(c.Request().Context(), c.Param("host"))
	return answer(c, detail, err)
}

// Forget erases all that came from a host.
func (h Hosts) Forget(c echo.Context) error {
	forgotten, err := h.Hosts.Forget(c.Request().Context(), c.Param("host"))
	return answer(c, forgotten, err)
}

// Access returns who may use a host.
func (h Hosts) Access(c echo.Context) error {
	access, err := h.Hosts.Access(c.Request().Context(), c.Param("host"))
	return answer(c, access, err)
}

// SetAccess restricts a host to named people and tokens, or opens it.
func (h Hosts) SetAccess(c echo.Context, body AccessChange) error {
	if body.Restricted == nil {
		return fault.Invalid("restricted", "is missing; give true or false")
	}
	access := host.Access{Restricted: *body.Restricted, People: body.People, Tokens: body.Tokens}
	if err := h.Hosts.SetAccess(c.Request().Context(), c.Param("host"), access); err != nil {
		return err
	}
	return h.Access(c)
}

// SetSecret stores a named secret, or binds it to a variable or a file.
func (h Hosts) SetSecret(c echo.Context, input hosts.SecretInput) error {
	if err := input.Permit(c.Request().Context()); err != nil {
		return err
	}
	return acknowledge(c, h.Hosts.SetSecret(c.Request().Context(), c.Param("host"), c.Param("name"), input))
}

// DeleteSecret erases a named secret.
func (h Hosts) DeleteSecret(c echo.Context) error {
	return acknowledge(c, h.Hosts.DeleteSecret(c.Request().Context(), c.Param("host"), c.Param("name")))
}

// SetIdentityProviders replaces the list of other hosts on which a host's secrets may be typed.
func (h Hosts) SetIdentityProviders(c echo.Context, body IdentityProviders) error {
	if body.Providers == nil {
		return fault.Invalid("identity_providers", "is missing; give a list of hosts, or [] for none")
	}
	return acknowledge(c, h.Hosts.SetIdentityProviders(c.Request().Context(), c.Param("host"), body.Providers))
}

// ClearSignIn erases a saved sign-in.
func (h Hosts) ClearSignIn(c echo.Context) error {
	return acknowledge(c, h.Hosts.ClearSignIn(c.Request().Context(), c.Param("host"), c.Param("name")))
}
