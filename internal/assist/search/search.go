// Package search indexes documents and finds the passages that answer a question.
//
// Postgres stems the text and keeps it as tsvectors. Its own ranking knows nothing of how rare a word is, so each process
// reads a shelf's tsvectors once for each version of the shelf, and ranks by BM25 in memory.
package search

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"time"

	"rote/db"
	"rote/internal/assist/assistants"
	"rote/internal/assist/door"
	"rote/internal/platform/retry"
)

// Options is what the service works with.
type Options struct {
	Log *slog.Logger
	DB  *db.DB
	// HTTP goes through the address guard.
	HTTP       *http.Client
	Assistants *assistants.Assistants
	Door       *door.Door
	// EmbeddingModel is empty for no embeddings.
	EmbeddingModel string
}

// Index holds Rote's manual and builders' documents.
type Index struct {
	options  Options
	words    *cache[*shelfWords]
	vectors  *cache[map[int64][]byte]
	embedder embedderState
	// related and manual have one entry each: they do their work once, unless it fails.
	related *cache[thesaurus]
	manual  *cache[bool]
}

// New returns the service.
func New(options Options) *Index {
	return &Index{
		options: options, words: newCache[*shelfWords](), vectors: newCache[map[int64][]byte](),
		related: newCache[thesaurus](), manual: newCache[bool](),
	}
}

const (
	// settleTime lets a start, or a run of uploads, pass before the work that follows it.
	settleTime = 2 * time.Second
	// lookAgain is how soon work is done that failed, or that no notification told of.
	lookAgain = 30 * time.Second
)

// IndexJob does ahead of time what a search would otherwise wait for. Each process has its own index in memory.
func (i *Index) IndexJob() db.Job {
	return db.Job{Name: "index documents", Channels: []string{db.ShelfChannel}, Every: lookAgain, PerProcess: true, Work: i.catchUp}
}

func (i *Index) catchUp(ctx context.Context, _ string) error {
	if err := retry.Sleep(ctx, settleTime); err != nil {
		return err
	}
	if _, err := i.ready(ctx, Everything); err != nil {
		return err
	}
	shelves, err := i.options.DB.Documents.Shelves(ctx, nil)
	if err != nil {
		return err
	}
	i.words.keepOnly(shelves)
	i.vectors.keepOnly(shelves)
	if len(shelves) <= cachedShelves {
		_, err = i.load(ctx, shelves)
	}
	return err
}

// ready sees to it that the manual is indexed, if the scope has it, and returns the thesaurus.
func (i *Index) ready(ctx context.Context, scope Scope) (thesaurus, error) {
	if scope != DocumentsOnly {
		if _, err := i.manual.get(ctx, "", "", func(ctx context.Context) (bool, error) { return true, i.indexManual(ctx) }); err != nil {
			return nil, err
		}
	}
	return i.related.get(ctx, "", "", func(ctx context.Context) (thesaurus, error) { return readThesaurus(ctx, i.options.DB) })
}

// shelfOf returns an assistant's shelf, or for "" the one that all share.
func shelfOf(assistantID string) string { return cmp.Or(assistantID, db.SharedShelf) }
