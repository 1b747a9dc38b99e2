// Package handlers serves Rote's pages, one file per resource. A handler parses its request, calls a service and renders.
// The JSON API is in handlers/api, and the routes and middleware are in package web.
package handlers

import (
	"strings"

	"github.com/labstack/echo/v4"

	"rote/internal/access/auth"
	"rote/views/ui"
)

// The number of rows in a list's page, and in a card that leads to a list.
const (
	pageSize = 25
	cardSize = 8
)

// actor names the person who is signed in, or is "" for a guest.
func actor(c echo.Context) string { return auth.ActorOf(c.Request().Context()).Name }

// posted returns a field of the posted form. Unlike Echo's FormValue, it never falls back on the address.
func posted(c echo.Context, name string) string { return c.Request().PostFormValue(name) }

// confirmed reports whether the word was typed into the form's ui.Confirmation.
func confirmed(c echo.Context, word string) bool {
	return strings.EqualFold(strings.TrimSpace(posted(c, "confirm")), word)
}

func listing(c echo.Context, next string) ui.Listing {
	return ui.Listing{Path: c.Path(), Query: c.QueryParams(), Next: next}
}
