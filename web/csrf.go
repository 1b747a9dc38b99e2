package web

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"net/http"

	"github.com/labstack/echo/v4"

	"rote/handlers"
	"rote/internal/access/auth"
	"rote/internal/platform/fault"
	"rote/views/ui"
)

// guestCookie stands in for the session before there is one, so that signing in cannot be forged either.
const guestCookie = "rote_guest"

// csrfToken is derived from a cookie that only this browser has, and does not reveal it.
func csrfToken(c echo.Context, actor auth.Actor) string {
	seed := handlers.Cookie(c, handlers.SessionCookie)
	if actor.Name == "" {
		if seed = handlers.Cookie(c, guestCookie); seed == "" {
			seed = rand.Text()
			handlers.SetCookie(c, guestCookie, seed, 0)
		}
	}
	sum := sha256.Sum256([]byte("csrf " + seed))
	return hex.EncodeToString(sum[:])
}

// refuseCrossSite goes by Sec-Fetch-Site, or by Origin where the browser does not send that.
func refuseCrossSite(c echo.Context) error {
	request := c.Request()
	if request.Header.Get("Sec-Fetch-Site") == "" && request.Header.Get("Origin") == auth.Origin(request.Context()) {
		return nil // a proxy may have changed the Host header, which is what the check below compares
	}
	if new(http.CrossOriginProtection).Check(request) != nil {
		return fault.New(fault.KindForbidden, "this form was sent from another site. If Rote is behind a proxy, set ROTE_PUBLIC_URL to the address that people use")
	}
	return nil
}

func checkCSRFToken(c echo.Context) error {
	request := c.Request()
	if onlyReads(request.Method) {
		return nil
	}
	if len(request.Cookies()) == 0 {
		return fault.New(fault.KindForbidden, "the browser did not keep Rote's cookie. Allow cookies, and open Rote at %s", auth.Origin(request.Context()))
	}
	sent, want := request.PostForm.Get(ui.CSRFField), ui.ViewerOf(request.Context()).CSRF
	if subtle.ConstantTimeCompare([]byte(sent), []byte(want)) != 1 {
		return fault.New(fault.KindForbidden, "this form is out of date. Reload its page and send it again")
	}
	return nil
}
