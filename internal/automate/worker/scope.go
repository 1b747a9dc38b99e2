package worker

import (
	"cmp"
	"context"

	"rote/internal/model/run"
	"rote/internal/model/scope"
)

// waitingRun is what a moveWaiter asks about its run.
type waitingRun interface {
	// checkAccess returns the failure of a run whose owner may no longer run it.
	checkAccess(ctx context.Context) error
	// replayed is the run's skill, and zero if it has none.
	replayed() run.SkillRef
}

// ownedRun is an execution with whom it is for.
type ownedRun struct {
	*execution
	holder scope.Holder
}

// takeScope returns a context that sees what the run's holder may see now, or the failure of a run that may not begin.
// Access is checked again only while the run waits for a person, since cutting it off during a step would leave it uncertain.
func (x *execution) takeScope(ctx context.Context, holder scope.Holder) (context.Context, error) {
	owned := ownedRun{x, holder}
	x.waiter.run = owned
	current, err := owned.scope(ctx)
	return scope.With(ctx, current), err
}

func (o ownedRun) scope(ctx context.Context) (scope.Scope, error) {
	current, err := o.worker.store.Hosts.ScopeForWork(ctx, o.holder, o.call.Host, cmp.Or(o.host, o.call.Host))
	if loss, lost := scope.AsLoss(err); lost {
		return current, run.LostAccess(o.by, loss)
	}
	return current, err
}

func (o ownedRun) checkAccess(ctx context.Context) error {
	_, err := o.scope(ctx)
	return err
}

func (o ownedRun) replayed() run.SkillRef {
	if o.via == run.ViaDemonstration || o.via == run.ViaAgent {
		return run.SkillRef{}
	}
	return run.SkillRef{ID: o.match.Skill.ID, Rev: o.match.Skill.Rev, State: o.match.Skill.State}
}
