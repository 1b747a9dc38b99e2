package replay

import (
	"sync"

	"rote/internal/engine/observed"
	"rote/internal/model/run"
)

// entries keeps the journal's ledger of writes in step with the page's requests. It is used from several goroutines.
type entries struct {
	journal Journal

	mu sync.Mutex
	// numbers has the ledger's number for each request that is in it.
	numbers map[observed.Moment]int
}

// enter adds a request that is about to leave. identity is what makes it the same write. The journal's next Commit stores it.
func (e *entries) enter(r observed.Request, write run.Write, identity string) int {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.numbers[r.At] == 0 {
		e.numbers[r.At] = e.journal.Enter(write, identity)
	}
	return e.numbers[r.At]
}

// settle records a write's answer so far. One that left as no step's doing, and is only now known to be a write, is entered first.
func (e *entries) settle(r observed.Request, write run.Write, identity string) {
	e.journal.Settle(e.enter(r, write, identity), write)
}

// strike records that a request was no write, if it was entered as one. A later settle takes that back.
func (e *entries) strike(r observed.Request) {
	e.mu.Lock()
	defer e.mu.Unlock()
	atGate := r.Permit == observed.Refuse && !r.Held // a link is reported before the gate has let it go
	if number := e.numbers[r.At]; number != 0 && !atGate {
		e.journal.Strike(number)
	}
}

// confirm records that a request's step has passed its checks.
func (e *entries) confirm(r observed.Request) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if number := e.numbers[r.At]; number != 0 {
		e.journal.Confirm(number)
	}
}
