package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/model/audit"
	"rote/views/settingsview"
)

// Audit serves the audit log.
type Audit struct {
	Auth *auth.Service
}

// List renders a page of entries.
func (h Audit) List(c echo.Context) error {
	page, err := h.Auth.AuditLog(c.Request().Context(), db.AuditFilter{
		Search: c.QueryParam("q"), Actor: c.QueryParam("actor"), Outcome: audit.Outcome(c.QueryParam("outcome")), After: c.QueryParam("after"), Limit: pageSize,
	})
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, settingsview.AuditLog(listing(c, page.Next), page.Items))
}
