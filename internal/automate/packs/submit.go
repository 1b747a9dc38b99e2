package packs

import (
	"cmp"
	"context"
	"strings"

	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/internal/platform/fault"
)

// Submission is a correction that a caller sends by itself.
type Submission struct {
	correction.Input
	// ExecutionID wins over SessionID.
	ExecutionID string `json:"execution_id"`
}

// Submit captures a correction. If its session is one of Rote's own runs, what it leaves unsaid comes from that run.
func (p *Packs) Submit(ctx context.Context, s Submission, origin Origin, by string) (Captured, error) {
	c := captureOf(s.Input, correction.Context{}, origin, by)
	if err := saysSomething(c.Fix); err != nil {
		return Captured{}, err
	}
	c.Source.SessionID = cmp.Or(s.ExecutionID, s.SessionID)
	own, err := p.ownRun(ctx, c.Source.SessionID)
	if err == nil && own != nil {
		c, err = p.InRun(ctx, c, *own, s.Step)
	}
	if err != nil {
		return Captured{}, err
	}
	return p.Capture(ctx, c)
}

func saysSomething(f correction.Fix) error {
	if f.Identity() == (correction.Fix{Host: f.Host, Action: f.Action}).Identity() && strings.TrimSpace(f.Description) == "" {
		return fault.Invalid("", "the correction says nothing; give corrected_target, corrected_params, wait_time, offset, fields or a description")
	}
	return nil
}

func captureOf(in correction.Input, around correction.Context, origin Origin, by string) Capture {
	return Capture{
		Fix: in.Resolve(around), Origin: origin, Pack: in.PackID,
		Source: correction.Source{SessionID: in.SessionID, WorkflowID: in.WorkflowID, NodeID: in.NodeID, Person: by},
	}
}

// ownRun returns the run that a session's id names, or nil if it is not one of Rote's.
func (p *Packs) ownRun(ctx context.Context, id string) (*run.Run, error) {
	if id == "" {
		return nil, nil
	}
	r, err := p.store.Runs.Get(ctx, id)
	if fault.Is(err, fault.KindNotFound) {
		return nil, nil
	}
	return &r, err
}
