package api

import (
	"github.com/labstack/echo/v4"

	"rote/internal/access/auth"
	"rote/internal/automate/packs"
)

// Packs serves packs, with their statistics and their import.
type Packs struct {
	Packs *packs.Packs
}

// List returns a page of packs.
func (h Packs) List(c echo.Context, limit int) error {
	page, err := h.Packs.List(c.Request().Context(), c.QueryParam("q"), c.QueryParam("after"), limit)
	return answer(c, page, err)
}

// Get returns one pack.
func (h Packs) Get(c echo.Context) error {
	pack, err := h.Packs.Get(c.Request().Context(), c.Param("id"))
	return answer(c, pack, err)
}

// Create makes a pack.
func (h Packs) Create(c echo.Context, fields packs.PackChange) error {
	pack, err := h.Packs.Create(c.Request().Context(), fields)
	return created(c, pack, err)
}

// Update changes the fields that the body gives.
func (h Packs) Update(c echo.Context, change packs.PackChange) error {
	pack, err := h.Packs.Update(c.Request().Context(), c.Param("id"), change, by(c))
	return answer(c, pack, err)
}

// Delete erases a pack with its corrections.
func (h Packs) Delete(c echo.Context) error {
	_, err := h.Packs.Delete(c.Request().Context(), c.Param("id"))
	return acknowledge(c, err)
}

// Statistics sums up a pack.
func (h Packs) Statistics(c echo.Context) error {
	statistics, err := h.Packs.Statistics(c.Request().Context(), c.Param("id"))
	return answer(c, statistics, err)
}

// Import reads the body as a pack's file. With ?preview=true it only says what it would do.
func (h Packs) Import(c echo.Context) error {
	ctx := c.Request().Context()
	preview, err := switchParam(c, "preview")
	if err != nil {
		return err
	}
	data, err := readBytes(c)
	if err != nil {
		return err
	}
	file, err := packs.Read(data)
	if err != nil {
		return err
	}
	if preview {
		auth.NoteUnchanged(ctx)
		plan, err := h.Packs.Preview(ctx, file)
		return answer(c, plan, err)
	}
	imported, err := h.Packs.Import(ctx, file, packs.OnConflict(c.QueryParam("on_conflict")), by(c))
	if err != nil {
		return err
	}
	return reply(c, madeOrFound(imported.Created), imported)
}
