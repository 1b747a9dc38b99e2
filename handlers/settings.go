package handlers

import (
	"github.com/labstack/echo/v4"

	"rote/internal/auth"
	"rote/internal/llm"
	"rote/views"
)

// Settings serves the model's test and the API tokens.
type Settings struct {
	Auth       *auth.Service
	Model      *llm.Client
	Prices     llm.Prices
	AllowHosts []string
}

// Show renders Settings.
func (h Settings) Show(c echo.Context) error { return h.show(c, views.SettingsData{}) }

// TestModel sends the model one small request and says how that went.
func (h Settings) TestModel(c echo.Context) error {
	result, err := h.Model.Check(c.Request().Context())
	test := views.ModelTest{CheckResult: result}
	if llm.KindOf(err) != "" {
		test.Problem = err.Error()
	} else if err != nil {
		return err
	}
	return h.show(c, views.SettingsData{Test: &test})
}

// CreateToken answers with the page itself, because a redirect would have to keep the token somewhere.
func (h Settings) CreateToken(c echo.Context) error {
	ctx := c.Request().Context()
	token, err := h.Auth.CreateToken(ctx, posted(c, "name"), auth.ActorOf(ctx))
	form, ok := refused(c, views.FormToken, err)
	if err != nil && !ok {
		return err
	}
	return h.show(c, views.SettingsData{NewToken: token, Form: form})
}

// RevokeToken stops a token from working.
func (h Settings) RevokeToken(c echo.Context) error {
	return done(c, h.Auth.RevokeToken(c.Request().Context(), c.Param("id")), "/settings", "The token is revoked.")
}

func (h Settings) show(c echo.Context, d views.SettingsData) (err error) {
	if d.Tokens, err = h.Auth.Tokens(c.Request().Context()); err != nil {
		return err
	}
	if h.Model.Configured() {
		d.Model, d.Endpoint = h.Model.Model(), h.Model.Endpoint()
	}
	d.Prices, d.AllowHosts, d.HasAdminToken, d.Origin = h.Prices, h.AllowHosts, h.Auth.HasAdminToken(), origin(c)
	return show(c, d.Form, views.Settings(d))
}
