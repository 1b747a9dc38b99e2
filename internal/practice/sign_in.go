package practice

import (
	"crypto/rand"
	"net/http"
	"slices"
)

const (
	signInCookie = "practice_sign_in"
	maxSignIns   = 1000
)

func (s *Site) addSignIn() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	token := rand.Text()
	s.signIns = appendBounded(s.signIns, token, maxSignIns)
	return token
}

func (s *Site) hasSignIn(token string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Contains(s.signIns, token)
}

func (s *Site) removeSignIn(token string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.signIns = slices.DeleteFunc(s.signIns, func(other string) bool { return other == token })
}

func signInToken(r *http.Request) string {
	cookie, err := r.Cookie(signInCookie)
	if err != nil {
		return ""
	}
	return cookie.Value
}

func (h *handler) guarded(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !h.site.hasSignIn(signInToken(r)) {
			h.redirect(w, r, "/sign-in", "")
			return
		}
		next(w, r)
	}
}

func (h *handler) signInForm(w http.ResponseWriter, r *http.Request) {
	h.renderSignIn(w, r, http.StatusOK, "")
}

func (h *handler) signIn(w http.ResponseWriter, r *http.Request) {
	if r.PostFormValue("user") != User || r.PostFormValue("password") != Password {
		h.renderSignIn(w, r, http.StatusUnprocessableEntity, "Wrong user or password.")
		return
	}
	h.setCookie(w, signInCookie, h.site.addSignIn())
	h.redirect(w, r, "/reports", "You are signed in.")
}

func (h *handler) signOut(w http.ResponseWriter, r *http.Request) {
	h.site.removeSignIn(signInToken(r))
	h.setCookie(w, signInCookie, "")
	h.redirect(w, r, "/sign-in", "You are signed out.")
}

func (h *handler) renderSignIn(w http.ResponseWriter, r *http.Request, status int, alert string) {
	form := struct{ User, Password, Typed string }{User, Password, r.PostFormValue("user")}
	h.render(w, r, status, "sign_in", page{Title: "Sign in", Section: "reports", Alert: alert, Data: form})
}
