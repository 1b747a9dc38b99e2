package copilot

import (
	"context"
	"fmt"
	"math"
	"time"

	"rote/internal/access/auth"
	"rote/internal/assist/door"
	"rote/internal/model/chat"
	"rote/internal/platform/fault"
	"rote/internal/platform/llm"
)

// The categories of an answer.
const (
	CategoryCopilot   = "copilot"
	CategoryNoModel   = "no_model"
	CategoryViolation = "guardrails_policy_violation"
)

// Pausing is when repeated violations pause a person's chat, and for how long.
var Pausing = chat.PauseRule{Violations: 3, Window: 10 * time.Minute, Length: 15 * time.Minute}

const (
	credentialRefusal = "This message seems to hold a password, a key or another credential, so it was not sent to the model, and the credential was not kept. " +
		"Take it out and ask again. In a file, a log or a code block, credentials are masked for you."
	patternRefusal    = "This message breaks a rule that your admin has set for the copilot, so it was not sent to the model."
	moderationRefusal = "The moderation of the model's provider flagged this message, so it was not sent to the model."
)

// Guardrails is what an admin sees of the policy.
type Guardrails struct {
	Patterns   []chat.GuardrailPattern
	Pauses     []chat.Pause
	Moderation bool
}

// Guardrails returns the patterns and the pauses in force.
func (c *Copilot) Guardrails(ctx context.Context) (g Guardrails, err error) {
	g.Moderation = c.moderates()
	if g.Patterns, err = c.store.Guardrails.Patterns(ctx); err != nil {
		return g, err
	}
	g.Pauses, err = c.store.Guardrails.Pauses(ctx)
	return g, err
}

// LiftPause lets a person chat again at once.
func (c *Copilot) LiftPause(ctx context.Context, id string) error {
	return c.store.Guardrails.LiftPause(ctx, id)
}

// PausedUntil returns the end of the caller's pause, or nil.
func (c *Copilot) PausedUntil(ctx context.Context) (*time.Time, error) {
	return c.store.Guardrails.PausedUntil(ctx, auth.ActorOf(ctx).PersonID)
}

// PauseWords tells a person of their pause.
func PauseWords(until time.Time) string {
	return fmt.Sprintf("Your chat is paused for %.0f more min, after repeated messages that broke policy. An admin can lift the pause in Settings.",
		math.Max(math.Ceil(time.Until(until).Minutes()), 1))
}

func (c *Copilot) checkPause(ctx context.Context) error {
	until, err := c.PausedUntil(ctx)
	if err == nil && until != nil {
		return fault.New(fault.KindForbidden, "%s", PauseWords(*until))
	}
	return err
}

func (c *Copilot) moderates() bool { return c.options.Moderation && c.HasModel() }

// screen returns the refusal for a message that breaks policy, or "". The endpoint is asked last, so that it is sent nothing that Rote refuses.
func (c *Copilot) screen(ctx context.Context, topic door.Topic, rules door.Rules, m message) (refusal string, err error) {
	switch {
	case rules.Refuses(m.supplied...):
		return patternRefusal, nil
	case m.hasCredential:
		return credentialRefusal, nil
	case !c.moderates() || m.role != chat.RoleUser:
		return "", nil
	}
	flagged, err := c.options.Door.Moderate(ctx, topic, m.text)
	if llm.KindOf(err) != "" {
		return "", fault.New(fault.KindUnavailable, "The message was not sent, because its moderation failed: %v", err)
	}
	if err != nil || !flagged {
		return "", err
	}
	return moderationRefusal, nil
}

// countViolation returns the refusal, with word of the pause if it brings one.
func (c *Copilot) countViolation(ctx context.Context, refusal string) (string, error) {
	if refusal == credentialRefusal {
		return refusal, nil
	}
	paused, err := c.store.Guardrails.CountViolation(ctx, auth.ActorOf(ctx).PersonID, Pausing)
	if paused {
		auth.NoteAction(ctx, "Pause chat after repeated violations")
		refusal += " " + PauseWords(time.Now().Add(Pausing.Length))
	}
	return refusal, err
}
