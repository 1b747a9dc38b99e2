package handlers

import (
	"mime"
	"net/http"
	"strings"
	"unicode"

	"github.com/labstack/echo/v4"

	"rote/internal/packs"
)

// PackFiles serves the export of packs, to people and to the API alike, and the pages that import one.
type PackFiles struct {
	Packs *packs.Packs
}

// Export sends a pack as a file.
func (h PackFiles) Export(c echo.Context) error {
	syntax, err := packs.ParseSyntax(c.QueryParam("format"))
	if err != nil {
		return err
	}
	file, err := h.Packs.Export(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	data, err := file.Encode(syntax)
	if err != nil {
		return err
	}
	words := strings.FieldsFunc(file.Name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	name := strings.Join(append(words, "pack"), "-") + "." + string(syntax)
	c.Response().Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	return c.Blob(http.StatusOK, "application/"+string(syntax), data)
}
