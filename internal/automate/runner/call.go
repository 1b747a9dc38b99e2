package runner

import (
	"context"

	"rote/internal/model/run"
)

// CallReport is where a call stands, with what all its runs have written.
type CallReport struct {
	ID    string        `json:"id"`
	State run.CallState `json:"state"`
	// Runs has the ids of its runs, in order.
	Runs []string `json:"runs"`
	// Landed are the writes that a retry will not send again. Doubted are those that a person must answer for first.
	Landed  []run.Write `json:"landed"`
	Doubted []run.Write `json:"doubted"`
	// Latest is its last run.
	Latest run.Run `json:"-"`
}

// Call reports on the call that a run belongs to.
func (r *Runner) Call(ctx context.Context, runID string) (CallReport, error) {
	tries, err := r.store.Calls.Tries(ctx, runID)
	if err != nil {
		return CallReport{}, err
	}
	standing := tries.Standing()
	report := CallReport{
		ID: tries[0].CallID, State: tries.State(), Latest: tries.Latest(),
		Landed: run.WritesOf(standing.Landed), Doubted: run.WritesOf(standing.Doubted),
	}
	for _, try := range tries {
		report.Runs = append(report.Runs, try.ID)
	}
	return report, nil
}

// Needs names the secrets and files that a retry of a run's call must be given again.
func (r *Runner) Needs(ctx context.Context, runID string) (run.Needs, error) {
	tries, err := r.store.Calls.Tries(ctx, runID)
	if err != nil {
		return run.Needs{}, err
	}
	call, err := r.callAgain(ctx, tries, run.Retry{})
	if err != nil {
		return run.Needs{}, err
	}
	return r.needsOf(ctx, tries, call)
}
