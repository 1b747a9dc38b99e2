package search

import (
	"regexp"
	"slices"
	"strings"

	"rote/internal/document"
	"rote/internal/secret"
)

// privateKey has the lines of a key that was cut short, too.
var privateKey = regexp.MustCompile(`-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:[^-]*(?:-[^-]+){0,8}-----END [A-Z ]*-----|(?:\s*[\w+/=]{16,})*)`)

// withoutPrivateKeys comes before a text is split, which could part a key from the line that shows what it is.
func withoutPrivateKeys(text string) string { return privateKey.ReplaceAllString(text, secret.Hidden) }

// mask goes line by line, since most lines lack the characters that a credential needs and are passed over quickly.
func mask(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString(secret.RedactCredentials(line))
	}
	return out.String()
}

// masked hides the keys, tokens and passwords in every part of a page.
func masked(page document.Document) document.Document {
	page.Path, page.Title, page.Summary = mask(page.Path), mask(page.Title), mask(page.Summary)
	if mask(page.URL) != page.URL {
		page.URL = ""
	}
	for i, section := range page.Sections {
		headings := make([]string, len(section.Headings))
		for n, heading := range section.Headings {
			headings[n] = mask(heading)
		}
		if !slices.Equal(headings, section.Headings) {
			section.Anchor = ""
		}
		section.Headings, section.Text = headings, mask(section.Text)
		page.Sections[i] = section
	}
	return page
}
