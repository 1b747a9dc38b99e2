package practice

import (
	"bytes"
	"html/template"
	"net/http"
	"net/url"
	"strings"
)

const noticeCookie = "practice_notice"

// page is what a template sees. Handlers fill in the first group of fields.
type page struct {
	Title   string
	Section string // the menu entry to mark
	Alert   string
	Data    any

	design
	Base   string
	Here   string // this page's address without Base, for forms that come back to it
	Notice string
}

func parsePages() map[string]*template.Template {
	pages := map[string]*template.Template{}
	for _, name := range []string{"dashboard", "orders", "order", "customers", "customer_form", "sign_in", "reports", "problem"} {
		pages[name] = template.Must(template.ParseFS(files, "templates/layout.html", "templates/"+name+".html"))
	}
	return pages
}

func (h *handler) render(w http.ResponseWriter, r *http.Request, status int, name string, p page) {
	p.design = design{Redesigned: h.site.Redesigned()}
	p.Base = h.base
	if p.Here == "" {
		p.Here = strings.TrimPrefix(r.URL.RequestURI(), h.base)
	}
	// An error page leaves the notice alone: it may be a browser's own request, made before the real page's.
	if cookie, err := r.Cookie(noticeCookie); err == nil && status == http.StatusOK {
		p.Notice, _ = url.QueryUnescape(cookie.Value)
		h.setCookie(w, noticeCookie, "")
	}

	var body bytes.Buffer
	if err := h.pages[name].Execute(&body, p); err != nil {
		http.Error(w, "The page could not be drawn: "+err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", "default-src 'self'")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_, _ = body.WriteTo(w) // A visitor who has left needs no answer.
}

func (h *handler) problem(w http.ResponseWriter, r *http.Request, status int, title, alert string) {
	h.render(w, r, status, "problem", page{Title: title, Alert: alert, Here: "/"})
}

// redirect sends the visitor to one of the site's paths. The notice travels in a cookie and shows once, so that
// opening the address again cannot pass for a confirmation.
func (h *handler) redirect(w http.ResponseWriter, r *http.Request, path, notice string) {
	if notice != "" {
		h.setCookie(w, noticeCookie, url.QueryEscape(notice))
	}
	http.Redirect(w, r, h.base+path, http.StatusSeeOther)
}

// setCookie deletes the cookie if value is empty.
func (h *handler) setCookie(w http.ResponseWriter, name, value string) {
	cookie := &http.Cookie{Name: name, Value: value, Path: h.base + "/", HttpOnly: true, SameSite: http.SameSiteLaxMode}
	if value == "" {
		cookie.MaxAge = -1
	}
	http.SetCookie(w, cookie)
}
