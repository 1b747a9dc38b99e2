// Package e2e tests the whole program on real Postgres and real Chromium.
package e2e

import (
	"os"
	"testing"

	"rote/internal/platform/localpg/pgtest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }
