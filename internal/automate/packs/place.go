package packs

import (
	"cmp"
	"context"
	"strconv"

	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// place is one step of a skill, in a run.
type place struct {
	runID  string
	script skill.Script
	index  int
	values []string
	// reason is why the step failed, if it did.
	reason run.Reason
	// failure is the run's.
	failure *run.Failure
	// valueMiss is as in Capture.
	valueMiss *int
}

func (at *place) step() skill.Step { return at.script.Steps[at.index] }

// InRun fills in what a capture leaves unsaid from one of Rote's own runs: its host, its source, and the step that failed,
// or the one that step names, counted from 0. The run's skill is then the one that is corrected. It refuses a fix that may not be made there.
func (p *Packs) InRun(ctx context.Context, c Capture, r run.Run, step *int) (Capture, error) {
	c.Fix.Host, c.Source.SessionID = r.Host, r.ID
	if r.Skill != nil {
		c.Source.WorkflowID = r.Skill.ID
	}
	if c.Fix.AnswersFields() {
		return p.answerInRun(ctx, c, r)
	}
	at, err := p.placeIn(ctx, r, step)
	if err != nil || at == nil {
		if r.Failure != nil {
			c.Fix.FailureReason = cmp.Or(c.Fix.FailureReason, string(r.Failure.Reason))
		}
		return c, err
	}
	c.Fix.FailureReason, c.Source.NodeID = cmp.Or(c.Fix.FailureReason, string(at.reason)), cmp.Or(c.Source.NodeID, strconv.Itoa(at.index))
	c.Step, c.Values, c.SkillID, c.Index = new(at.step()), at.values, r.Skill.ID, at.index
	c.valueMiss = at.valueMiss
	if at.valueMiss != nil && r.Via == run.ViaReplay { // after a hand-over, the failure is the agent's
		for _, candidate := range at.failure.Candidates {
			c.nearest = append(c.nearest, candidate.Name)
		}
	}
	if c, err = p.OverEarlier(ctx, c, r.Skill.Rev, r.Corrections); err != nil {
		return c, err
	}
	return c, c.harm()
}

func (p *Packs) placeIn(ctx context.Context, r run.Run, step *int) (*place, error) {
	switch {
	case r.Skill == nil:
		return nil, nil
	case step == nil && r.Failure != nil && r.Failure.Reason == run.SkillQuarantined:
		return p.lastMiss(ctx, r.Skill.ID, r.Skill.Rev)
	}
	missed, reason, err := p.missIn(ctx, r)
	if err != nil || step == nil && missed == nil {
		return nil, err
	}
	at := &place{runID: r.ID, index: *cmp.Or(step, missed), failure: r.Failure}
	if missed != nil && *missed == at.index {
		at.reason = reason
	}
	if reason.BlamesValue() {
		at.valueMiss = missed
	}
	if at.script, err = p.options.Library.Script(ctx, r.Skill.ID, r.Skill.Rev); err != nil {
		if fault.Is(err, fault.KindConflict) || fault.Is(err, fault.KindNotFound) { // a memory-only skill that this process does not hold
			return nil, nil
		}
		return nil, err
	}
	if at.index < 0 || at.index >= len(at.script.Steps) {
		if step != nil {
			return nil, fault.Invalid("step", "must be from 0 to %d, since the skill has %d steps", len(at.script.Steps)-1, len(at.script.Steps))
		}
		return nil, nil
	}
	at.values = r.Values()
	return at, nil
}

// missIn returns the skill's step at which a run that did not succeed stopped replaying. The steps of an agent are not the skill's.
func (p *Packs) missIn(ctx context.Context, r run.Run) (*int, run.Reason, error) {
	if r.Failure == nil || r.Via != run.ViaReplay && r.Via != run.ViaReplayAgent {
		return nil, "", nil
	}
	if r.Via == run.ViaReplay {
		return r.Failure.Step, r.Failure.Reason, nil
	}
	events, err := p.store.Runs.Events(ctx, r.ID, 0)
	for _, event := range events {
		if event.Kind == run.EventModel {
			break
		}
		if event.Kind == run.EventMiss {
			return event.Step, run.Reason(event.Name), nil
		}
	}
	return nil, "", err
}

// lastMiss returns the step at which a revision last failed by its own fault, or nil.
func (p *Packs) lastMiss(ctx context.Context, skillID string, rev int) (*place, error) {
	const searched = 5
	failed, err := p.store.Corrections.FailedReplays(ctx, skillID, rev, searched)
	for _, r := range failed {
		if r.Failure == nil || r.Failure.Reason == run.SkillQuarantined {
			continue
		}
		if at, err := p.placeIn(ctx, r, nil); err != nil || at != nil && at.reason.BlamesSkill() {
			return at, err
		}
	}
	return nil, err
}
