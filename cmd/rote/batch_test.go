package main

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"rote/internal/model/batch"
)

// batchServer plays the API for a workbook of two rows, one of them held. If waiting is not nil, the server calls it
// when the command waits for the batch, which then runs until it is paused.
func batchServer(t *testing.T, waiting func()) (args []string, requests func() string) {
	var mutex sync.Mutex
	var log strings.Builder
	current := batch.Batch{ID: "B", Status: batch.Draft, Counts: batch.Counts{Total: 2, Pending: 1, Held: 1}, Content: batch.Content{
		Name: "pay.xlsx", Layout: batch.Layout{Sheet: "April", Columns: []string{"Nr"}}, Inputs: []batch.Input{{Name: "order", Label: "Order", Column: 1}},
	}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mutex.Lock()
		defer mutex.Unlock()
		body, _ := io.ReadAll(r.Body)
		log.WriteString(r.URL.RequestURI() + " " + string(body) + "\n")
		switch end := path.Base(r.URL.Path); {
		case end == "rows":
			_, _ = io.WriteString(w, `{"items": [{"row": 3, "task": "Pay \"8\"", "message": "Amount is blank."}]}`)
			return
		case end == "results":
			_, _ = io.WriteString(w, "the results")
			return
		case end == "start":
			current.Status = batch.Running
		case end == "pause":
			current.Status = batch.Paused
		case end == "B" && waiting != nil:
			waiting()
		case end == "B":
			current.Status, current.Counts = batch.Finished, batch.Counts{Total: 2, Done: 1, Held: 1}
		}
		_ = json.NewEncoder(w).Encode(current)
	}))
	t.Cleanup(server.Close)
	return []string{"batch", writeFile(t, "pay.xlsx", "the file"), "--skill", "S", "--server", server.URL, "--token", "t"}, func() string {
		mutex.Lock()
		defer mutex.Unlock()
		return log.String()
	}
}

func TestBatchOnlyPreviewsUnlessItIsToldToStart(t *testing.T) {
	args, requests := batchServer(t, nil)
	if got := rote(t.Context(), "", append(args, "--results", t.TempDir())...); got.status != exitUsage || requests() != "" {
		t.Fatalf("%+v, after %s", got, requests())
	}
	got := rote(t.Context(), "", append(args, "--sheet", "April", "--column", "order=Nr")...)
	for _, want := range []string{
		"/batches?name=pay.xlsx&sheet=April&skill=S the file", `"columns":{"order":"Nr"}`,
		"Sheet: April", `Order: column "Nr"`, "1 pending, 1 held", "Amount is blank.", "Nothing has run",
	} {
		if !strings.Contains(requests()+got.out, want) {
			t.Errorf("no %q in %s%s", want, requests(), got.out)
		}
	}
	if got.status != exitOK || strings.Contains(requests(), "/start") {
		t.Errorf("%+v, after %s", got, requests())
	}
}

func TestBatchSavesItsResultsAndFailsUnlessEveryRowIsDone(t *testing.T) {
	args, _ := batchServer(t, nil)
	folder := t.TempDir()
	got := rote(t.Context(), "", append(args, "--start", "--results", folder)...)
	saved, err := os.ReadFile(filepath.Join(folder, "pay-results.xlsx"))
	if got.status != exitFailed || !strings.Contains(got.out, "Batch finished: 1 done, 1 held.") || string(saved) != "the results" {
		t.Errorf("%+v, and saved %q, %v", got, saved, err)
	}
}

func TestInterruptingBatchPausesIt(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	args, _ := batchServer(t, interrupt)
	if got := rote(ctx, "", append(args, "--start")...); got.status != exitFailed || !strings.Contains(got.out, "Batch paused") {
		t.Errorf("%+v", got)
	}
}
