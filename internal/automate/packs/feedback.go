package packs

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"rote/db"
	"rote/internal/format/jsonin"
	"rote/internal/model/correction"
	"rote/internal/model/pack"
	"rote/internal/model/paging"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// Feedback is a verdict on a run, as a caller sends it. An id that it gives wins over one inside its correction.
type Feedback struct {
	Verdict pack.Verdict `json:"verdict"`
	// Corrections is one correction. It is read later, so that a fault in it does not lose the verdict.
	Corrections json.RawMessage    `json:"corrections,omitempty"`
	Context     correction.Context `json:"context"`
	PackID      string             `json:"pack_id,omitempty"`
	NodeID      string             `json:"node_id,omitempty"`
	// WorkflowID, ExecutionID and Host describe a run that was made elsewhere.
	WorkflowID  string `json:"workflow_id,omitempty"`
	ExecutionID string `json:"execution_id,omitempty"`
	Host        string `json:"host,omitempty"`
}

// Heard is what came of feedback.
type Heard struct {
	pack.Feedback
	// Correction is nil if there was none to capture, or if CaptureError says why it was not.
	Correction *Captured `json:"correction"`
	// SkillVerdict is what counting the run as a failed replay did to its skill, or none.
	SkillVerdict skill.Verdict `json:"skill_verdict"`
}

// RunFeedback takes feedback on one of Rote's own runs.
func (p *Packs) RunFeedback(ctx context.Context, runID string, f Feedback, by string) (Heard, error) {
	r, err := p.store.Runs.Get(ctx, runID)
	if err != nil {
		return Heard{}, err
	}
	return p.hear(ctx, f, &r, by)
}

// Feedback takes feedback on a run that was made elsewhere, unless its execution turns out to be one of Rote's own.
func (p *Packs) Feedback(ctx context.Context, f Feedback, by string) (Heard, error) {
	own, err := p.ownRun(ctx, f.ExecutionID)
	if err != nil {
		return Heard{}, err
	}
	return p.hear(ctx, f, own, by)
}

// hear stores the feedback before it captures, so that nothing which goes wrong there can lose it.
func (p *Packs) hear(ctx context.Context, f Feedback, own *run.Run, by string) (Heard, error) {
	stored, err := f.record(own, by)
	if err != nil {
		return Heard{}, err
	}
	heard := Heard{Feedback: stored, SkillVerdict: skill.NoVerdict}
	capture, failure := p.captureIn(ctx, f, own, &heard.Feedback)
	err = p.store.Tx(ctx, func(q *db.Queries) (err error) {
		if own != nil {
			heard.SkillVerdict, err = p.countVerdict(ctx, q, *own, heard.Verdict, by)
		} else {
			err = claimHost(ctx, q, heard.Host)
		}
		if err != nil {
			return err
		}
		return q.Feedback.Add(ctx, &heard.Feedback)
	})
	if err != nil || capture == nil || failure != nil {
		return heard, err
	}
	ctx = context.WithoutCancel(ctx)
	if got, err := p.Capture(ctx, *capture); err != nil {
		heard.CaptureError = p.cause(err)
	} else {
		heard.Correction, heard.CorrectionID, heard.Notice, heard.CaptureError, heard.Uncaptured = &got, got.ID, got.Notice, "", nil
	}
	return heard, p.store.Feedback.Settle(ctx, heard.Feedback)
}

func (f Feedback) record(own *run.Run, by string) (stored pack.Feedback, err error) {
	stored = pack.Feedback{ID: db.NewID(), Verdict: pack.Verdict(strings.ToLower(strings.TrimSpace(string(f.Verdict)))), By: by}
	if !slices.Contains([]pack.Verdict{pack.Correct, pack.Partial, pack.Incorrect}, stored.Verdict) {
		return stored, fault.Invalid("verdict", "must be correct, partial or incorrect")
	}
	if own != nil {
		if !own.Status.Ended() {
			return stored, fault.New(fault.KindConflict, "This run has not ended yet.")
		}
		if stored.Host, stored.RunID, stored.ExecutionID = own.Host, own.ID, own.ID; own.Skill != nil {
			stored.WorkflowID = own.Skill.ID
		}
		return stored, nil
	}
	if err = checkText("execution_id", f.ExecutionID, maxSourceLength); err != nil {
		return stored, err
	}
	source, err := checkSource(correction.Source{SessionID: f.ExecutionID, WorkflowID: f.WorkflowID})
	if stored.ExecutionID, stored.WorkflowID = source.SessionID, source.WorkflowID; err == nil && strings.TrimSpace(f.Host) != "" {
		stored.Host, err = skill.ParseHost(f.Host)
	}
	return stored, err
}

// captureIn prepares the capture that feedback asks for, or returns nil. Until that capture succeeds, the stored feedback holds its fix.
func (p *Packs) captureIn(ctx context.Context, f Feedback, own *run.Run, stored *pack.Feedback) (_ *Capture, err error) {
	if stored.Verdict == pack.Correct {
		return nil, nil
	}
	in, err := jsonin.Correction(f.Corrections)
	if err != nil {
		stored.CaptureError = p.cause(fault.Under("corrections", err))
	}
	if in == nil || err != nil {
		return nil, err
	}
	c := captureOf(*in, f.Context, FromFeedback, stored.By)
	c.Pack, c.Fix.Host = cmp.Or(f.PackID, c.Pack), cmp.Or(stored.Host, c.Fix.Host)
	c.Source.SessionID, c.Source.WorkflowID = cmp.Or(f.ExecutionID, in.SessionID), cmp.Or(f.WorkflowID, in.WorkflowID)
	c.Source.NodeID = cmp.Or(f.NodeID, in.NodeID)
	if own != nil {
		c, err = p.InRun(ctx, c, *own, in.Step)
	}
	fix, _, invalid := c.storable()
	if host, unreadable := skill.ParseHost(fix.Host); unreadable == nil {
		stored.Host = cmp.Or(stored.Host, host) // so that forgetting the host erases the fix here too
	}
	// Without its step, a fix lacks the clues that show a value to be a password.
	if encoded, broken := json.Marshal(fix); err == nil && broken == nil && len(encoded) <= correction.MaxBytes {
		stored.Uncaptured = &fix
	}
	stored.CaptureError = "Rote stopped before it had captured the correction."
	if err = fault.Under("corrections", cmp.Or(err, invalid)); err != nil {
		stored.CaptureError = p.cause(err)
	}
	return &c, err
}

// ListFeedback returns a page of feedback, newest first.
func (p *Packs) ListFeedback(ctx context.Context, filter db.FeedbackFilter) (paging.Page[pack.Feedback], error) {
	if filter.RunID != "" {
		if _, err := p.store.Runs.Get(ctx, filter.RunID); err != nil {
			return paging.Page[pack.Feedback]{}, err
		}
	}
	return p.store.Feedback.List(ctx, filter)
}

// GetFeedback returns one piece of feedback.
func (p *Packs) GetFeedback(ctx context.Context, id string) (pack.Feedback, error) {
	return p.store.Feedback.Get(ctx, id)
}

// SettleFeedback ends a failed capture, with the correction that a person made in its place or with none.
func (p *Packs) SettleFeedback(ctx context.Context, id, correctionID string) error {
	f, err := p.store.Feedback.Get(ctx, id)
	if err != nil || f.CaptureError == "" {
		return err
	}
	f.CorrectionID, f.CaptureError, f.Uncaptured = correctionID, "", nil
	return p.store.Feedback.Settle(ctx, f)
}
