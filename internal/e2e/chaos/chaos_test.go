//go:build real

// Package chaos runs tasks over real processes while it kills them, and holds each outcome to the site's own log.
package chaos

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"rote/db"
	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
)

var (
	tasks = flag.Int("tasks", 300, "how many tasks to run")
	seed  = flag.Uint64("seed", 1, "chooses the faults and their times")
)

// callers is how many tasks are under way at once: a few more than there are workers.
const callers = 8

// A task writes twice, so that it can be cut off before, during and between writes.
func shop(t *testing.T) *Site {
	const delay = 150 * time.Millisecond
	return NewSite(t, Pages{
		"/":           HTML(`<h1>Depot</h1><a href=/new>New order</a>`),
		"/new":        Slow(delay, HTML(`<h1>Order</h1><form method=post action=/order><label>Part <input id=part name=part></label><button>Order</button></form>`)),
		"POST /order": Slow(delay, Redirect("/ship")),
		"/ship":       HTML(`<h1>Shipping</h1><form method=post action=/ship><label>Label <input id=label name=label></label><button>Ship</button></form>`),
		"POST /ship":  Slow(delay, Redirect("/done")),
	})
}

func TestChaos(t *testing.T) {
	f, site := startFleet(t), shop(t)
	f.Succeed(t, run.Request{Task: `Order "sample"`, URL: site.URL, Steps: Steps(
		Click("a"), Fill("#part", "sample"), Click("button"), Fill("#label", "sample"), Click("button"))})
	f.Succeed(t, run.Request{Task: `Order "trial"`, Host: site.Host})
	site.Change(nil)

	began, ended := time.Now(), make([]run.Run, *tasks)
	var next atomic.Int64
	var calling sync.WaitGroup
	for range callers {
		calling.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(ended); i = int(next.Add(1)) - 1 {
				ended[i] = f.perform(part(i), site.Host)
			}
		})
	}
	done := make(chan struct{})
	go func() { calling.Wait(); close(done) }()
	faults := f.wreak(done)
	t.Logf("seed %d: %d tasks in %s, with these faults: %v", *seed, len(ended), time.Since(began).Round(time.Second), faults)
	judge(t, f, site, ended)
}

func part(i int) string { return fmt.Sprintf("part-%03d", i) }

// perform asks for a task as a careful caller does: again and again under one idempotency key, until its run has ended.
func (f *fleet) perform(part, host string) (r run.Run) {
	body := Must(json.Marshal(run.Request{Task: fmt.Sprintf("Order %q", part), Host: host}))
	for deadline := time.Now().Add(3 * time.Minute); time.Now().Before(deadline); time.Sleep(200 * time.Millisecond) {
		request := Must(http.NewRequest(http.MethodPost, f.URL+"/api/v1/runs?wait=10", bytes.NewReader(body)))
		request.Header = http.Header{"Authorization": {"Bearer " + Token}, "Content-Type": {"application/json"}, "Idempotency-Key": {part}}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			continue
		}
		accepted := response.StatusCode/100 == 2 && json.NewDecoder(response.Body).Decode(&r) == nil
		if response.Body.Close(); accepted && r.Status.Ended() {
			break
		}
	}
	return r
}

// wreak deals out every kind of fault in shuffled rounds until done, and counts them. Once, it freezes a worker past its lease.
func (f *fleet) wreak(done <-chan struct{}) map[string]int {
	random, counts := rand.New(rand.NewPCG(*seed, 0)), map[string]int{}
	kinds := []string{"worker killed", "worker stopped", "Chromium killed", "Postgres killed"}
	frozen, thaw := -1, (<-chan time.Time)(nil)
	wake := func() {
		if frozen >= 0 {
			_ = f.workers[frozen].Process.Signal(syscall.SIGCONT)
		}
		frozen = -1
	}
	defer wake()
	for turn := 0; ; turn++ {
		if turn%len(kinds) == 0 {
			random.Shuffle(len(kinds), func(i, j int) { kinds[i], kinds[j] = kinds[j], kinds[i] })
		}
		kind, worker := kinds[turn%len(kinds)], random.IntN(len(f.workers))
		select {
		case <-done:
			return counts
		case <-thaw:
			wake()
		case <-time.After(time.Duration(2000+random.IntN(4000)) * time.Millisecond):
		}
		f.revive()
		dealt := true
		switch {
		case turn == len(kinds):
			kind, frozen, thaw = "worker frozen", worker, time.After(db.Lease+15*time.Second)
			dealt = f.workers[worker].Process.Signal(syscall.SIGSTOP) == nil
		case frozen >= 0 && (worker == frozen || kind == "Postgres killed"): // either would end the frozen worker's sessions before its lease does
			dealt = false
		case kind == "worker killed":
			f.replace(worker, syscall.SIGKILL)
		case kind == "worker stopped":
			f.replace(worker, syscall.SIGTERM)
		case kind == "Chromium killed":
			dealt = f.killChromium(worker)
		default:
			dealt = f.killPostgres()
		}
		if dealt {
			counts[kind]++
		}
	}
}

func judge(t *testing.T, f *fleet, site *Site, ended []run.Run) {
	arrived, counts, silence := map[string]int{}, map[string]int{}, time.Duration(0)
	for _, write := range site.Writes() {
		arrived[write]++
	}
	for i, r := range ended {
		if !r.Status.Ended() {
			t.Errorf("%s has not ended: %+v", part(i), r)
			continue
		}
		wrong := func(what string) { t.Errorf("%s (%s, %s): %s\n%s", part(i), r.ID, r.Status, what, f.Story(t, r)) }
		for path, field := range map[string]string{"/order": "part", "/ship": "label"} {
			switch times := arrived[path+" "+field+"="+part(i)]; {
			case times > 1:
				wrong(path + " was written twice")
			case times == 0 && r.Status == run.Succeeded:
				wrong("it succeeded, but " + path + " was never written")
			case times == 1 && !slices.ContainsFunc(r.Writes, func(w run.Write) bool { return w.URL == site.URL+path }):
				wrong("it does not list its write to " + path)
			}
		}
		if r.Status != run.Succeeded && r.Status != run.Interrupted {
			wrong("the site was well, so only an interruption may stop it")
		}
		counts[string(r.Status)]++
		events := f.eventsOnceBack(r.ID)
		for j, event := range events {
			retry := event.Kind == run.EventStarted && event.Name == "retry"
			if retry {
				counts["tried again"]++
			}
			if j > 0 && events[j-1].Name != "retry" && (retry || event.Kind == run.EventEnded) {
				silence = max(silence, event.Time().Sub(events[j-1].Time()))
			}
		}
		if r.Status == run.Interrupted && len(r.Writes) > 0 && !strings.Contains(r.Failure.Message, "POST "+site.URL) {
			wrong("its message names no write")
		}
	}
	t.Logf("runs: %v; %d writes arrived, %d of them distinct; a run that was cut off was dealt with after %s at most",
		counts, len(site.Writes()), len(arrived), silence.Round(time.Second))
	if silence > time.Minute {
		t.Error("that is more than a minute")
	}
	if counts[string(run.Succeeded)] < len(ended)/2 {
		t.Error("fewer than half of the tasks succeeded")
	}
}

// eventsOnceBack waits out a Postgres that the last fault has killed.
func (f *fleet) eventsOnceBack(id string) []run.Event {
	for range 100 {
		if status, _ := f.Do(f.t, http.MethodGet, "/runs/"+id, nil); status == http.StatusOK {
			break
		}
		time.Sleep(300 * time.Millisecond)
	}
	return f.Events(f.t, id)
}
