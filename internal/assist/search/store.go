package search

import (
	"context"
	"slices"

	"rote/db"
	"rote/internal/platform/fault"
)

// documentsAtOnce bounds the size of one statement.
const documentsAtOnce = 50

// Added is what came of an upload.
type Added struct {
	// Documents counts all that the upload held. Of these, Replaced took the place of another text at their path,
	// and Unchanged were there already.
	Documents int `json:"documents"`
	Replaced  int `json:"replaced"`
	Unchanged int `json:"unchanged"`
	// Skipped says, for each document of a zip that could not be read, why not.
	Skipped []string `json:"skipped"`
}

// store puts pages on a shelf, within a transaction that has changed the shelf.
func store(ctx context.Context, q *db.Queries, shelf, source string, pages []db.NewDocument) (Added, error) {
	added := Added{Documents: len(pages)}
	digests, err := q.Documents.Digests(ctx, shelf)
	if err != nil {
		return added, err
	}
	var changed []db.NewDocument
	for _, page := range pages {
		stored, exists := digests[page.Path]
		if stored == page.Digest {
			added.Unchanged++
			continue
		}
		if changed = append(changed, page); exists {
			added.Replaced++
		}
	}
	if len(digests)+len(changed)-added.Replaced > MaxDocuments {
		return added, fault.New(fault.KindTooLarge, "that would make more than %d documents in one place; delete some first", MaxDocuments)
	}
	for some := range slices.Chunk(changed, documentsAtOnce) {
		if err := q.Documents.Put(ctx, shelf, source, some); err != nil {
			return added, err
		}
	}
	_, size, err := q.Documents.ShelfSize(ctx, shelf)
	if err == nil && size > MaxText {
		err = fault.New(fault.KindTooLarge, "that would make more than %d MB of text in one place; delete some documents first", MaxText>>20)
	}
	return added, err
}

// change runs work in a transaction that holds the shelf and gives it a new version.
func (i *Index) change(ctx context.Context, shelf, version string, work func(*db.Queries) error) error {
	return i.options.DB.Tx(ctx, func(q *db.Queries) error {
		if err := q.Documents.ChangeShelf(ctx, shelf, version); err != nil {
			return err
		}
		if err := work(q); err != nil {
			return err
		}
		return q.Notify(ctx, db.ShelfChannel, "")
	})
}
