package handlers

import (
	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/access/auth"
	"rote/views/settingsview"
)

// Tokens serves API tokens: a person's own, and everybody's to an admin.
type Tokens struct {
	Auth *auth.Service
}

// List renders a page of tokens.
func (h Tokens) List(c echo.Context) error { return h.show(c, settingsview.TokensData{}) }

// Create answers with the page itself, because a redirect would have to keep the token somewhere.
func (h Tokens) Create(c echo.Context) error {
	ctx := c.Request().Context()
	token, err := h.Auth.CreateToken(ctx, posted(c, "name"), posted(c, "role"), auth.ActorOf(ctx))
	form, ok := refused(c, settingsview.FormToken, err)
	if err != nil && !ok {
		return err
	}
	return h.show(c, settingsview.TokensData{NewToken: token, Form: form})
}

// Revoke stops a token from working.
func (h Tokens) Revoke(c echo.Context) error {
	return done(c, h.Auth.RevokeToken(c.Request().Context(), c.Param("id")), "/settings/tokens", "The token is revoked.")
}

func (h Tokens) show(c echo.Context, d settingsview.TokensData) error {
	page, err := h.Auth.Tokens(c.Request().Context(), db.TokenFilter{Search: c.QueryParam("q"), After: c.QueryParam("after"), Limit: pageSize})
	if err != nil {
		return err
	}
	d.Listing, d.Tokens, d.HasAdminToken = listing(c, page.Next), page.Items, isAdmin(c) && h.Auth.HasAdminToken()
	return show(c, d.Form, settingsview.Tokens(d))
}
