//go:build real

// Package chaos runs tasks over real processes while it kills them, and holds each outcome to the site's own log.
package chaos

import (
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
	"rote/internal/automate/runner"
	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
)

var (
	tasks = flag.Int("tasks", 1000, "how many calls to make")
	seed  = flag.Uint64("seed", 1, "chooses the faults and their times")
)

// callers is how many tasks are under way at once: a few more than there are workers.
const callers = 8

// shop has a task that writes twice, so that it can be cut off before, during and between writes.
// Only the session that made an order can ship it.
func shop(t *testing.T) *Site {
	const delay = 150 * time.Millisecond
	shipping := Render(func(r *http.Request) string {
		order, err := r.Cookie("order")
		if err != nil {
			return `<h1>There is no open order</h1>`
		}
		return `<h1>Shipping</h1><form method=post action=/ship><input type=hidden name=part value=` + order.Value + `><button>Ship</button></form>`
	})
	return NewSite(t, Pages{
		"/":    HTML(`<h1>Depot</h1><a href=/new>New order</a>`),
		"/new": Slow(delay, HTML(`<h1>Order</h1><form method=post action=/order><label>Part <input id=part name=part></label><button>Order</button></form>`)),
		"POST /order": Slow(delay, func(w http.ResponseWriter, r *http.Request) {
			http.SetCookie(w, &http.Cookie{Name: "order", Value: r.FormValue("part")})
			Redirect("/ordered")(w, r)
		}),
		"/ordered":   HTML(`<h1>The order was taken</h1><a href=/ship>Go to shipping</a>`),
		"/ship":      Slow(delay, shipping),
		"POST /ship": Slow(delay, Redirect("/done")),
	})
}

func TestChaos(t *testing.T) {
	f, site := startFleet(t), shop(t)
	f.Succeed(t, run.Request{Task: `Order "sample"`, URL: site.URL, Steps: Steps(Click("a"), Fill("#part", "sample"), Click("button"), Click("a"), Click("button"))})
	f.Succeed(t, run.Request{Task: `Order "trial"`, Host: site.Host})
	site.Change(nil)

	began, last := time.Now(), make([]run.Run, *tasks)
	var next atomic.Int64
	var calling sync.WaitGroup
	for range callers {
		calling.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(last); i = int(next.Add(1)) - 1 {
				last[i] = f.call(part(i), site.Host)
			}
		})
	}
	done := make(chan struct{})
	go func() { calling.Wait(); close(done) }()
	faults := f.wreak(done)
	t.Logf("seed %d: %d calls in %s, with these faults: %v", *seed, len(last), time.Since(began).Round(time.Second), faults)
	f.revive()
	judge(t, f, site, last, "left to themselves")

	// A person now looks on the site, and answers each question truly.
	for i, r := range last {
		if r.AsksOutcome {
			doubted := Call[runner.CallReport](t, f.Client, http.MethodGet, "/runs/"+r.ID+"/call", nil).Doubted[0]
			landed := slices.Contains(site.Writes(), strings.TrimPrefix(doubted.URL, site.URL)+" part="+part(i))
			last[i] = Call[run.Run](t, f.Client, http.MethodPost, "/runs/"+r.ID+"/retry?wait=120", run.Retry{Landed: &landed})
		}
	}
	judge(t, f, site, last, "once a person has answered")
}

func part(i int) string { return fmt.Sprintf("part-%04d", i) }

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

// judge holds each call to the site's log. last has the calls' latest runs.
func judge(t *testing.T, f *fleet, site *Site, last []run.Run, when string) {
	arrived, counts, silence := map[string]int{}, map[string]int{}, time.Duration(0)
	for _, write := range site.Writes() {
		arrived[write]++
	}
	for i, r := range last {
		events := f.eventsOnceBack(r.ID)
		wrong := func(what string) { t.Errorf("%s (%s, %s): %s\n%s", part(i), r.ID, r.Status, what, f.Story(t, r)) }
		for _, path := range []string{"/order", "/ship"} {
			isListed := slices.ContainsFunc(slices.Concat(r.EarlierWrites, r.Writes), func(w run.Write) bool { return w.URL == site.URL+path })
			switch times := arrived[path+" part="+part(i)]; {
			case times > 1:
				wrong(path + " was written twice")
			case times == 0 && r.Status == run.Succeeded:
				wrong("it succeeded, but " + path + " was never written")
			case times == 1 && !isListed:
				wrong("it does not list its write to " + path)
			}
		}
		ending := endingOf(r, events, site.URL)
		if ending == "" {
			wrong("it is neither done, nor left to a person with the reason")
		}
		counts[ending]++
		if r.CallNumber > 1 {
			counts["retried"]++
		}
		if slices.ContainsFunc(events, func(e run.Event) bool { return e.Kind == run.EventPassed }) {
			counts["went on after a write"]++
		}
		silence = max(silence, longestSilence(f.Events(t, r.CallID)))
	}
	t.Logf("%s: %v; %d writes arrived, %d of them distinct; a run that was cut off was dealt with after %s at most",
		when, counts, len(site.Writes()), len(arrived), silence.Round(time.Second))
	if silence > time.Minute {
		t.Error("that is more than a minute")
	}
	if counts["done"] < len(last)/2 {
		t.Error("fewer than half of the calls are done")
	}
}

// endingOf names the way in which a call has come to rest, or returns "" for one that is not allowed.
func endingOf(r run.Run, events []run.Event, site string) string {
	switch {
	case r.Status == run.Succeeded:
		return "done"
	case r.AsksOutcome && events[len(events)-1].Kind == run.EventWaiting && len(r.EarlierWrites) > 0:
		return "asks whether a write landed"
	case r.Failure != nil && r.Failure.Reason == run.CannotGoOn && strings.Contains(r.Failure.Message, "POST "+site):
		return "a person must finish it"
	}
	return ""
}

// longestSilence is how long a first run lay cut off before it was queued again or ended.
func longestSilence(events []run.Event) (silence time.Duration) {
	for i, event := range events {
		dealtWith := event.Kind == run.EventStarted && event.Name == "retry" || event.Kind == run.EventEnded
		if i > 0 && events[i-1].Name != "retry" && dealtWith {
			silence = max(silence, event.Time().Sub(events[i-1].Time()))
		}
	}
	return silence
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
