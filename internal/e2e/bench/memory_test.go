//go:build bench

package bench

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"rote/internal/app"
	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
)

// footprint is what Rote and its Chromium hold.
type footprint struct {
	// The sizes are proportional set sizes in MB, which count a page that processes share once.
	rote, chromium       float64
	goroutines, contexts float64
}

func measure(b *testing.B, rote *Rote) (f footprint) {
	time.Sleep(2 * time.Second) // closed contexts take a moment to end their processes
	debug.FreeOSMemory()
	for _, file := range Must(filepath.Glob("/proc/[0-9]*/smaps_rollup")) {
		var pid, kB int
		_, _ = fmt.Sscanf(file, "/proc/%d/", &pid)
		if group, _ := syscall.Getpgid(pid); pid != os.Getpid() && group != rote.App.Browser.PID() {
			continue
		}
		text, _ := os.ReadFile(file) // a process that has just ended holds nothing
		_, after, _ := strings.Cut(string(text), "\nPss:")
		if _, _ = fmt.Sscan(after, &kB); pid == os.Getpid() {
			f.rote += float64(kB) / 1024
		} else {
			f.chromium += float64(kB) / 1024
		}
	}
	if f.chromium == 0 {
		b.Fatal("measuring memory needs Linux's /proc")
	}
	f.goroutines, f.contexts = float64(runtime.NumGoroutine()), float64(Must(rote.App.Browser.Contexts(b.Context())))
	return f
}

// replay ships n parts, a few at a time.
func replay(b *testing.B, rote *Rote, site *Site, n, atOnce int) {
	for from := 0; from < n; from += atOnce {
		var queued []run.Run
		for i := range atOnce {
			queued = append(queued, Call[run.Run](b, rote.Client, http.MethodPost, "/runs", run.Request{Task: fmt.Sprintf(`Ship "cog-%d"`, from+i), URL: site.URL}))
		}
		for _, r := range queued {
			if r = Call[run.Run](b, rote.Client, http.MethodGet, "/runs/"+r.ID+"?wait=120", nil); r.Status != run.Succeeded {
				b.Fatal(rote.Story(b, r))
			}
		}
		site.Change(nil)
	}
}

// BenchmarkConcurrentRuns holds runs on their last write, each with three pages behind it, and divides the growth among them.
func BenchmarkConcurrentRuns(b *testing.B) {
	const runs = 20
	rote := Start(b, func(c *app.Config) { c.Workers = runs })
	site := shipping(b, rote)
	replay(b, rote, site, 4, 2)
	idle := measure(b, rote)

	var busy footprint
	var arrived sync.WaitGroup
	arrived.Add(runs)
	measured := sync.OnceFunc(func() {
		arrived.Wait()
		busy = measure(b, rote)
	})
	site.Change(Pages{"POST /ship": func(w http.ResponseWriter, r *http.Request) {
		arrived.Done()
		measured()
		Redirect("/done")(w, r)
	}})
	replay(b, rote, site, runs, runs)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(idle.rote+idle.chromium, "idle-MB")
	// The warm contexts are in the idle figure and have become runs, so they are not divided by.
	b.ReportMetric((busy.rote+busy.chromium-idle.rote-idle.chromium)/(busy.contexts-idle.contexts), "MB/run")
}

// BenchmarkFiveHundredRuns compares what is held after 100 runs with what is held 500 runs later.
func BenchmarkFiveHundredRuns(b *testing.B) {
	rote := Start(b)
	site := shipping(b, rote)
	replay(b, rote, site, 100, 4)
	before := measure(b, rote)
	replay(b, rote, site, 500, 4)
	after := measure(b, rote)
	b.Logf("before %.0f, after %.0f (Rote MB, Chromium MB, goroutines, contexts)", before, after)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(after.rote/before.rote, "rote-memory-ratio")
	b.ReportMetric(after.chromium/before.chromium, "chromium-memory-ratio")
	b.ReportMetric(after.goroutines/before.goroutines, "goroutine-ratio")
	b.ReportMetric(after.contexts/before.contexts, "context-ratio")
}
