//go:build real

// Package mcpclient drives Rote with the official TypeScript clients of MCP. Run npm install here first.
package mcpclient

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/platform/localpg/pgtest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func TestTheOfficialClientTeachesReplaysAndCorrects(t *testing.T) {
	const field = `<form method=post action=/tags><label>Tag <input id=tag name=tag></label>`
	program := filepath.Join(t.TempDir(), "rote")
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, "rote/cmd/rote").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	rote := Start(t)
	for _, client := range [][2]string{{"1", "http"}, {"1", "stdio"}, {"2", "http"}, {"2", "stdio"}} {
		site := NewSite(t, Pages{"/": HTML(field + `<button>Save</button></form>`), "/redesigned": HTML(field + `<button type=reset>Clear</button><button>Keep it</button></form>`)})
		node := exec.CommandContext(t.Context(), "node", "client.js", client[0], client[1], site.URL)
		node.Env = append(os.Environ(), "ROTE_URL="+rote.URL, "ROTE_TOKEN="+Token, "ROTE_PROGRAM="+program)
		if output, err := node.CombinedOutput(); err != nil {
			t.Errorf("client %s: %v\n%s", client, err, output)
		}
		if writes := site.Writes(); !slices.Equal(writes, []string{"/tags tag=red", "/tags tag=amber", "/tags tag=blue", "/tags tag=green"}) {
			t.Errorf("client %s: the site got %q", client, writes)
		}
	}
}
