package handlers

import (
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/labstack/echo/v4"

	"rote/internal/access/auth"
	"rote/views/signinview"
	"rote/views/ui"
)

// Sessions serves set-up, joining by a link, signing in and signing out.
type Sessions struct {
	Auth *auth.Service
}

// SetupForm opens the set-up link.
func (h Sessions) SetupForm(c echo.Context) error {
	if err := h.Auth.CheckSetup(c.Request().Context(), c.QueryParam("token")); err != nil {
		return err
	}
	return render(c, http.StatusOK, signinview.Setup(ui.Form{ID: signinview.FormSetup, Values: url.Values{"token": {c.QueryParam("token")}}}))
}

// Setup makes the first admin and signs them in.
func (h Sessions) Setup(c echo.Context) error {
	session, err := h.Auth.Setup(c.Request().Context(), posted(c, "token"), posted(c, "name"), posted(c, "password"))
	if form, ok := refused(c, signinview.FormSetup, err); ok {
		return show(c, form, signinview.Setup(form))
	}
	return enter(c, session, err, "/")
}

// JoinForm opens an invitation or a link that resets a password.
func (h Sessions) JoinForm(c echo.Context) error {
	return h.showJoin(c, ui.Form{ID: signinview.FormJoin, Values: url.Values{"token": {c.QueryParam("token")}}})
}

// Join sets the password of the link's person, and signs them in.
func (h Sessions) Join(c echo.Context) error {
	session, err := h.Auth.Join(c.Request().Context(), posted(c, "token"), posted(c, "password"))
	if form, ok := refused(c, signinview.FormJoin, err); ok {
		return h.showJoin(c, form)
	}
	return enter(c, session, err, "/")
}

func (h Sessions) showJoin(c echo.Context, form ui.Form) error {
	person, err := h.Auth.CheckLink(c.Request().Context(), form.Values.Get("token"))
	if err != nil {
		return err
	}
	return show(c, form, signinview.Join(person, form))
}

// SignInForm asks for a name and password.
func (h Sessions) SignInForm(c echo.Context) error {
	next := localPath(c.QueryParam("next"))
	if actor(c) != "" {
		return Redirect(c, next)
	}
	needsSetup, err := h.Auth.NeedsSetup(c.Request().Context())
	if err != nil {
		return err
	}
	if needsSetup {
		return render(c, http.StatusOK, signinview.AwaitingSetup())
	}
	form := ui.Form{ID: signinview.FormSignIn, Values: url.Values{"next": {next}}}
	if Cookie(c, SessionCookie) != "" { // signing out takes the cookie away, so this sign-in was ended from elsewhere
		return render(c, http.StatusOK, signinview.SignInAgain(form))
	}
	return render(c, http.StatusOK, signinview.SignIn(form))
}

// SignIn starts a session and returns to the page that was asked for.
func (h Sessions) SignIn(c echo.Context) error {
	session, err := h.Auth.SignIn(c.Request().Context(), posted(c, "name"), posted(c, "password"))
	if form, ok := refused(c, signinview.FormSignIn, err); ok {
		return show(c, form, signinview.SignIn(form))
	}
	return enter(c, session, err, localPath(posted(c, "next")))
}

// SignOut ends the session on the server as well as in the browser.
func (h Sessions) SignOut(c echo.Context) error {
	ctx := c.Request().Context()
	err := h.Auth.EndSession(ctx, auth.ActorOf(ctx).SessionID)
	SetCookie(c, SessionCookie, "", -1)
	return done(c, err, "/sign-in", "You are signed out.")
}

// AskToSignIn sends a guest to the sign-in form, which will return them to the page that they asked for or were on.
func AskToSignIn(c echo.Context) error { return Redirect(c, signInPath(c)) }

func signInPath(c echo.Context) string {
	request := c.Request()
	next := "/"
	if request.Method == http.MethodGet && !fromHTMX(c) && !WantsStream(c) {
		next = request.URL.RequestURI()
	} else if from, err := url.Parse(request.Referer()); err == nil && (from.Host == request.Host || from.Scheme+"://"+from.Host == auth.Origin(request.Context())) {
		next = from.RequestURI()
	}
	if next == "/" {
		return "/sign-in"
	}
	return "/sign-in?next=" + url.QueryEscape(next)
}

// enter ends a form that makes a session: it returns the call's error, or signs the browser in.
func enter(c echo.Context, session auth.Session, err error, path string) error {
	if err != nil {
		return err
	}
	SetCookie(c, SessionCookie, session.Secret, int(time.Until(session.Expires).Seconds()))
	return Redirect(c, path)
}

// localPath returns a path that stays on this site, or "/". Browsers read \ as / and skip tabs and line breaks.
func localPath(next string) string {
	if !strings.HasPrefix(next, "/") || strings.HasPrefix(next, "//") || strings.Contains(next, `\`) || strings.ContainsFunc(next, unicode.IsControl) {
		return "/"
	}
	return next
}
