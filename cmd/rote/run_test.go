package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"rote/internal/model/run"
	"rote/internal/model/skill"
)

type result struct {
	status   int
	out, err string
}

func rote(ctx context.Context, stdin string, args ...string) result {
	var out, err strings.Builder
	status := execute(ctx, args, console{strings.NewReader(stdin), &out, &err})
	return result{status, out.String(), err.String()}
}

func writeFile(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// scriptedServer plays the API for one run, which ends as given. If following is not nil, the server calls it
// when the command starts to follow the run, and holds the run until it is cancelled.
func scriptedServer(t *testing.T, ended run.Run, following func()) (submitted chan run.TaskRequest) {
	submitted = make(chan run.TaskRequest, 1)
	cancelled := make(chan struct{})
	ended.ID = "r1"
	reply := func(w http.ResponseWriter, value any) {
		if err := json.NewEncoder(w).Encode(value); err != nil {
			t.Error(err)
		}
	}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /api/v1/runs", func(w http.ResponseWriter, r *http.Request) {
		var request run.TaskRequest
		if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
			t.Error(err)
		}
		submitted <- request
		reply(w, run.Run{ID: ended.ID, Status: run.Queued})
	})
	mux.HandleFunc("GET /api/v1/runs/r1/events", func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Get("after") == "0" {
			fmt.Fprint(w, `{"status": "running", "items": [{"seq": 1, "event": "action", "step": 0, "text": "Click \u001b[2JSave"}]}`)
			return
		}
		if following != nil {
			following()
			select {
			case <-cancelled:
			case <-r.Context().Done():
			}
		}
		fmt.Fprintf(w, `{"status": %q, "items": []}`, ended.Status)
	})
	cancel := sync.OnceFunc(func() { close(cancelled) })
	mux.HandleFunc("POST /api/v1/runs/r1/cancel", func(w http.ResponseWriter, _ *http.Request) {
		cancel()
		reply(w, ended)
	})
	mux.HandleFunc("GET /api/v1/runs/r1", func(w http.ResponseWriter, _ *http.Request) { reply(w, ended) })
	mux.HandleFunc("GET /api/v1/runs/r1/files/{id}", func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.PathValue("id")) })
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	t.Setenv("ROTE_URL", server.URL+"/")
	t.Setenv("ROTE_TOKEN", "token")
	return submitted
}

func TestRunSendsWhatTheFlagsSay(t *testing.T) {
	submitted := scriptedServer(t, run.Run{Status: run.Succeeded}, nil)
	t.Setenv("SHOP_PIN", "quincetree")
	got := rote(t.Context(), "\uFEFF{\"steps\": [\r\n{\"action\": \"back\"}]}", "run", `Send "a"`, "--url", "http://shop.test/", "--steps", "-",
		"--secret", "pin=SHOP_PIN", "--file", writeFile(t, "a,b.txt", "hello"), "--step-timeout", "2s", "--fallback", "none", "--sign-in", "main")
	if got.status != exitOK {
		t.Fatalf("%+v", got)
	}
	want := run.Request{
		Task: `Send "a"`, URL: "http://shop.test/", Steps: []skill.Step{{Action: skill.Back}}, Secrets: map[string]string{"pin": "quincetree"},
		Files: map[string][]byte{"a,b.txt": []byte("hello")}, StepTimeoutMS: 2000, Fallback: run.FallbackNone, SignIn: "main",
	}
	if diff := cmp.Diff(want, (<-submitted).Request); diff != "" {
		t.Error(diff)
	}
}

func TestRunSendsValuesByNameAndPrintsSuggestions(t *testing.T) {
	failure := &run.Failure{Reason: run.NoSkill, Message: "No skill.", Suggestions: []run.Suggestion{{ID: "s1", Task: "Refund order ‹Order›"}}}
	submitted := scriptedServer(t, run.Run{Status: run.Failed, Result: run.Result{Failure: failure}}, nil)
	memo := writeFile(t, "memo.txt", "\uFEFFDear Ada,\r\n\r\nthanks.\r\n")
	got := rote(t.Context(), "", "run", "Pay back 1042", "-i", "order=1042", "--input", "terms=a=b, c", "--input", "note=", "--input-file", "memo="+memo)
	if got.status != exitFailed || got.out != "" || !strings.Contains(got.err, "did you mean: Refund order ‹Order› (skill s1)") {
		t.Fatalf("%+v", got)
	}
	want := map[string]skill.InputValue{"order": "1042", "terms": "a=b, c", "note": "", "memo": "Dear Ada,\n\nthanks."}
	if diff := cmp.Diff(want, (<-submitted).Inputs); diff != "" {
		t.Error(diff)
	}
}

