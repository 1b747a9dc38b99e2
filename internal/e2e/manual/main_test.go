// Package manual holds the README and docs/ to the real program: their commands, requests, routes and settings.
package manual

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/platform/localpg/pgtest"
)

const checkout = "../../.."

// program is the rote that was built for these tests.
var program string

func TestMain(m *testing.M) { os.Exit(buildAndRun(m)) }

func buildAndRun(m *testing.M) int {
	folder := Must(os.MkdirTemp("", "rote-manual-"))
	defer os.RemoveAll(folder)
	program = filepath.Join(folder, "rote")
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", program, "rote/cmd/rote").CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "building rote: %v\n%s", err, output)
		return 1
	}
	return pgtest.Main(m)
}
