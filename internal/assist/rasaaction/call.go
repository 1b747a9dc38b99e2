package rasaaction

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"rote/internal/access/auth"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// freshFor is how long the outcome of a run that wrote nothing may stand in for a new run.
const freshFor = time.Minute

// Call runs an action's skill with the conversation's slots, and waits for up to wait. It returns an error only for a call
// that is not Rasa's or names no action. Anything else is an outcome, because after an error Rasa goes on with its
// story, and with the status of some earlier run in its slots.
func (a *Actions) Call(ctx context.Context, call Call, wait time.Duration) (Reply, error) {
	if err := call.check(); err != nil {
		return Reply{}, err
	}
	action, err := a.named(ctx, call.NextAction)
	if fault.Is(err, fault.KindNotFound) {
		return Reply{}, fault.NotFound("No skill has the action %.100q. A skill's page in Rote shows its action.", call.NextAction)
	} else if err != nil {
		return action.reply(a.unstarted(ctx, err)), nil
	}
	inputs, refusal := action.inputsFrom(call.Tracker)
	if refusal != nil {
		return action.reply(*refusal), nil
	}
	r, err := a.start(ctx, action, call, inputs)
	if err != nil {
		return action.reply(a.unstarted(ctx, err)), nil
	}
	if latest, err := a.runner.Wait(ctx, r.ID, wait); err == nil {
		r = latest
	}
	return action.reply(outcomeOf(r)), nil
}

// start returns the run that answers a call. The runs for one skill and the same values in one session form a chain, each
// keyed by the one before it, and a call gets the first whose end the conversation has not heard of. So a retry gets the
// same run, and so does a person who asks again after a reply that was lost or said "pending".
func (a *Actions) start(ctx context.Context, action Action, call Call, inputs map[string]skill.InputValue) (run.Run, error) {
	told, session := call.Tracker.told(), *call.Tracker.Events[0].Timestamp
	for previous := ""; ; {
		key := sha256.Sum256(fmt.Appendf(nil, "%q %v %q %q %q", call.sender(), session, action.Skill.ID, inputs, previous))
		// Whoever is chatting chose the values, so no agent improvises with them.
		skillCall := run.CallSkill(action.Skill.ID, inputs, run.Request{Fallback: run.FallbackNone})
		r, err := a.runner.Submit(ctx, skillCall, auth.ActorOf(ctx).Name, fmt.Sprintf("rasa %x", key))
		stale := changedNothing(r) && time.Since(r.CreatedAt) > freshFor
		if err != nil || !r.Status.Ended() || !told[r.ID] && !stale {
			return r, err
		}
		previous = r.ID
	}
}

// changedNothing is false for a run that succeeded and neither wrote nor read: it did its work unseen, such as through a link.
func changedNothing(r run.Run) bool {
	return !r.MayHaveWritten() && (r.Status != run.Succeeded || len(r.Outputs) > 0)
}

// unstarted is the outcome of a call that got no run. Only a plain refusal shows that there is none.
func (a *Actions) unstarted(ctx context.Context, err error) outcome {
	refusal, ok := errors.AsType[*fault.Error](err)
	if ok && refusal.Field != "Idempotency-Key" {
		a.log.Warn("a Rasa action was refused", "request_id", auth.VisitOf(ctx).ID, "why", refusal.Message)
		return outcome{status: Failed, reason: "refused"}
	}
	if ctx.Err() == nil {
		a.log.Error("a Rasa action failed", "request_id", auth.VisitOf(ctx).ID, "error", err)
	}
	return outcome{status: Unsure, reason: run.Internal}
}