func TestRunReportsEachEnding(t *testing.T) {
	outputs := map[string]run.Output{"total": {Text: "$18.50"}, "orders": {Columns: []string{"Order", "Status"}, Rows: [][]string{{"1", "Paid"}}}}
	failure := &run.Failure{Step: new(1), Reason: run.TargetNotFound, Message: "No such button."}
	for _, c := range []struct {
		ended    run.Run
		status   int
		out, err string
	}{
		{run.Run{Status: run.Succeeded, Result: run.Result{Outputs: outputs}}, exitOK, "orders:\n  Order  Status\n  1      Paid\ntotal: $18.50\n", "1. Click  [2JSave"},
		{run.Run{Status: run.Failed, Result: run.Result{Failure: failure}}, exitFailed, "", "Step 2: No such button."},
		{run.Run{Status: run.Cancelled}, exitCancelled, "", "Run cancelled"},
		{run.Run{Status: run.Interrupted}, exitCancelled, "", "/runs/r1"},
	} {
		scriptedServer(t, c.ended, nil)
		if got := rote(t.Context(), "", "run", "Look"); got.status != c.status || got.out != c.out || !strings.Contains(got.err, c.err) {
			t.Errorf("%s: %+v", c.ended.Status, got)
		}
		scriptedServer(t, c.ended, nil)
		var printed run.Run
		got := rote(t.Context(), "", "run", "Look", "--json")
		if err := json.Unmarshal([]byte(got.out), &printed); err != nil || printed.Status != c.ended.Status || got.status != c.status {
			t.Errorf("%s as JSON: %+v, %v", c.ended.Status, got, err)
		}
	}
}

func TestCtrlCCancelsTheRunAndReportsHowItReallyEnded(t *testing.T) {
	for status, want := range map[run.Status]int{run.Cancelled: exitCancelled, run.Succeeded: exitOK} {
		ctx, interrupt := context.WithCancel(t.Context())
		scriptedServer(t, run.Run{Status: status}, interrupt)
		if got := rote(ctx, "", "run", "Look"); got.status != want || !strings.Contains(got.err, "Cancelling") || strings.Count(got.err, "Save") != 1 {
			t.Errorf("%s: %+v", status, got)
		}
	}
}

func TestDownloadsStayInTheirFolderAndReplaceNothing(t *testing.T) {
	scriptedServer(t, run.Run{Status: run.Succeeded, Files: []run.File{
		{ID: "a", Kind: run.Download, Name: "sales.csv"}, {ID: "b", Kind: run.Download, Name: "../up"}, {ID: "c", Kind: run.Screenshot, Name: "end.png"},
	}}, nil)
	folder := filepath.Dir(writeFile(t, "sales.csv", "mine"))
	if got := rote(t.Context(), "", "run", "Export", "--downloads", folder, "-q"); got != (result{}) {
		t.Fatalf("%+v", got)
	}
	saved := map[string]string{}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		data, _ := os.ReadFile(filepath.Join(folder, entry.Name()))
		saved[entry.Name()] = string(data)
	}
	if diff := cmp.Diff(map[string]string{"sales.csv": "mine", "sales (2).csv": "a", "_up": "b"}, saved); diff != "" {
		t.Error(diff)
	}
}

func TestBadUsageSendsNothing(t *testing.T) {
	submitted := scriptedServer(t, run.Run{}, nil)
	for want, args := range map[string][]string{
		"<task>":                       {"run"},
		"unknown flag":                 {"run", "Look", "--step"},
		"task: is empty":               {"run", " "},
		"url: must begin":              {"run", "Look", "--url", "shop.test"},
		"no such file":                 {"run", "Look", "--steps", filepath.Join(t.TempDir(), "none.json")},
		"line 2, column 19: a comma":   {"run", "Look", "--steps", writeFile(t, "steps.json", "[\n{\"action\": \"back\"},\n]")},
		"is a directory":               {"run", "Look", "--file", t.TempDir()},
		"not the secret":               {"run", "Look", "--secret", "pin=quincetree"},
		"--secret takes NAME=VARIABLE": {"run", "Look", "--secret", "quincetree"},
		"--input needs a name":         {"run", "Look", "--input", "quincetree"},
		"a: it is given twice":         {"run", "Look", "-i", "a=1", "-i", "a=quincetree"},
		"--input-file memo: no such":   {"run", "Look", "--input-file", "memo=" + filepath.Join(t.TempDir(), "none.txt")},
		"UTF-8":                        {"run", "Look", "-i", "a=\xff"},
		"--step-timeout must be":       {"run", "Look", "--step-timeout", "1h"},
		"ROTE_URL must be":             {"run", "Look", "--server", "ftp://rote.test"},
	} {
		got := rote(t.Context(), "", args...)
		if got.status != exitUsage || !strings.Contains(got.err, want) || strings.Contains(got.err, "quincetree") || len(submitted) > 0 {
			t.Errorf("%v: %+v", args, got)
		}
	}
}

func TestAServerThatIsNotRote(t *testing.T) {
	t.Setenv("ROTE_TOKEN", "token")
	server := httptest.NewServer(http.NotFoundHandler())
	if got := rote(t.Context(), "", "run", "Look", "--server", server.URL); got.status != exitUnreachable || !strings.Contains(got.err, "not as Rote does") {
		t.Errorf("another server: %+v", got)
	}
	server.Close()
	if got := rote(t.Context(), "", "run", "Look", "--server", server.URL); got.status != exitUnreachable || !strings.Contains(got.err, "cannot reach") {
		t.Errorf("no server: %+v", got)
	}
}

func TestHelpAndVersion(t *testing.T) {
	for want, args := range map[string][]string{"serve": nil, "ROTE_TOKEN": {"run", "--help"}, "ROTE_LISTEN": {"serve", "-h"}, runtime.GOARCH: {"version"}} {
		if got := rote(t.Context(), "", args...); got.status != exitOK || !strings.Contains(got.out, want) {
			t.Errorf("%v: %+v", args, got)
		}
	}
}
