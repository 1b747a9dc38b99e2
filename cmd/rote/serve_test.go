package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"strings"
	"testing"

	"rote/internal/platform/localpg/pgtest"
)

const adminToken = "an-admin-token-of-enough-length"

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func TestServeThenRun(t *testing.T) {
	for name, value := range map[string]string{
		"ROTE_DATA": t.TempDir(), "DATABASE_URL": pgtest.URL(t), "ROTE_ADMIN_TOKEN": adminToken, "ROTE_TOKEN": adminToken,
		// An empty variable means the default.
		"ROTE_KEY": "", "ROTE_MODEL": "", "ROTE_MODEL_TIMEOUT": "", "ROTE_MODEL_TEMPERATURE": "",
	} {
		t.Setenv(name, value)
	}
	ctx, stop := context.WithCancel(t.Context())
	printed, out := io.Pipe()
	exited := make(chan int)
	go func() {
		status := execute(ctx, []string{"serve", "--listen", "127.0.0.1:0"}, console{out: out, err: t.Output()})
		out.Close()
		exited <- status
	}()
	defer func() {
		stop()
		if status := <-exited; status != exitOK {
			t.Errorf("serve ended with %d", status)
		}
	}()
	server := ""
	for lines := bufio.NewScanner(printed); server == "" && lines.Scan(); {
		if address, _, ok := strings.Cut(lines.Text(), "/setup?token="); ok {
			server = strings.TrimSpace(address)
		}
	}
	go io.Copy(io.Discard, printed) //nolint:errcheck // only keeps the pipe from blocking
	if server == "" {
		t.Fatal("serve printed no set-up link")
	}
	t.Setenv("ROTE_URL", server)

	steps := writeFile(t, "steps.json", `[{"action": "click", "target": {"role": "link", "name": "1002"}},
		{"action": "read", "target": {"css": "#order-total"}, "as": "total"}]`)
	for _, c := range []struct {
		args     []string
		status   int
		out, err string
	}{
		{[]string{`Total of "1002"`, "--token", "wrong"}, exitUnreachable, "", "token is wrong"},
		{[]string{`Total of "1002"`}, exitUsage, "", "url: is missing"},
		{[]string{`Total of "1002"`, "--url", "http://practice.rote.test/orders"}, exitFailed, "", "no_skill"},
		{[]string{`Total of "1002"`, "--url", "http://practice.rote.test/orders", "--steps", steps}, exitOK, "total: $97.69\n", "1. Click"},
		{[]string{`Total of "1001"`}, exitOK, "total: $18.50\n", "Via: replay. Model calls: 0."},
	} {
		if got := rote(t.Context(), "", append([]string{"run"}, c.args...)...); got.status != c.status || got.out != c.out || !strings.Contains(got.err, c.err) {
			t.Errorf("%v: %+v", c.args, got)
		}
	}
}

func TestServeRefusesWrongSettingsBeforeItWritesAnything(t *testing.T) {
	for name, value := range map[string]string{
		"ROTE_ADMIN_TOKEN": "quincetree", "ROTE_MODEL_TIMEOUT": "soon", "ROTE_MODEL_PRICE_INPUT": "-1", "ROTE_LOG_LEVEL": "loud",
		"ROTE_WORKERS": "-1", "ROTE_MODEL_TEMPERATURE": "9", "ROTE_ALLOW_HOSTS": "localhost:port",
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv(name, value)
			data := t.TempDir()
			got := rote(t.Context(), "", "serve", "--data", data, "--listen", "127.0.0.1:0")
			written, _ := os.ReadDir(data)
			if got.status != exitUsage || !strings.Contains(got.err, name) || strings.Contains(got.err, "quincetree") || len(written) > 0 {
				t.Errorf("%+v, and wrote %v", got, written)
			}
		})
	}
}
