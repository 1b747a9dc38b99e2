package search

import (
	"context"
	"slices"
	"strings"

	"rote/db"
	"rote/internal/format/document"
	"rote/internal/model/assistant"
	"rote/internal/model/paging"
	"rote/internal/platform/fault"
)

// sectionsInPart is how much of a long document is shown at once.
const sectionsInPart = 200

// List returns a page of an assistant's own documents, or with "" of those for all.
func (i *Index) List(ctx context.Context, assistantID string, filter db.DocumentFilter) (paging.Page[assistant.Document], error) {
	filter.Shelf = shelfOf(assistantID)
	return i.options.DB.Documents.List(ctx, filter)
}

// Overview sums up an assistant's own documents, or those for all.
type Overview struct {
	Sources []assistant.DocumentSource
	// Shared counts the documents for all.
	Shared int
	// EmbeddingModel is empty for no embeddings. Embedded counts the Sections that it has been through.
	EmbeddingModel     string
	Sections, Embedded int
	// Problem says why this process's last call for embeddings failed, if it did.
	Problem string
}

// Overview sums up an assistant's own documents, or with "" those for all.
func (i *Index) Overview(ctx context.Context, assistantID string) (o Overview, err error) {
	if o.Sources, err = i.options.DB.Documents.Sources(ctx, shelfOf(assistantID)); err != nil {
		return o, err
	}
	if o.Shared, _, err = i.options.DB.Documents.ShelfSize(ctx, db.SharedShelf); err != nil || i.options.EmbeddingModel == "" {
		return o, err
	}
	o.EmbeddingModel = i.options.EmbeddingModel
	o.Problem, _ = i.embedder.last()
	o.Sections, o.Embedded, err = i.options.DB.Documents.CountVectors(ctx, shelfOf(assistantID), o.EmbeddingModel)
	return o, err
}

// Reading is a document with its text.
type Reading struct {
	assistant.Document
	// Assistant is the zero value for a document that is for all.
	Assistant assistant.Assistant
	sections  []document.Section
	// beside maps the paths of the documents that it links to, to their ids.
	beside map[string]string
}

// Get returns a document with its text.
func (i *Index) Get(ctx context.Context, id string) (r Reading, err error) {
	if r.Document, err = i.options.DB.Documents.Get(ctx, id); err != nil {
		return r, err
	}
	if r.Shelf != db.SharedShelf {
		if r.Assistant, err = i.options.Assistants.Get(ctx, r.Shelf); err != nil {
			return r, err
		}
	}
	if r.sections, err = i.options.DB.Documents.Sections(ctx, id); err != nil {
		return r, err
	}
	r.beside, err = i.options.DB.Documents.IDs(ctx, r.Shelf, r.linkedPaths())
	return r, err
}

// Text returns the whole text, with its headings as Markdown.
func (r Reading) Text() string {
	var text strings.Builder
	for _, section := range r.sections {
		if section.Level > 0 {
			text.WriteString(strings.Repeat("#", section.Level) + " " + section.Heading() + "\n\n")
		}
		text.WriteString(section.Text)
	}
	return text.String()
}

// Parts is the number of pages that it takes to show the document.
func (r Reading) Parts() int { return (len(r.sections) + sectionsInPart - 1) / sectionsInPart }

// Part returns the sections on one of those pages, which count from 1.
func (r Reading) Part(number int) ([]document.Section, error) {
	parts := slices.Collect(slices.Chunk(r.sections, sectionsInPart))
	if number < 1 || number > len(parts) {
		return nil, fault.NotFound("The document has no such part.")
	}
	return document.Join(parts[number-1]), nil
}

// Delete removes a document, and returns the id of its assistant, or "" if it was for all.
func (i *Index) Delete(ctx context.Context, id string) (assistantID string, err error) {
	found, err := i.options.DB.Documents.Get(ctx, id)
	if err != nil {
		return "", err
	}
	if found.Shelf != db.SharedShelf {
		assistantID = found.Shelf
	}
	return assistantID, i.change(ctx, found.Shelf, db.NewID(), func(q *db.Queries) error {
		return q.Documents.DeleteAt(ctx, found.Shelf, []string{found.Path})
	})
}

// DeleteSource removes the documents that came from one upload or address, and counts them.
func (i *Index) DeleteSource(ctx context.Context, assistantID, source string) (removed int, err error) {
	if source == "" {
		return 0, fault.Invalid("source", "is missing; give the name of an upload, or an address")
	}
	err = i.change(ctx, shelfOf(assistantID), db.NewID(), func(q *db.Queries) error {
		removed, err = q.Documents.DeleteFrom(ctx, shelfOf(assistantID), source)
		return err
	})
	return removed, err
}
