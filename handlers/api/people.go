package api

import (
	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/model/audit"
	"rote/internal/platform/fault"
)

// People serves people and the audit log.
type People struct {
	Auth *auth.Service
}

// Invitation asks for a new person.
type Invitation struct {
	Name string `json:"name"`
	Role string `json:"role"`
}

// List returns a page of people.
func (h People) List(c echo.Context, limit int) error {
	page, err := h.Auth.People(c.Request().Context(), db.PersonFilter{Search: c.QueryParam("q"), After: c.QueryParam("after"), Limit: limit})
	return answer(c, page, err)
}

// Invite adds a person, and returns the link with which they join.
func (h People) Invite(c echo.Context, body Invitation) error {
	link, err := h.Auth.Invite(c.Request().Context(), body.Name, body.Role)
	return created(c, link, err)
}

// Change sets a person's role, or disables or enables them.
func (h People) Change(c echo.Context, change auth.PersonChange) error {
	if change == (auth.PersonChange{}) {
		return fault.Invalid("role", "is missing; give role, disabled or both")
	}
	ctx := c.Request().Context()
	if err := h.Auth.Change(ctx, c.Param("name"), change); err != nil {
		return err
	}
	person, err := h.Auth.Person(ctx, c.Param("name"))
	return answer(c, person, err)
}

// Withdraw takes back an invitation.
func (h People) Withdraw(c echo.Context) error {
	return acknowledge(c, h.Auth.Withdraw(c.Request().Context(), c.Param("name")))
}

// Reset voids a person's password and sign-ins, and returns a new link.
func (h People) Reset(c echo.Context) error {
	link, err := h.Auth.Reset(c.Request().Context(), c.Param("name"))
	return answer(c, link, err)
}

// AuditLog returns a page of the audit log.
func (h People) AuditLog(c echo.Context, limit int) error {
	page, err := h.Auth.AuditLog(c.Request().Context(), db.AuditFilter{
		Search: c.QueryParam("q"), Actor: c.QueryParam("actor"), Outcome: audit.Outcome(c.QueryParam("outcome")), After: c.QueryParam("after"), Limit: limit,
	})
	return answer(c, page, err)
}
