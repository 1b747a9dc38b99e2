package search

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path"
	"regexp"
	"strings"

	"rote/db"
	"rote/internal/format/document"
	"rote/internal/platform/fulltext"
)

// prepare puts a page in the form in which it is stored and indexed.
func prepare(page document.Document) db.NewDocument {
	name := strings.TrimSuffix(path.Base(page.Path), path.Ext(page.Path))
	prepared := db.NewDocument{
		Path: page.Path, Title: page.Title, Summary: page.Summary, URL: page.URL, Plain: page.Plain,
		TitleWords: fulltext.Words(page.Title + " " + name), SummaryWords: fulltext.Words(page.Summary),
	}
	for position, section := range page.Sections {
		prose, code := section.Text, ""
		if !page.Plain {
			prose, code = document.ProseAndCode(section.Text)
			prose = linkTarget.ReplaceAllString(prose, "]")
		}
		prepared.Size += len(section.Text) + len(section.Heading())
		prepared.Sections = append(prepared.Sections, db.NewSection{
			Position: position, Level: section.Level, Headings: section.Headings, Anchor: section.Anchor, Content: section.Text,
			HeadingWords: fulltext.Words(section.Heading()), ParentWords: fulltext.Words(strings.Join(section.Headings[:max(len(section.Headings)-1, 0)], " ")),
			CodeWords: fulltext.Words(code), ProseWords: fulltext.Words(prose),
		})
	}
	prepared.Digest = digest(prepared)
	return prepared
}

var linkTarget = regexp.MustCompile(`\]\([^()\s]*\)`)

func digest(value any) string {
	hash := sha256.New()
	_, _ = fmt.Fprintf(hash, "%#v", value) // a hash takes every write
	return hex.EncodeToString(hash.Sum(nil)[:16])
}
