package handlers

import (
	"net/http"
	"net/netip"

	"github.com/labstack/echo/v4"

	"rote/internal/auth"
	"rote/internal/llm"
	"rote/views"
)

// Settings shows an admin what Rote was started with, and tests the model.
type Settings struct {
	Model      *llm.Client
	Prices     llm.Prices
	AllowHosts []string
	PublicURL  string
	Proxies    []netip.Prefix
}

// Show is where the menu leads, so it sends anybody but an admin on to their account.
func (h Settings) Show(c echo.Context) error {
	if !isAdmin(c) {
		return Redirect(c, accountPath)
	}
	return h.show(c, nil)
}

// TestModel sends the model one small request and says how that went.
func (h Settings) TestModel(c echo.Context) error {
	result, err := h.Model.Check(c.Request().Context())
	test := views.ModelTest{CheckResult: result}
	if llm.KindOf(err) != "" {
		test.Problem = err.Error()
	} else if err != nil {
		return err
	}
	return h.show(c, &test)
}

func (h Settings) show(c echo.Context, test *views.ModelTest) error {
	d := views.SettingsData{
		Prices: h.Prices, AllowHosts: h.AllowHosts, Test: test, Visit: auth.VisitOf(c.Request().Context()), HasPublicURL: h.PublicURL != "",
	}
	if h.Model.Configured() {
		d.Model, d.Endpoint = h.Model.Model(), h.Model.Endpoint()
	}
	for _, proxy := range h.Proxies {
		d.Proxies = append(d.Proxies, proxy.String())
	}
	return render(c, http.StatusOK, views.Settings(d))
}

func isAdmin(c echo.Context) bool { return auth.ActorOf(c.Request().Context()).Role == auth.Admin }
