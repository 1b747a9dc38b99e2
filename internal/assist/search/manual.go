package search

import (
	"context"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"rote/db"
	"rote/docs"
	"rote/internal/format/document"
)

// ManualPath is where Rote serves its manual.
const ManualPath = "/manual"

// Manual returns the pages of Rote's manual, by path. Callers must not change them.
var Manual = sync.OnceValue(func() (pages []document.Document) {
	// The files are embedded and are Markdown, so nothing here can fail.
	names, _ := fs.Glob(docs.Files, "*.md")
	for _, name := range names {
		text, _ := docs.Files.ReadFile(name)
		read, _ := document.Read(name, document.Markdown, string(text))
		pages = append(pages, read...)
	}
	return pages
})

// ManualPagePath is the address of the manual's page that is in the named file.
func ManualPagePath(file string) string { return ManualPath + "/" + strings.TrimSuffix(file, ".md") }

var preparedManual = sync.OnceValues(func() (pages []db.NewDocument, version string) {
	for _, page := range Manual() {
		pages = append(pages, prepare(page))
		version = digest(version + pages[len(pages)-1].Digest)
	}
	creditLinks(pages)
	return pages, version
})

// indexManual stores the pages that differ from the stored ones. Of two processes, the second waits and finds none.
func (i *Index) indexManual(ctx context.Context) error {
	pages, version := preparedManual()
	shelves, err := i.options.DB.Documents.Shelves(ctx, []string{db.ManualShelf})
	if err != nil || len(shelves) == 1 && shelves[0].Version == version {
		return err
	}
	return i.change(ctx, db.ManualShelf, version, func(q *db.Queries) error {
		stored, err := q.Documents.Digests(ctx, db.ManualShelf)
		if err != nil {
			return err
		}
		for _, page := range pages {
			delete(stored, page.Path)
		}
		if err := q.Documents.DeleteAt(ctx, db.ManualShelf, slices.Collect(maps.Keys(stored))); err != nil {
			return err
		}
		_, err = store(ctx, q, db.ManualShelf, "Rote", pages)
		return err
	})
}
