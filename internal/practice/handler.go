package practice

import (
	"embed"
	"html/template"
	"net/http"
	"strings"
)

//go:embed assets templates
var files embed.FS

const (
	maxFormBytes   = 16 << 10
	maxUploadBytes = 5 << 20
)

// handler serves the site at one base path.
type handler struct {
	site  *Site
	base  string
	pages map[string]*template.Template
}

// Handler serves the site under base, which is "" or a path such as "/practice". Requests must arrive with base
// still on their path. All of a site's handlers share its state.
//
// The forms carry no token: the handler itself refuses posts from other origins.
func (s *Site) Handler(base string) http.Handler {
	pages := parsePages()
	routes := func(site *Site) http.Handler {
		return (&handler{site: site, base: strings.TrimSuffix(base, "/"), pages: pages}).routes()
	}
	own := routes(s)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.store == nil {
			own.ServeHTTP(w, r)
		} else if err := s.serveShared(w, r, routes); err != nil {
			http.Error(w, "The practice site cannot reach its data. Try again in a moment.", http.StatusServiceUnavailable)
		}
	})
}

func (h *handler) routes() http.Handler {
	mux := http.NewServeMux()
	get := func(path string, serve http.HandlerFunc) { mux.Handle("GET "+h.base+path, serve) }
	post := func(path string, serve http.HandlerFunc) { mux.Handle("POST "+h.base+path, h.withForm(serve)) }

	get("/{$}", h.dashboard)
	get("/orders", h.orderList)
	get("/orders/{id}", h.orderPage)
	post("/orders/{id}/refund", h.orderRefund)
	get("/customers", h.customerList)
	get("/customers/new", h.customerForm)
	post("/customers/new", h.customerSave)
	get("/sign-in", h.signInForm)
	post("/sign-in", h.signIn)
	post("/sign-out", h.signOut)
	get("/reports", h.guarded(h.reports))
	get("/reports/sales.csv", h.guarded(h.reportDownload))
	mux.Handle("POST "+h.base+"/reports", h.guarded(h.reportUpload))
	post("/design", h.designSwitch)
	post("/reset", h.reset)
	get("/assets/{name}", serveAsset)
	get("/", h.notFound)
	return http.NewCrossOriginProtection().Handler(mux)
}

func (h *handler) withForm(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, maxFormBytes)
		if err := r.ParseForm(); err != nil {
			h.problem(w, r, http.StatusBadRequest, "Bad request", "The form was too large or could not be read.")
			return
		}
		next(w, r)
	}
}

func serveAsset(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "max-age=300")
	http.ServeFileFS(w, r, files, "assets/"+r.PathValue("name"))
}

func (h *handler) notFound(w http.ResponseWriter, r *http.Request) {
	h.problem(w, r, http.StatusNotFound, "Not found", "There is no such page.")
}

func (h *handler) reset(w http.ResponseWriter, r *http.Request) {
	h.site.Reset()
	h.redirect(w, r, "/", "The sample data was restored.")
}
