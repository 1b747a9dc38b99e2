package main

import (
	"os"
	"strings"
	"testing"

	"rote/internal/platform/localpg/pgtest"
)

func TestAdminLink(t *testing.T) {
	data := t.TempDir()
	for name, value := range map[string]string{"ROTE_DATA": data, "DATABASE_URL": "", "ROTE_KEY": "", "ROTE_LISTEN": "", "ROTE_PUBLIC_URL": ""} {
		t.Setenv(name, value)
	}
	got := rote(t.Context(), "", "admin", "link")
	if written, _ := os.ReadDir(data); got.status != exitUsage || !strings.Contains(got.err, "no database in") || len(written) > 0 {
		t.Errorf("in a folder with no install: %+v, and wrote %v", got, written)
	}

	t.Setenv("DATABASE_URL", pgtest.URL(t))
	for _, c := range []struct {
		args     string
		status   int
		out, err string
	}{
		{"", exitOK, "http://127.0.0.1:8080/setup?token=", "first admin"},
		{"--make-admin", exitUsage, "", "needs a user name"},
		{"Ada --make-admin --listen :9000", exitOK, "http://localhost:9000/join?token=", "password of ada"},
		{"--public-url https://rote.test/", exitOK, "https://rote.test/join?token=", "password of ada"},
		{"grace", exitUsage, "", "nobody is called"},
		{"grace --make-admin", exitOK, "http://127.0.0.1:8080/join?token=", "password of grace"},
		{"", exitUsage, "", "the admins are ada, grace"},
	} {
		got := rote(t.Context(), "", strings.Fields("admin link "+c.args)...)
		if got.status != c.status || !strings.HasPrefix(got.out, c.out) || !strings.Contains(got.err, c.err) {
			t.Errorf("%q: %+v", c.args, got)
		}
	}
}
