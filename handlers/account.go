package handlers

import (
	"github.com/labstack/echo/v4"

	"rote/internal/access/auth"
	"rote/views/settingsview"
	"rote/views/ui"
)

const accountPath = "/settings/account"

// Account serves a person's own password and sign-ins.
type Account struct {
	Auth *auth.Service
}

// Show renders the account.
func (h Account) Show(c echo.Context) error { return h.show(c, ui.Form{}) }

// ChangePassword needs the current one.
func (h Account) ChangePassword(c echo.Context) error {
	err := h.Auth.ChangePassword(c.Request().Context(), posted(c, "current"), posted(c, "password"))
	if form, ok := refused(c, settingsview.FormPassword, err); ok {
		return h.show(c, form)
	}
	return done(c, err, accountPath, "Your password is changed, and your other sign-ins have ended.")
}

// EndSession ends one sign-in.
func (h Account) EndSession(c echo.Context) error {
	return done(c, h.Auth.EndSession(c.Request().Context(), c.Param("id")), accountPath, "That sign-in has ended.")
}

// EndOtherSessions ends every sign-in but this one.
func (h Account) EndOtherSessions(c echo.Context) error {
	return done(c, h.Auth.EndSessions(c.Request().Context(), actor(c)), accountPath, "Your other sign-ins have ended.")
}

func (h Account) show(c echo.Context, form ui.Form) error {
	ctx := c.Request().Context()
	me := auth.ActorOf(ctx)
	sessions, err := h.Auth.Sessions(ctx, me.PersonID)
	if err != nil {
		return err
	}
	return show(c, form, settingsview.Account(settingsview.AccountData{Actor: me, Sessions: sessions, Form: form}))
}
