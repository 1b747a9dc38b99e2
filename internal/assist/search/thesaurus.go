package search

import (
	"context"
	_ "embed"
	"slices"
	"strings"

	"rote/db"
	"rote/internal/platform/fulltext"
)

//go:embed thesaurus.txt
var thesaurusText string

// thesaurus says, by lexeme, what a word of a question may be called in a manual.
type thesaurus map[string]meaning

type meaning struct {
	others []string
	// filler marks a word of asking. Manuals seldom use it, so it would otherwise pass for a rare and telling one.
	filler bool
}

// readThesaurus has Postgres stem the file's words, so that they meet those of documents and questions.
func readThesaurus(ctx context.Context, store *db.DB) (thesaurus, error) {
	var sides []string
	for line := range strings.Lines(thesaurusText) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			asked, written, oneWay := strings.Cut(line, ">")
			if !oneWay {
				written = asked
			}
			sides = append(sides, fulltext.Words(asked), fulltext.Words(written))
		}
	}
	terms, err := store.Documents.Terms(ctx, sides)
	if err != nil {
		return nil, err
	}
	related := thesaurus{}
	for pair := range slices.Chunk(terms, 2) {
		for _, asked := range pair[0] {
			entry := related[asked.Lexeme]
			entry.filler = entry.filler || len(pair[1]) == 0
			for _, written := range pair[1] {
				if written.Lexeme != asked.Lexeme && !slices.Contains(entry.others, written.Lexeme) {
					entry.others = append(entry.others, written.Lexeme)
				}
			}
			related[asked.Lexeme] = entry
		}
	}
	return related, nil
}
