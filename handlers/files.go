package handlers

import (
	"cmp"
	"mime"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"rote/internal/automate/runner"
	"rote/internal/model/run"
)

// Files serves a run's screenshots and downloads, to people and to the API alike.
type Files struct {
	Runner *runner.Runner
}

// Get sends a file. A download's content came from a site, so it is only ever an attachment of no known type.
func (h Files) Get(c echo.Context) error {
	file, err := h.Runner.File(c.Request().Context(), c.Param("id"), c.Param("file"))
	if err != nil {
		return err
	}
	disposition, kind := "attachment", echo.MIMEOctetStream
	if sniffed := http.DetectContentType(file.Data); file.Kind == run.Screenshot && strings.HasPrefix(sniffed, "image/") {
		disposition, kind = "inline", sniffed
	}
	c.Response().Header().Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": cmp.Or(file.Name, string(file.Kind))}))
	return c.Blob(http.StatusOK, kind, file.Data)
}
