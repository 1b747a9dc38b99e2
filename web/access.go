package web

import (
	"strings"

	"github.com/labstack/echo/v4"

	"rote/handlers"
	"rote/internal/auth"
	"rote/internal/fault"
	"rote/views"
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

// access says who may use a route.
type access int

const (
	// anyone is for probes and static files, which are the same for everybody.
	anyone access = iota
	// guest is for the pages that lead to a session.
	guest
	// person is for pages and their forms.
	person
	// mounted is for the practice site, whose forms are its own and so have no CSRF token.
	mounted
	// bearer is for the API. It never looks at cookies, so another site has nothing to forge.
	bearer
)

func (a access) guards(service *auth.Service) []guard {
	switch a {
	case anyone:
		return nil
	case guest:
		return []guard{readSession(service), refuseCrossSite, readForm, checkCSRFToken}
	case person:
		return []guard{readSession(service), refuseCrossSite, requirePerson, readForm, checkCSRFToken}
	case mounted:
		return []guard{readSession(service), refuseCrossSite, requirePerson}
	default:
		return []guard{requireToken(service)}
	}
}

// readSession finds out who is signed in, if anybody is, and gives the pages their viewer.
func readSession(service *auth.Service) guard {
	return func(c echo.Context) error {
		ctx := c.Request().Context()
		actor, err := service.BySession(ctx, handlers.Cookie(c, handlers.SessionCookie))
		if err != nil && !fault.Is(err, fault.KindUnauthorized) {
			return err
		}
		ctx = auth.WithActor(ctx, actor)
		c.SetRequest(c.Request().WithContext(views.WithViewer(ctx, views.Viewer{Name: actor.Name, CSRF: csrfToken(c, actor)})))
		return nil
	}
}

func requirePerson(c echo.Context) error {
	if auth.ActorOf(c.Request().Context()).Role != auth.Admin {
		return fault.New(fault.KindUnauthorized, "sign in to go on")
	}
	return nil
}

func requireToken(service *auth.Service) guard {
	return func(c echo.Context) error {
		scheme, token, _ := strings.Cut(c.Request().Header.Get("Authorization"), " ")
		if !strings.EqualFold(scheme, "Bearer") {
			token = ""
		}
		ctx := c.Request().Context()
		actor, err := service.ByToken(ctx, strings.TrimSpace(token))
		if err != nil {
			return err
		}
		c.SetRequest(c.Request().WithContext(auth.WithActor(ctx, actor)))
		return nil
	}
}
