package copilot

import (
	"regexp"

	"rote/internal/platform/secret"
)

// A block that is not closed runs to the end, as in Markdown.
var codeBlock = regexp.MustCompile("(?ms)^ {0,3}```[^`\n]*$.*?(?:^ {0,3}```+[ \t]*$|\\z)")

// mask hides credentials and card numbers in what a chat stores. The door masks what is sent.
func mask(text string) string { return secret.Scrub(text) }

// statesCredential reports whether a message has a credential outside its code blocks.
func statesCredential(text string) bool {
	return secret.HoldsCredential(codeBlock.ReplaceAllString(text, ""))
}
