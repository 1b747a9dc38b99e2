package web

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"rote/handlers"
	"rote/internal/access/auth"
	"rote/internal/platform/fault"
	"rote/views/ui"
)

// A guard prepares a request for its handler, or refuses it.
type guard func(echo.Context) error

func (g guard) middleware(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := g(c); err != nil {
			return err
		}
		return next(c)
	}
}

// A door is the way in which a request says who is behind it.
type door int

const (
	// open is for probes and static files, which are the same for everybody.
	open door = iota
	// gate is for the pages that lead to a session.
	gate
	// pages is for pages and their forms.
	pages
	// mount is for the practice site, whose forms are its own and so have no CSRF token.
	mount
	// bearer is for the API. It never looks at cookies, so another site has nothing to forge.
	bearer
)

// access says who may use a route, and how much they may send.
type access struct {
	door door
	// role is the least that is needed.
	role  auth.Role
	limit int64
	// working marks a call that is too frequent for the audit log.
	working bool
}

var (
	anyone     = access{door: open, limit: maxBody}
	guest      = access{door: gate, limit: maxBody}
	viewer     = access{door: pages, role: auth.Viewer, limit: maxBody}
	builder    = access{door: pages, role: auth.Builder, limit: maxBody}
	admin      = access{door: pages, role: auth.Admin, limit: maxBody}
	mounted    = access{door: mount, role: auth.Viewer, limit: maxBodyWithFiles}
	apiViewer  = access{door: bearer, role: auth.Viewer, limit: maxBody}
	apiBuilder = access{door: bearer, role: auth.Builder, limit: maxBody}
	apiAdmin   = access{door: bearer, role: auth.Admin, limit: maxBody}
)

// upTo raises the limit of the request's body, for a route that takes files.
func (a access) upTo(bytes int64) access {
	a.limit = bytes
	return a
}

// unaudited keeps a frequent working call, or a POST that changes nothing, out of the audit log. Its refusals are still recorded.
func (a access) unaudited() access {
	a.working = true
	return a
}

func (a access) guards(service *auth.Service) []guard {
	switch a.door {
	case open:
		return nil
	case gate:
		return []guard{readSession(service), refuseCrossSite, readForm(a.limit), checkCSRFToken}
	case pages:
		return []guard{readSession(service), refuseCrossSite, requirePerson, requireRole(a.role), readForm(a.limit), checkCSRFToken}
	case mount:
		return []guard{readSession(service), refuseCrossSite, requirePerson, requireRole(a.role)}
	default:
		return []guard{requireToken(service), requireRole(a.role)}
	}
}

// readSession finds out who is signed in, if anybody is, and gives the pages their viewer.
func readSession(service *auth.Service) guard {
	return func(c echo.Context) error {
		err := admit(c, service, auth.Request{Identify: service.BySession, Secret: handlers.Cookie(c, handlers.SessionCookie)})
		if err != nil && !fault.Is(err, fault.KindUnauthorized) {
			return err
		}
		ctx := c.Request().Context()
		actor := auth.ActorOf(ctx)
		c.SetRequest(c.Request().WithContext(ui.WithViewer(ctx, ui.Viewer{Name: actor.Name, Role: actor.Role, CSRF: csrfToken(c, actor)})))
		return nil
	}
}

func requirePerson(c echo.Context) error {
	if auth.ActorOf(c.Request().Context()).Name == "" {
		return fault.New(fault.KindUnauthorized, "sign in to go on")
	}
	return nil
}

func requireRole(least auth.Role) guard {
	return func(c echo.Context) error { return auth.Require(c.Request().Context(), least) }
}

// bearerKey marks a request as a program's, so that its errors are JSON wherever its route is.
const bearerKey = "bearer"

func requireToken(service *auth.Service) guard {
	return func(c echo.Context) error {
		c.Set(bearerKey, true)
		scheme, token, _ := strings.Cut(c.Request().Header.Get("Authorization"), " ")
		if !strings.EqualFold(scheme, "Bearer") {
			token = ""
		}
		return admit(c, service, auth.Request{Identify: service.ByToken, Secret: strings.TrimSpace(token)})
	}
}

func admit(c echo.Context, service *auth.Service, request auth.Request) error {
	request.Repeatable = onlyReads(c.Request().Method)
	ctx, err := service.Admit(c.Request().Context(), request)
	c.SetRequest(c.Request().WithContext(ctx))
	return err
}

func onlyReads(method string) bool { return method == http.MethodGet || method == http.MethodHead }
