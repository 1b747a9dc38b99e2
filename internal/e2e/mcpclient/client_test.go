//go:build real

// Package mcpclient drives Rote with the official TypeScript clients of MCP. Run npm install here first.
package mcpclient

import (
	"os"
	"os/exec"
	"slices"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/platform/localpg/pgtest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func TestTheOfficialClientTeachesReplaysAndCorrects(t *testing.T) {
	const field = `<form method=post action=/tags><label>Tag <input id=tag name=tag></label>`
	rote := Start(t)
	for _, major := range []string{"1", "2"} {
		site := NewSite(t, Pages{"/": HTML(field + `<button>Save</button></form>`), "/redesigned": HTML(field + `<button type=reset>Clear</button><button>Keep it</button></form>`)})
		if output, err := exec.CommandContext(t.Context(), "node", "client.js", major, rote.URL, Token, site.URL).CombinedOutput(); err != nil {
			t.Errorf("client %s: %v\n%s", major, err, output)
		}
		if writes := site.Writes(); !slices.Equal(writes, []string{"/tags tag=red", "/tags tag=blue", "/tags tag=green"}) {
			t.Errorf("client %s: the site got %q", major, writes)
		}
	}
}
