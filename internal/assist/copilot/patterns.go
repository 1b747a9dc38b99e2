package copilot

import (
	"context"
	"errors"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/platform/fault"
)

const (
	maxPatterns      = 200
	maxPatternLength = 500
)

// AddPattern lists a phrase, or a regular expression, that no message may hold.
func (c *Copilot) AddPattern(ctx context.Context, text string, isRegexp bool) error {
	pattern := db.GuardrailPattern{Pattern: strings.TrimSpace(text), IsRegexp: isRegexp, By: auth.ActorOf(ctx).Name}
	if err := checkPattern(pattern); err != nil {
		return err
	}
	listed, err := c.store.GuardrailPatterns(ctx)
	if err != nil {
		return err
	}
	if len(listed) >= maxPatterns {
		return fault.Invalid("pattern", "would pass the limit of %d; remove one, or join several in a regular expression", maxPatterns)
	}
	added, err := c.store.AddGuardrailPattern(ctx, pattern)
	if err == nil && !added {
		return fault.Invalid("pattern", "is listed already")
	}
	return err
}

// DeletePattern takes a pattern off the list.
func (c *Copilot) DeletePattern(ctx context.Context, id string) error {
	found, err := c.store.DeleteGuardrailPattern(ctx, id)
	if err == nil && !found {
		return fault.NotFound("There is no such pattern.")
	}
	return err
}

func checkPattern(pattern db.GuardrailPattern) error {
	switch {
	case oneLine(asRead(pattern.Pattern)) == "":
		return fault.Invalid("pattern", "is missing")
	case utf8.RuneCountInString(pattern.Pattern) > maxPatternLength:
		return fault.Invalid("pattern", "is longer than %d characters", maxPatternLength)
	case mask(pattern.Pattern) != pattern.Pattern && !pattern.IsRegexp:
		return fault.Invalid("pattern", "holds a credential; patterns are stored in clear, and credentials are refused without one")
	}
	compiled, err := compilePattern(pattern)
	if wrong, ok := errors.AsType[*syntax.Error](err); ok {
		return fault.Invalid("pattern", "is not a regular expression: %s", wrong.Code)
	}
	if err == nil && compiled.MatchString("") {
		return fault.Invalid("pattern", "matches the empty text, and so would refuse every message")
	}
	return err
}

// compilePattern makes a phrase match as whole words, with any space between them.
func compilePattern(pattern db.GuardrailPattern) (*regexp.Regexp, error) {
	if pattern.IsRegexp {
		return regexp.Compile("(?i)" + pattern.Pattern)
	}
	phrase := oneLine(asRead(pattern.Pattern))
	expression := strings.ReplaceAll(regexp.QuoteMeta(phrase), " ", `[\s\pZ]+`)
	if first, _ := utf8.DecodeRuneInString(phrase); spaced(first) {
		expression = `(?:^|[^\p{Latin}\p{Cyrillic}\p{Greek}\pN])` + expression
	}
	if last, _ := utf8.DecodeLastRuneInString(phrase); spaced(last) {
		expression += `(?:$|[^\p{Latin}\p{Cyrillic}\p{Greek}\pN])`
	}
	return regexp.Compile("(?i)" + expression)
}

// spaced reports whether a character belongs to a script that sets its words apart.
func spaced(r rune) bool {
	return unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek, unicode.N)
}

// asRead undoes wide letters and invisible characters, which change a text for a pattern and not for a reader.
func asRead(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, norm.NFKC.String(text))
}

func matcherOf(patterns []db.GuardrailPattern) func(text string) bool {
	var compiled []*regexp.Regexp
	for _, pattern := range patterns {
		if expression, err := compilePattern(pattern); err == nil { // each was checked when it was added
			compiled = append(compiled, expression)
		}
	}
	return func(text string) bool {
		if len(compiled) > 0 {
			text = asRead(text)
		}
		return slices.ContainsFunc(compiled, func(expression *regexp.Regexp) bool { return expression.MatchString(text) })
	}
}
