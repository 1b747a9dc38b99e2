package copilot

import (
	"regexp"
	"strings"

	"rote/internal/secret"
)

var (
	ownToken = regexp.MustCompile(`\brote_[a-z2-7]{40,}`)
	// A block that is not closed runs to the end, as in Markdown.
	codeBlock = regexp.MustCompile("(?ms)^ {0,3}```[^`\n]*$.*?(?:^ {0,3}```+[ \t]*$|\\z)")
)

// mask hides credentials and card numbers, and leaves the rest of a text as it is.
func mask(text string) string { return secret.Scrub(maskOwnTokens(text)) }

func maskOwnTokens(text string) string {
	if !strings.Contains(text, "rote_") {
		return text
	}
	return ownToken.ReplaceAllString(text, secret.Hidden)
}

// statesCredential reports whether a message has a credential outside its code blocks.
func statesCredential(text string) bool {
	prose := codeBlock.ReplaceAllString(text, "")
	return secret.HoldsCredential(prose) || ownToken.MatchString(prose)
}
