package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/access/auth"
	"rote/views/settingsview"
)

// People serves an admin's list of people, and each person's page.
type People struct {
	Auth *auth.Service
}

// List renders a page of people.
func (h People) List(c echo.Context) error { return h.list(c, settingsview.PeopleData{}) }

// Invite answers with the page itself, because a redirect would have to keep the link somewhere.
func (h People) Invite(c echo.Context) error {
	link, err := h.Auth.Invite(c.Request().Context(), posted(c, "name"), posted(c, "role"))
	if form, ok := refused(c, settingsview.FormInvite, err); ok {
		return h.list(c, settingsview.PeopleData{Form: form})
	}
	if err != nil {
		return err
	}
	return h.list(c, settingsview.PeopleData{Link: link})
}

// Show renders one person.
func (h People) Show(c echo.Context) error { return h.show(c, auth.Link{}) }

// SetRole changes what a person and their tokens may do.
func (h People) SetRole(c echo.Context) error {
	return h.change(c, auth.PersonChange{Role: posted(c, "role")}, "The role is saved.")
}

// Disable keeps a person out.
func (h People) Disable(c echo.Context) error {
	return h.change(c, auth.PersonChange{Disabled: new(true)}, "They are disabled. Their sign-ins, tokens and queued runs have ended, and their batches are paused.")
}

// Enable lets a person sign in again.
func (h People) Enable(c echo.Context) error {
	return h.change(c, auth.PersonChange{Disabled: new(false)}, "They are enabled again.")
}

// Reset shows a new link for the person.
func (h People) Reset(c echo.Context) error {
	link, err := h.Auth.Reset(c.Request().Context(), c.Param("name"))
	if err != nil {
		return err
	}
	return h.show(c, link)
}

// EndSessions signs a person out everywhere.
func (h People) EndSessions(c echo.Context) error {
	return done(c, h.Auth.EndSessions(c.Request().Context(), c.Param("name")), auth.PersonPath(c.Param("name")), "Their sign-ins have ended.")
}

// Withdraw takes back an invitation.
func (h People) Withdraw(c echo.Context) error {
	return done(c, h.Auth.Withdraw(c.Request().Context(), c.Param("name")), "/settings/people", "The invitation is withdrawn.")
}

func (h People) change(c echo.Context, change auth.PersonChange, flash string) error {
	return done(c, h.Auth.Change(c.Request().Context(), c.Param("name"), change), auth.PersonPath(c.Param("name")), flash)
}

func (h People) list(c echo.Context, d settingsview.PeopleData) error {
	page, err := h.Auth.People(c.Request().Context(), db.PersonFilter{
		Search: c.QueryParam("q"), Role: c.QueryParam("role"), After: c.QueryParam("after"), Limit: pageSize,
	})
	if err != nil {
		return err
	}
	d.Listing, d.People = listing(c, page.Next), page.Items
	return show(c, d.Form, settingsview.People(d))
}

func (h People) show(c echo.Context, link auth.Link) (err error) {
	ctx := c.Request().Context()
	d := settingsview.PersonData{Link: link}
	if d.Person, err = h.Auth.Person(ctx, c.Param("name")); err != nil {
		return err
	}
	if d.Sessions, err = h.Auth.Sessions(ctx, d.ID); err != nil {
		return err
	}
	if d.Tokens, err = h.Auth.Tokens(ctx, db.TokenFilter{PersonID: d.ID, Limit: cardSize}); err != nil {
		return err
	}
	return render(c, http.StatusOK, settingsview.Person(d))
}
