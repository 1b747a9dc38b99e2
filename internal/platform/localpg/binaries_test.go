package localpg

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Not parallel: a script cannot be run while a process forked by another test still holds it open for writing.
func TestChoosingAmongInstalledVersions(t *testing.T) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	install := func(dir, version string, programs ...string) {
		must(t, os.MkdirAll(filepath.Join(root, dir), 0o755))
		for _, program := range programs {
			script := "#!/bin/sh\necho 'postgres (PostgreSQL) " + version + "'\n"
			must(t, os.WriteFile(filepath.Join(root, dir, program), []byte(script), 0o755))
		}
	}
	install("lib/9", "9.6.24", "postgres", "initdb")
	install("lib/15", "15.4 (Debian 15.4-1)", "postgres", "initdb")
	install("lib/16", "16.1", "postgres", "initdb")
	install("lib/17", "17.0", "postgres")
	install("cellar", "14.2 (Homebrew)", "postgres", "initdb")
	install("bin", "")
	must(t, os.Symlink("../cellar/postgres", filepath.Join(root, "bin", "postgres")))

	for _, tc := range []struct{ name, path, major, want string }{
		{"PATH wins, through a symlink", "bin", "", "cellar"},
		{"else the newest complete one", "missing", "", "lib/16"},
		{"the cluster's version beats both", "bin", "15", "lib/15"},
		{"no other version stands in for it", "bin", "13", ""},
	} {
		f := finder{path: []string{filepath.Join(root, tc.path)}, patterns: []string{filepath.Join(root, "lib", "*")}}
		b, _ := f.installed(t.Context(), account{}, tc.major)
		if got := strings.TrimPrefix(b.dir, root+"/"); got != tc.want {
			t.Errorf("%s: got %q, want %q", tc.name, got, tc.want)
		}
	}
}

func TestFailedDownloadSaysHowToInstall(t *testing.T) {
	cache := t.TempDir()
	t.Setenv("HOME", cache)
	t.Setenv("XDG_CACHE_HOME", cache)
	mirror := httptest.NewServer(http.NotFoundHandler())
	defer mirror.Close()

	_, err := start(t.Context(), Options{Dir: clusterDir(t)}, finder{mirror: mirror.URL})
	for _, want := range []string{"404", installCommand(""), "DATABASE_URL"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want it to mention %q", err, want)
		}
	}
}
