package search

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"rote/db"
	"rote/internal/platform/fulltext"
)

// The numbers of results.
const (
	DefaultLimit = 5
	MaxLimit     = 50
)

// Scope says which documents a search covers.
type Scope int

// The scopes. An assistant's documents are its own and those for all.
const (
	// Everything is the assistant's documents and Rote's manual.
	Everything Scope = iota
	// OwnFirst leaves out Rote's manual once the assistant has documents of its own.
	OwnFirst
	DocumentsOnly
	ManualOnly
)

// Query is a question.
type Query struct {
	// AssistantID is empty for no assistant.
	AssistantID string
	// Messages come oldest first, and the newest weighs most. "User:" or "Assistant:" may open each.
	Messages []string
	Limit    int
	Scope    Scope
}

// Result is the part of one document that answers a query.
type Result struct {
	Path  string `json:"path"`
	Title string `json:"title"`
	// URL is the section's public address if it has one, and otherwise Page.
	URL string `json:"url"`
	// Content is the best section, or the two best, each under its heading.
	Content string `json:"content"`
	// Heading is the best section's, after those that it is under.
	Heading string `json:"heading"`
	// Page is the path at which Rote shows the section.
	Page string `json:"-"`
	// section is the best section alone, with no heading.
	section string
}

// Search returns the documents that answer best, the best first. A query that has no telling word finds nothing.
func (i *Index) Search(ctx context.Context, query Query) ([]Result, error) {
	related, err := i.ready(ctx, query.Scope)
	if err != nil {
		return nil, err
	}
	shelves, err := i.shelvesFor(ctx, query.AssistantID, query.Scope)
	if err != nil {
		return nil, err
	}
	indexed, err := i.load(ctx, shelves)
	if err != nil {
		return nil, err
	}
	if query.Scope == OwnFirst && slices.ContainsFunc(indexed, func(s *shelfWords) bool { return s.ID == query.AssistantID && len(s.sections) > 0 }) {
		indexed = slices.DeleteFunc(indexed, func(s *shelfWords) bool { return s.ID == db.ManualShelf })
	}
	texts := messageTexts(query.Messages)
	plain := make([]string, len(texts))
	for n, text := range texts {
		plain[n] = fulltext.Words(text)
	}
	terms, err := i.options.DB.Documents.Terms(ctx, plain)
	if err != nil {
		return nil, err
	}
	hits := indexed.rank(indexed.concepts(terms, related), MaxLimit)
	if near := i.byMeaning(ctx, query.AssistantID, shelves, indexed, texts); len(near) > 0 {
		hits = fuse(hits, near)
	}
	return i.results(ctx, hits[:min(len(hits), cmp.Or(max(query.Limit, 0), DefaultLimit), MaxLimit)])
}

func (i *Index) shelvesFor(ctx context.Context, assistantID string, scope Scope) ([]db.Shelf, error) {
	var ids []string
	if scope != ManualOnly {
		ids = append(ids, shelfOf(assistantID), db.SharedShelf)
	}
	if scope != DocumentsOnly {
		ids = append(ids, db.ManualShelf)
	}
	return i.options.DB.Documents.Shelves(ctx, ids)
}

// results reads the text of the hits. A document that was deleted in the meantime is left out.
func (i *Index) results(ctx context.Context, hits []hit) ([]Result, error) {
	var ids []int64
	for _, found := range hits {
		ids = append(ids, found.sections...)
	}
	passages, err := i.options.DB.Documents.Passages(ctx, ids)
	if err != nil {
		return nil, err
	}
	var results []Result
	for _, found := range hits {
		var result Result
		var parts []string
		for _, passage := range passages {
			if passage.SectionID == found.sections[0] {
				result = resultOf(passage)
			}
			if slices.Contains(found.sections, passage.SectionID) {
				parts = append(parts, withHeading(passage))
			}
		}
		if result.Content = strings.TrimSpace(strings.Join(parts, "\n\n")); result.Path != "" {
			results = append(results, result)
		}
	}
	return results, nil
}

func resultOf(passage db.Passage) Result {
	page, anchor := DocumentPath(passage.ID), ""
	if passage.Shelf == db.ManualShelf {
		page = ManualPagePath(passage.Path)
	} else if passage.Position >= sectionsInPart {
		page += "?part=" + strconv.Itoa(passage.Position/sectionsInPart+1)
	}
	if passage.Anchor != "" {
		anchor = "#" + url.PathEscape(passage.Anchor)
	}
	return Result{
		Path: passage.Path, Title: passage.Title, URL: cmp.Or(passage.URL, page) + anchor, Heading: strings.Join(passage.Headings, " › "),
		Page: page + anchor, section: cmp.Or(strings.TrimSpace(passage.Text), passage.Summary),
	}
}

func withHeading(passage db.Passage) string {
	if len(passage.Headings) == 0 {
		return strings.TrimSpace(passage.Summary + "\n\n" + strings.TrimSpace(passage.Text))
	}
	return strings.TrimSpace("## " + strings.Join(passage.Headings, " › ") + "\n\n" + strings.TrimSpace(passage.Text))
}

// DocumentPath is the address of a document's page.
func DocumentPath(id string) string { return "/documents/" + url.PathEscape(id) }
