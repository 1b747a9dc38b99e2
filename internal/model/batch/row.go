package batch

import (
	"rote/internal/model/run"
)

// RowState is where a row of a batch stands.
type RowState string

// The states of a row.
const (
	RowPending RowState = "pending"
	// RowHeld has the values of another row or a blank one, or is hidden in its sheet. It waits for a person to confirm it.
	RowHeld RowState = "held"
	// RowInvalid cannot fill the skill's slots.
	RowInvalid RowState = "invalid"
	RowRunning RowState = "running"
	RowDone    RowState = "done"
	// RowFailed wrote nothing, or a person has found it not done. It can run again.
	RowFailed RowState = "failed"
	// RowRefused sent a write that the site turned down.
	RowRefused RowState = "refused"
	// RowUncertain may have written.
	RowUncertain RowState = "uncertain"
	RowSkipped   RowState = "skipped"
)

// RowStates lists every state.
var RowStates = []RowState{RowDone, RowRunning, RowPending, RowHeld, RowUncertain, RowRefused, RowFailed, RowInvalid, RowSkipped}

// Row is one row of a batch's file, and what became of it.
type Row struct {
	Number int      `json:"row"`
	State  RowState `json:"state"`
	RowContent
	// Wrote is set if the row wrote, or may have.
	Wrote     bool `json:"wrote"`
	Confirmed bool `json:"confirmed"`
	// Erased rows have no content.
	Erased bool `json:"erased,omitempty"`
	// RunID is that of its latest run, for as long as that is kept.
	RunID       string `json:"run_id,omitempty"`
	Fingerprint []byte `json:"-"`
	// Turn is the place of its latest run among the batch's.
	Turn int `json:"-"`
	// RunHidden is set if a run of it was taken over by the skill of a host that the reader may not see.
	RunHidden bool `json:"-"`
}

// RowContent is the part of a row that is stored sealed.
type RowContent struct {
	Cells []string `json:"cells"`
	// Flaw is what is wrong with the row in the file, whatever the mapping.
	Flaw string `json:"flaw,omitempty"`
	// Hidden is set if its sheet did not show it.
	Hidden  bool                  `json:"hidden,omitempty"`
	Reason  run.Reason            `json:"reason,omitempty"`
	Message string                `json:"message,omitempty"`
	Outputs map[string]run.Output `json:"outputs,omitempty"`
	// Partial names the outputs whose list goes on past what was read.
	Partial []string `json:"partial,omitempty"`
	// GoesOn is set for an uncertain row whose writes so far have all landed, so that a retry can do the rest.
	GoesOn bool `json:"goes_on,omitempty"`
	// Twin is the row for whose sake this one is held.
	Twin *RowRef `json:"same_as,omitempty"`
}

// RowRef names a row of some batch.
type RowRef struct {
	// BatchID is empty if that batch was deleted.
	BatchID string   `json:"batch_id,omitempty"`
	Number  int      `json:"row"`
	State   RowState `json:"state"`
}

// Counts has the number of a batch's rows in each state.
type Counts struct {
	Total     int `json:"total"`
	Pending   int `json:"pending"`
	Held      int `json:"held"`
	Invalid   int `json:"invalid"`
	Running   int `json:"running"`
	Done      int `json:"done"`
	Failed    int `json:"failed"`
	Refused   int `json:"refused"`
	Uncertain int `json:"uncertain"`
	Skipped   int `json:"skipped"`
}

// Of returns the count of one state.
func (c Counts) Of(state RowState) int { return *c.place(state) }

// Set stores the count of one state.
func (c *Counts) Set(state RowState, rows int) { *c.place(state) = rows }

func (c *Counts) place(state RowState) *int {
	return map[RowState]*int{
		RowPending: &c.Pending, RowHeld: &c.Held, RowInvalid: &c.Invalid, RowRunning: &c.Running, RowDone: &c.Done,
		RowFailed: &c.Failed, RowRefused: &c.Refused, RowUncertain: &c.Uncertain, RowSkipped: &c.Skipped,
	}[state]
}
