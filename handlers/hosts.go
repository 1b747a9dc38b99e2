package handlers

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/automate/hosts"
	"rote/internal/automate/library"
	"rote/internal/automate/runner"
	"rote/internal/model/host"
	"rote/internal/platform/fault"
	"rote/views/hostview"
	"rote/views/ui"
)

// Hosts serves the list of hosts, one host, and the forms on its page.
type Hosts struct {
	Hosts   *hosts.Hosts
	Library *library.Library
	Runner  *runner.Runner
}

// List renders a page of hosts.
func (h Hosts) List(c echo.Context) error {
	page, err := h.Hosts.List(c.Request().Context(), c.QueryParam("q"), c.QueryParam("after"), pageSize)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, hostview.Hosts(listing(c, page.Next), page.Items))
}

// Show renders one host.
func (h Hosts) Show(c echo.Context) error { return h.show(c, ui.Form{}) }

// SetSecret stores or binds a named secret.
func (h Hosts) SetSecret(c echo.Context) error {
	ctx := c.Request().Context()
	input := hosts.SecretInput{Value: posted(c, "value"), Variable: strings.TrimSpace(posted(c, "variable")), File: strings.TrimSpace(posted(c, "file"))}
	if err := input.Permit(ctx); err != nil {
		return err
	}
	return h.finish(c, hostview.FormSecret, h.Hosts.SetSecret(ctx, c.Param("host"), strings.TrimSpace(posted(c, "name")), input), "The secret is saved.")
}

// DeleteSecret erases a named secret.
func (h Hosts) DeleteSecret(c echo.Context) error {
	err := h.Hosts.DeleteSecret(c.Request().Context(), c.Param("host"), c.Param("name"))
	return done(c, err, ui.HostPath(c.Param("host")), "The secret is deleted.")
}

// SetIdentityProviders takes hosts that are separated by lines, spaces or commas.
func (h Hosts) SetIdentityProviders(c echo.Context) error {
	names := strings.Fields(strings.ReplaceAll(posted(c, "identity_providers"), ",", " "))
	err := h.Hosts.SetIdentityProviders(c.Request().Context(), c.Param("host"), names)
	return h.finish(c, hostview.FormProviders, err, "The identity providers are saved.")
}

// SetAccess restricts the host to the people and tokens that are ticked, or opens it.
func (h Hosts) SetAccess(c echo.Context) error {
	form := c.Request().PostForm
	access := host.Access{Restricted: form.Has("restricted"), People: form["people"], Tokens: form["tokens"]}
	flash := "The host is open to everybody."
	if access.Restricted {
		flash = "The host is restricted."
	}
	return h.finish(c, hostview.FormAccess, h.Hosts.SetAccess(c.Request().Context(), c.Param("host"), access), flash)
}

// ClearSignIn erases a saved sign-in.
func (h Hosts) ClearSignIn(c echo.Context) error {
	err := h.Hosts.ClearSignIn(c.Request().Context(), c.Param("host"), c.Param("name"))
	return done(c, err, ui.HostPath(c.Param("host")), "The saved sign-in is cleared.")
}

// Forget erases all that came from the host, once its name has been typed.
func (h Hosts) Forget(c echo.Context) error {
	host := c.Param("host")
	if !confirmed(c, host) {
		return h.finish(c, hostview.FormForget, fault.Invalid("confirm", "must be the host's name, %s", host), "")
	}
	forgotten, err := h.Hosts.Forget(c.Request().Context(), host)
	report := "Rote has forgotten " + host + ", with " + ui.Count(forgotten.Removed, "skill") + "."
	return done(c, err, "/hosts", strings.Join(append([]string{report}, forgotten.Staying...), " "))
}

// finish returns to the host's page, with the form's refusal or with word of its success.
func (h Hosts) finish(c echo.Context, id ui.FormID, err error, flash string) error {
	if form, ok := refused(c, id, err); ok {
		return h.show(c, form)
	}
	return done(c, err, ui.HostPath(c.Param("host")), flash)
}

func (h Hosts) show(c echo.Context, form ui.Form) (err error) {
	ctx := c.Request().Context()
	d := hostview.HostData{Form: form}
	if d.Detail, err = h.Hosts.Get(ctx, c.Param("host")); err != nil {
		return err
	}
	if isAdmin(c) {
		if d.Access, err = h.Hosts.Access(ctx, d.Name); err != nil {
			return err
		}
		if d.Grantees, err = h.Hosts.Grantees(ctx, d.Name); err != nil {
			return err
		}
	}
	if d.TopSkills, err = h.Library.List(ctx, db.SkillFilter{Host: d.Name, Limit: cardSize}); err != nil {
		return err
	}
	if d.LatestRuns, err = h.Runner.List(ctx, db.RunFilter{Host: d.Name, Limit: cardSize}); err != nil {
		return err
	}
	return show(c, form, hostview.Host(d))
}
