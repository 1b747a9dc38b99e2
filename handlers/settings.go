package handlers

import (
	"net/netip"

	"github.com/labstack/echo/v4"

	"rote/internal/access/auth"
	"rote/internal/automate/hosts"
	"rote/internal/platform/llm"
	"rote/views/settingsview"
	"rote/views/ui"
)

// Settings shows an admin what Rote was started with, tests the model, and keeps the allowed hosts.
type Settings struct {
	Model      *llm.Client
	Prices     llm.Prices
	AllowHosts []string
	Hosts      *hosts.Hosts
	PublicURL  string
	Proxies    []netip.Prefix
}

// Show is where the menu leads, so it sends anybody but an admin on to their account.
func (h Settings) Show(c echo.Context) error {
	if !isAdmin(c) {
		return Redirect(c, accountPath)
	}
	return h.show(c, nil, ui.Form{})
}

// TestModel sends the model one small request and says how that went.
func (h Settings) TestModel(c echo.Context) error {
	result, err := h.Model.Check(c.Request().Context())
	test := settingsview.ModelTest{CheckResult: result}
	if llm.KindOf(err) != "" {
		test.Problem = err.Error()
	} else if err != nil {
		return err
	}
	return h.show(c, &test, ui.Form{})
}

// AllowHost lets Rote reach a private host.
func (h Settings) AllowHost(c echo.Context) error {
	ctx := c.Request().Context()
	entry, err := h.Hosts.Allow(ctx, posted(c, "entry"), auth.ActorOf(ctx).Name)
	if form, ok := refused(c, settingsview.FormAllowHost, err); ok {
		return h.show(c, nil, form)
	}
	auth.NoteObject(ctx, entry, "/settings")
	return done(c, err, "/settings", "The host is allowed.")
}

// DisallowHost takes one off the list.
func (h Settings) DisallowHost(c echo.Context) error {
	entry, err := h.Hosts.Disallow(c.Request().Context(), c.Param("id"))
	auth.NoteObject(c.Request().Context(), entry, "/settings")
	return done(c, err, "/settings", "The host is no longer allowed.")
}

func (h Settings) show(c echo.Context, test *settingsview.ModelTest, form ui.Form) error {
	added, err := h.Hosts.Allowed(c.Request().Context())
	if err != nil {
		return err
	}
	d := settingsview.SettingsData{
		Prices: h.Prices, Allowed: settingsview.AllowedHosts{Fixed: h.AllowHosts, Added: added, Form: form},
		Test: test, Visit: auth.VisitOf(c.Request().Context()), HasPublicURL: h.PublicURL != "",
	}
	if h.Model.Configured() {
		d.Model, d.Endpoint = h.Model.Model(), h.Model.Endpoint()
	}
	for _, proxy := range h.Proxies {
		d.Proxies = append(d.Proxies, proxy.String())
	}
	return show(c, form, settingsview.Settings(d))
}

func isAdmin(c echo.Context) bool { return auth.ActorOf(c.Request().Context()).Role == auth.Admin }
