// Package static embeds the style sheets and scripts of Rote's pages. htmx/ holds htmx 2.0.11 and its SSE extension
// 2.2.4, and fonts/ holds Inter from @fontsource-variable/inter 5.3.2, as npm publishes them, with their licences.
package static

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"net/http"
	"strings"
	"sync"
)

//go:embed css fonts htmx js icon.svg
var files embed.FS

// version changes with any file, so that browsers can keep each address for good.
var version = sync.OnceValue(func() string {
	hash := sha256.New()
	_ = fs.WalkDir(files, ".", func(path string, _ fs.DirEntry, _ error) error { // embedded files cannot fail
		data, _ := files.ReadFile(path)
		hash.Write(data)
		return nil
	})
	return hex.EncodeToString(hash.Sum(nil)[:6])
})

// Sheets lists the style sheets in the order of the cascade: the shared ones, then each screen's.
var Sheets = sync.OnceValue(func() []string {
	screens, _ := fs.Glob(files, "css/screens/*.css")
	return append([]string{"css/tokens.css", "css/fonts.css", "css/base.css", "css/controls.css", "css/components.css"}, screens...)
})

// Scripts lists the scripts in the order that they run.
var Scripts = sync.OnceValue(func() []string {
	own, _ := fs.Glob(files, "js/*.js")
	return append([]string{"htmx/htmx.min.js", "htmx/htmx-ext-sse.min.js"}, own...)
})

// URL returns the address of a file.
func URL(name string) string { return "/static/" + name + "?v=" + version() }

// Serve answers a request for a file. It reports false, and writes nothing, if there is no such file.
func Serve(w http.ResponseWriter, r *http.Request) bool {
	name := strings.TrimPrefix(r.URL.Path, "/static/")
	if info, err := fs.Stat(files, name); err != nil || info.IsDir() {
		return false
	}
	// A style sheet cannot know the version, so it gives a font's own.
	if v := r.URL.Query().Get("v"); v == version() || v != "" && strings.HasPrefix(name, "fonts/") {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	http.ServeFileFS(w, r, files, name)
	return true
}
