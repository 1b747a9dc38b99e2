package handlers

import (
	"errors"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"rote/internal/platform/fault"
	"rote/views/ui"
)

const flashCookie = "rote_flash"

func fromHTMX(c echo.Context) bool { return c.Request().Header.Get("HX-Request") == "true" }

// render is the one place that chooses between a fragment and a whole page. htmx gets the page without its frame,
// and picks the part that it asked for.
func render(c echo.Context, status int, page ui.Page) error {
	if fromHTMX(c) {
		return write(c, status, page.Body)
	}
	return write(c, status, ui.Layout(page, takeFlash(c)))
}

// write renders before it sends, so that a failure is an error page and not half a page.
func write(c echo.Context, status int, component templ.Component) error {
	html, err := renderText(c, component)
	if err != nil {
		return err
	}
	return c.HTML(status, html)
}

func renderText(c echo.Context, component templ.Component) (string, error) {
	var html strings.Builder
	err := component.Render(c.Request().Context(), &html)
	return html.String(), err
}

// show renders a screen, as a refusal if it carries a form that was refused.
func show(c echo.Context, form ui.Form, page ui.Page) error {
	if form.Fault != nil {
		return render(c, http.StatusUnprocessableEntity, page)
	}
	return render(c, http.StatusOK, page)
}

// refused returns the posted form with its fault, if err is one that the person can mend in the form.
// Invalid input is such a fault, and so is any of the kinds in also.
func refused(c echo.Context, id ui.FormID, err error, also ...fault.Kind) (ui.Form, bool) {
	found, ok := errors.AsType[*fault.Error](err)
	if !ok || found.Kind != fault.KindInvalid && !slices.Contains(also, found.Kind) {
		return ui.Form{}, false
	}
	return ui.Form{ID: id, Values: c.Request().PostForm, Fault: found}, true
}

// conflicts are the kinds of fault, such as a name that is taken, that the forms of packs show as any other refusal.
var conflicts = []fault.Kind{fault.KindConflict, fault.KindForbidden}

// asDownload has the browser save the reply under a name.
func asDownload(c echo.Context, name string) {
	c.Response().Header().Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

// RenderError shows a failure to a person.
func RenderError(c echo.Context, status int, message string) error {
	if !fromHTMX(c) {
		return render(c, status, ui.Error(status, message))
	}
	header := c.Response().Header()
	header.Set("HX-Retarget", "#alert")
	header.Set("HX-Reswap", "innerHTML")
	header.Set("HX-Reselect", ".notice")
	header.Set("HX-Replace-Url", "false")
	return write(c, status, ui.Alert(status, message))
}

// Redirect sends the browser to a path of Rote's own.
func Redirect(c echo.Context, path string) error {
	if fromHTMX(c) {
		c.Response().Header().Set("HX-Redirect", path)
		return c.NoContent(http.StatusOK)
	}
	return c.Redirect(http.StatusSeeOther, path)
}

// done ends a form that made one call: it returns the call's error, or goes to a page that says what was done.
func done(c echo.Context, err error, path, flash string) error {
	if err != nil {
		return err
	}
	SetCookie(c, flashCookie, url.QueryEscape(flash), 60)
	return Redirect(c, path)
}

// proceed is done for a form whose next page shows the outcome by itself.
func proceed(c echo.Context, err error, path string) error {
	if err != nil {
		return err
	}
	return Redirect(c, path)
}

func takeFlash(c echo.Context) string {
	flash, err := url.QueryUnescape(Cookie(c, flashCookie))
	if err != nil || flash == "" {
		return ""
	}
	SetCookie(c, flashCookie, "", -1)
	return flash
}
