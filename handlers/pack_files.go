package handlers

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"unicode"

	"github.com/labstack/echo/v4"

	"rote/internal/access/auth"
	"rote/internal/automate/packs"
	"rote/internal/platform/fault"
	"rote/views/packview"
	"rote/views/ui"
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
	asDownload(c, name)
	return c.Blob(http.StatusOK, "application/"+string(syntax), data)
}

// Choose asks for a file.
func (h PackFiles) Choose(c echo.Context) error {
	return render(c, http.StatusOK, packview.PackImport(""))
}

// Preview shows what importing the file would do. The page carries the file as it was read, so nothing is stored meanwhile.
func (h PackFiles) Preview(c echo.Context) error {
	name, data, err := upload(c)
	d := packview.PackPreviewData{FileName: name}
	if err == nil {
		d.File, err = packs.Read(data)
	}
	if err == nil {
		d.Plan, err = h.Packs.Preview(c.Request().Context(), d.File)
	}
	if err != nil {
		return refuseFile(c, err)
	}
	carried, err := json.Marshal(d.File.File)
	if err != nil {
		return err
	}
	d.Carried = string(carried)
	return render(c, http.StatusOK, packview.PackPreview(d))
}

// Import carries out a preview.
func (h PackFiles) Import(c echo.Context) error {
	ctx := c.Request().Context()
	file, err := packs.Read([]byte(posted(c, "pack")))
	if err != nil {
		return refuseFile(c, err)
	}
	imported, err := h.Packs.Import(ctx, file, packs.OnConflict(posted(c, "on_conflict")), actor(c))
	if err != nil {
		return refuseFile(c, err)
	}
	auth.Note(ctx, "%s added", ui.Count(imported.Added, "correction"))
	flash := fmt.Sprintf("Added %s; the pack already had %d.", ui.Count(imported.Added, "correction"), imported.Merged)
	return done(c, nil, packview.PackPath(imported.ID), flashOf(flash, imported.Revised, imported.Notices...))
}

func refuseFile(c echo.Context, err error) error {
	if _, ok := errors.AsType[*fault.Error](err); !ok {
		return err
	}
	return render(c, http.StatusUnprocessableEntity, packview.PackImport(err.Error()))
}
