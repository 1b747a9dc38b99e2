package main

import (
	"encoding/json"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"rote/internal/platform/llm/llmtest"
	"rote/internal/platform/localpg/pgtest"
	"rote/internal/platform/secret"
)

func TestDoctor(t *testing.T) {
	withoutSettings(t)
	model := llmtest.New(t, func(r llmtest.Request) llmtest.Reply {
		if r.Model != "good" {
			return llmtest.Reply{Status: http.StatusUnauthorized, Text: "Incorrect API key"}
		}
		return llmtest.Reply{Calls: []llmtest.Call{{Name: "ping", Arguments: "{}"}}}
	})
	folder := t.TempDir()
	t.Setenv("ROTE_DATA", filepath.Join(folder, "data"))
	t.Setenv("OPENAI_BASE_URL", model.URL)
	ends(t, exitOK, "", "doctor", "will be made at the first start", "loaded a page", "None is set", "is free for", "Rote can run")
	if calls := len(model.Requests()); calls > 0 {
		t.Errorf("with no model, the endpoint had %d calls", calls)
	}

	t.Setenv("DATABASE_URL", pgtest.URL(t))
	t.Setenv("ROTE_CHROMIUM", "false")
	key := " --key " + secret.NewKey()
	ends(t, exitFailed, "", "doctor --model good --listen :8080", "did not load a page", "called a tool", "It is empty", "in clear", "until each problem")
	ends(t, exitFailed, "", "doctor --keep-runs-days=-1", "It is empty", "PROBLEM  Settings     ROTE_KEEP_RUNS_DAYS")
	ends(t, exitOK, "", "admin link"+key, "first admin")
	ends(t, exitFailed, "", "doctor --model bad"+key, "is the latest", "ROTE_KEY is the database's key", "PROBLEM  Model", "OPENAI_API_KEY")
	ends(t, exitFailed, "", "doctor --metrics-token short --key "+secret.NewKey(), "not the key that the database was made with", "ROTE_METRICS_TOKEN needs")
	ends(t, exitFailed, "", "doctor", "PROBLEM  Sealing key  there is no sealing key")
	ends(t, exitFailed, "", "doctor --database-url host="+folder+" --data "+writeFile(t, "file", ""), "cannot reach Postgres", "Check DATABASE_URL", "is not a folder")
	wantEmpty(t, folder)
}

func TestTheLogAsJSON(t *testing.T) {
	var out strings.Builder
	logFlags{LogFormat: "json"}.logger(&out).Info("request", "route", "/runs/:id")
	var line struct{ Msg, Route string }
	if err := json.Unmarshal([]byte(out.String()), &line); err != nil || line.Msg != "request" || line.Route != "/runs/:id" {
		t.Errorf("%v: %s", err, &out)
	}
	ends(t, exitUsage, "", "doctor --log-format xml", `"text","json"`)
}
