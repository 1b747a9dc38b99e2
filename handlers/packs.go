package handlers

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/automate/hosts"
	"rote/internal/automate/packs"
	"rote/internal/model/pack"
	"rote/internal/platform/fault"
	"rote/views/packview"
	"rote/views/ui"
)

// Packs serves the list of packs, one pack, and its forms.
type Packs struct {
	Packs *packs.Packs
	Hosts *hosts.Hosts
}

// List renders a page of packs, under what needs attention.
func (h Packs) List(c echo.Context) error {
	ctx := c.Request().Context()
	page, err := h.Packs.List(ctx, c.QueryParam("q"), c.QueryParam("after"), pageSize)
	if err != nil {
		return err
	}
	d := packview.PacksData{Listing: listing(c, page.Next), Packs: page.Items}
	if d.Flagged, err = h.Packs.Flagged(ctx, cardSize); err != nil {
		return err
	}
	if d.Uncaptured, err = h.Packs.ListFeedback(ctx, db.FeedbackFilter{Uncaptured: true, Limit: cardSize}); err != nil {
		return err
	}
	return render(c, http.StatusOK, packview.Packs(d))
}

// Show renders one pack with a page of its corrections.
func (h Packs) Show(c echo.Context) (err error) {
	ctx := c.Request().Context()
	var d packview.PackData
	if d.Pack, err = h.Packs.Get(ctx, c.Param("id")); err != nil {
		return err
	}
	if d.Statistics, err = h.Packs.Statistics(ctx, d.ID); err != nil {
		return err
	}
	if d.List, err = Corrections(h).list(c, d.ID); err != nil {
		return err
	}
	return render(c, http.StatusOK, packview.Pack(d))
}

// New renders the form of a new pack.
func (h Packs) New(c echo.Context) error {
	return show(c, ui.Form{}, packview.PackForm(pack.Pack{}, ui.Form{}))
}

// Create makes a pack.
func (h Packs) Create(c echo.Context) error {
	p, err := h.Packs.Create(c.Request().Context(), postedPack(c))
	if form, ok := refused(c, packview.FormPack, err, conflicts...); ok {
		return show(c, form, packview.PackForm(pack.Pack{}, form))
	}
	return done(c, err, packview.PackPath(p.ID), "The pack is made.")
}

// Edit renders a pack's form.
func (h Packs) Edit(c echo.Context) error { return h.edit(c, ui.Form{}) }

// Update changes a pack.
func (h Packs) Update(c echo.Context) error {
	pack, err := h.Packs.Update(c.Request().Context(), c.Param("id"), postedPack(c), actor(c))
	if form, ok := refused(c, packview.FormPack, err, conflicts...); ok {
		return h.edit(c, form)
	}
	return done(c, err, packview.PackPath(pack.ID), flashOf("The pack is saved.", pack.Revised, pack.Notice))
}

// Switch returns the handler that enables or disables a pack.
func (h Packs) Switch(enabled bool) echo.HandlerFunc {
	flash := "The pack is disabled. None of its corrections matches."
	if enabled {
		flash = "The pack is enabled."
	}
	return func(c echo.Context) error {
		pack, err := h.Packs.Update(c.Request().Context(), c.Param("id"), packs.PackChange{Enabled: &enabled}, actor(c))
		return done(c, err, packview.PackPath(pack.ID), flashOf(flash, pack.Revised, pack.Notice))
	}
}

// Delete erases a pack. One that holds corrections needs its name typed.
func (h Packs) Delete(c echo.Context) error {
	ctx := c.Request().Context()
	pack, err := h.Packs.Get(ctx, c.Param("id"))
	if err == nil && pack.CorrectionCount > 0 && !confirmed(c, pack.Name) {
		err = fault.Invalid("confirm", "must be the pack's name, %s", pack.Name)
	}
	if err == nil {
		pack, err = h.Packs.Delete(ctx, pack.ID)
	}
	if form, ok := refused(c, packview.FormDeletePack, err, conflicts...); ok {
		return h.edit(c, form)
	}
	return done(c, err, "/packs", "The pack is deleted, with "+ui.Count(pack.CorrectionCount, "correction")+".")
}

func (h Packs) edit(c echo.Context, form ui.Form) error {
	pack, err := h.Packs.Get(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	return show(c, form, packview.PackForm(pack, form))
}

func postedPack(c echo.Context) packs.PackChange {
	return packs.PackChange{
		Name: new(posted(c, "name")), Description: new(posted(c, "description")), Category: new(posted(c, "category")),
		Tags: new(strings.Split(posted(c, "tags"), ",")), Everywhere: new(posted(c, "match_everywhere") == "true"),
	}
}
