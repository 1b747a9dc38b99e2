package api

import (
	"github.com/labstack/echo/v4"

	"rote/internal/fault"
	"rote/internal/hosts"
	"rote/internal/jsonin"
)

// Hosts serves hosts with their named secrets, identity providers and saved sign-ins.
type Hosts struct {
	Hosts *hosts.Hosts
}

// List returns a page of hosts.
func (h Hosts) List(c echo.Context) error {
	limit, err := limitParam(c)
	if err != nil {
		return err
	}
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
	removed, err := h.Hosts.Forget(c.Request().Context(), c.Param("host"))
	return answer(c, struct {
		Removed int `json:"removed"`
	}{removed}, err)
}

// SetSecret stores a named secret, or binds it to a variable or a file.
func (h Hosts) SetSecret(c echo.Context) error {
	input, err := read[hosts.SecretInput](c, jsonin.Strict)
	if err != nil {
		return err
	}
	return acknowledge(c, h.Hosts.SetSecret(c.Request().Context(), c.Param("host"), c.Param("name"), input))
}

// DeleteSecret erases a named secret.
func (h Hosts) DeleteSecret(c echo.Context) error {
	return acknowledge(c, h.Hosts.DeleteSecret(c.Request().Context(), c.Param("host"), c.Param("name")))
}

// SetIdentityProviders replaces the list of other hosts on which a host's secrets may be typed.
func (h Hosts) SetIdentityProviders(c echo.Context) error {
	body, err := read[struct {
		Providers []string `json:"identity_providers"`
	}](c, jsonin.Strict)
	if err != nil {
		return err
	}
	if body.Providers == nil {
		return fault.Invalid("identity_providers", "is missing; give a list of hosts, or [] for none")
	}
	return acknowledge(c, h.Hosts.SetIdentityProviders(c.Request().Context(), c.Param("host"), body.Providers))
}

// ClearSignIn erases a saved sign-in.
func (h Hosts) ClearSignIn(c echo.Context) error {
	return acknowledge(c, h.Hosts.ClearSignIn(c.Request().Context(), c.Param("host"), c.Param("name")))
}
