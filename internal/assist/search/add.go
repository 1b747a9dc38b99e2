package search

import (
	"context"

	"rote/db"
)

// Put stores the documents that Read or Fetch found, for an assistant or with "" for all. It stores all of them or none.
// A document whose path is taken replaces the one that was there.
func (i *Index) Put(ctx context.Context, assistantID string, upload Upload) (added Added, err error) {
	shelf := shelfOf(assistantID)
	err = i.change(ctx, shelf, db.NewID(), func(q *db.Queries) error {
		added, err = store(ctx, q, shelf, upload.source, upload.pages)
		return err
	})
	if err != nil {
		return Added{}, err
	}
	added.Skipped = upload.skipped
	// A large upload waits for its index, so that the first question does not. After a failure here, that question tries again.
	if added.Documents >= documentsAtOnce {
		if shelves, err := i.options.DB.Documents.Shelves(ctx, []string{shelf}); err == nil {
			_, _ = i.load(ctx, shelves)
		}
	}
	return added, nil
}
