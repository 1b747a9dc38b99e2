package worker

import (
	"context"
	"sync"
)

// activeRuns are the runs under way in this process. One may be there twice, since its next attempt can begin before its last has wound up.
type activeRuns struct {
	mu sync.Mutex
	// ids has the id of the run that each function stops.
	ids map[*context.CancelCauseFunc]string
}

func newActiveRuns() *activeRuns { return &activeRuns{ids: map[*context.CancelCauseFunc]string{}} }

// add makes a run interruptible until done is called.
func (a *activeRuns) add(id string, cancel context.CancelCauseFunc) (done func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.ids[&cancel] = id
	return func() {
		cancel(nil)
		a.mu.Lock()
		defer a.mu.Unlock()
		delete(a.ids, &cancel)
	}
}

// interrupt stops a run, or all of them if id is empty.
func (a *activeRuns) interrupt(id string, cause error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for cancel, active := range a.ids {
		if id == "" || active == id {
			(*cancel)(cause)
		}
	}
}

func (a *activeRuns) has(id string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, active := range a.ids {
		if active == id {
			return true
		}
	}
	return false
}
