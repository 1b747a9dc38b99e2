package main

import (
	"strings"
	"testing"

	"rote/internal/platform/secret"
)

func TestAWorkerSaysWhatItLacks(t *testing.T) {
	t.Setenv("DATABASE_URL", "")
	t.Setenv("ROTE_KEY", "")
	const database = "--database-url=postgres:///rote?host=/no/such/folder"
	for want, args := range map[string][]string{
		"DATABASE_URL is not set": {},
		"ROTE_KEY is not set":     {database},
		"ROTE_KEY:":               {database, "--key=quincetree"},
		"ROTE_WORKERS must be":    {database, "--key=" + secret.NewKey(), "--workers=0"},
	} {
		if got := rote(t.Context(), "", append([]string{"worker"}, args...)...); got.status != exitUsage || !strings.Contains(got.err, want) || strings.Contains(got.err, "quincetree") {
			t.Errorf("want %q, got %+v", want, got)
		}
	}
}
