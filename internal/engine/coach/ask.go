package coach

import (
	"context"

	"rote/internal/engine/replay"
	"rote/internal/model/run"
)

// Ask waits for a person to type what {{ask:name}} stands for.
func (c *Coach) Ask(ctx context.Context, name string) (string, error) {
	move, err := c.await(ctx, run.Scene{Need: run.NeedsValue, Asked: name, Moves: []run.MoveKind{run.Enter}}, nil)
	if err != nil {
		return "", err
	}
	if move.Kind == run.Stop {
		return "", c.stopped()
	}
	c.note(-1, run.Enter, "typed “%s”.", name)
	return move.Value, nil
}

// Consent waits for a person to allow a step that writes, unless they have just approved it.
func (c *Coach) Consent(ctx context.Context, proposal replay.Proposal) error {
	if c.approved {
		return nil
	}
	scene := run.Scene{Need: run.NeedsConsent, Next: c.next(proposal.Step), Left: c.words(proposal.Rest), Moves: []run.MoveKind{run.Approve}}
	move, err := c.await(ctx, scene, proposal.Element)
	if err != nil {
		return err
	}
	if move.Kind == run.Stop {
		return run.Fail(run.Declined, "%s did not approve this step: %s.", c.By, c.session.StepText(proposal.Step))
	}
	c.note(len(c.session.Steps()), run.Approve, "approved the write: %s", c.session.StepText(proposal.Step))
	return nil
}
