package handlers

import (
	"io"
	"strings"

	"github.com/labstack/echo/v4"

	"rote/internal/fault"
)

// upload returns the name and the content of a file that was posted with a form.
func upload(c echo.Context, field string) (name string, content []byte, err error) {
	file, header, err := c.Request().FormFile(field)
	if err != nil {
		return "", nil, fault.Invalid(field, "is missing; choose a file")
	}
	defer file.Close()
	content, err = io.ReadAll(file)
	return strings.ReplaceAll(strings.ToValidUTF8(header.Filename, "_"), "\x00", "_"), content, err
}
