package search

import (
	"slices"
	"strings"

	"rote/internal/format/document"
	"rote/internal/platform/secret"
)

// withoutPrivateKeys comes before a text is split, which could part a key from the line that shows what it is.
func withoutPrivateKeys(text string) string {
	if strings.Contains(text, "PRIVATE KEY") {
		return secret.Scrub(text)
	}
	return text
}

// masked hides the keys, tokens and passwords in every part of a page.
func masked(page document.Document) document.Document {
	page.Path, page.Title, page.Summary = secret.Scrub(page.Path), secret.Scrub(page.Title), secret.Scrub(page.Summary)
	if secret.Scrub(page.URL) != page.URL {
		page.URL = ""
	}
	for i, section := range page.Sections {
		headings := make([]string, len(section.Headings))
		for n, heading := range section.Headings {
			headings[n] = secret.Scrub(heading)
		}
		if !slices.Equal(headings, section.Headings) {
			section.Anchor = ""
		}
		section.Headings, section.Text = headings, secret.Scrub(section.Text)
		page.Sections[i] = section
	}
	return page
}
