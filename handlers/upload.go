package handlers

import (
	"io"
	"strings"

	"github.com/labstack/echo/v4"

	"rote/internal/platform/fault"
)

// upload returns the name and the content of a posted form's field named file.
func upload(c echo.Context) (name string, content []byte, err error) {
	file, header, err := c.Request().FormFile("file")
	if err != nil {
		return "", nil, fault.Invalid("file", "is missing; choose a file")
	}
	defer file.Close()
	content, err = io.ReadAll(file)
	return strings.ReplaceAll(strings.ToValidUTF8(header.Filename, "_"), "\x00", "_"), content, err
}
