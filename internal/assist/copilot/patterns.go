package copilot

import (
	"context"
	"errors"
	"regexp/syntax"
	"strings"
	"unicode/utf8"

	"rote/internal/access/auth"
	"rote/internal/assist/door"
	"rote/internal/model/chat"
	"rote/internal/platform/fault"
)

const (
	maxPatterns      = 200
	maxPatternLength = 500
)

// AddPattern lists a phrase, or a regular expression, that no message may hold.
func (c *Copilot) AddPattern(ctx context.Context, text string, isRegexp bool) error {
	pattern := chat.GuardrailPattern{Pattern: strings.TrimSpace(text), IsRegexp: isRegexp, By: auth.ActorOf(ctx).Name}
	if err := checkPattern(pattern); err != nil {
		return err
	}
	listed, err := c.store.Guardrails.Patterns(ctx)
	if err != nil {
		return err
	}
	if len(listed) >= maxPatterns {
		return fault.Invalid("pattern", "would pass the limit of %d; remove one, or join several in a regular expression", maxPatterns)
	}
	added, err := c.store.Guardrails.AddPattern(ctx, pattern)
	if err == nil && !added {
		return fault.Invalid("pattern", "is listed already")
	}
	return err
}

// DeletePattern takes a pattern off the list.
func (c *Copilot) DeletePattern(ctx context.Context, id string) error {
	found, err := c.store.Guardrails.DeletePattern(ctx, id)
	if err == nil && !found {
		return fault.NotFound("There is no such pattern.")
	}
	return err
}

func checkPattern(pattern chat.GuardrailPattern) error {
	switch {
	case door.Phrase(pattern.Pattern) == "":
		return fault.Invalid("pattern", "is missing")
	case utf8.RuneCountInString(pattern.Pattern) > maxPatternLength:
		return fault.Invalid("pattern", "is longer than %d characters", maxPatternLength)
	case mask(pattern.Pattern) != pattern.Pattern && !pattern.IsRegexp:
		return fault.Invalid("pattern", "holds a credential; patterns are stored in clear, and credentials are refused without one")
	}
	compiled, err := door.CompilePattern(pattern)
	if wrong, ok := errors.AsType[*syntax.Error](err); ok {
		return fault.Invalid("pattern", "is not a regular expression: %s", wrong.Code)
	}
	if err == nil && compiled.MatchString("") {
		return fault.Invalid("pattern", "matches the empty text, and so would refuse every message")
	}
	return err
}
