package web

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestEveryAPIRouteIsDocumented(t *testing.T) {
	var manual strings.Builder
	for _, page := range must(filepath.Glob("../docs/*.md")) {
		manual.Write(must(os.ReadFile(page)))
	}
	for _, r := range routes(newSite(t).Deps) {
		path, inAPI := strings.CutPrefix(r.path, apiPrefix)
		name := r.method + " " + regexp.MustCompile(`:(\w+)`).ReplaceAllString(path, "{$1}")
		if inAPI && !strings.Contains(manual.String(), "`"+name+"`") {
			t.Errorf("the manual lacks %s", name)
		}
	}
}
