package search

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"rote/db"
	"rote/internal/assist/door"
)

const (
	// embedWait is the longest that a search waits for the vector of its query.
	embedWait        = 2 * time.Second
	embeddedMessages = 5
	embeddedBytes    = 1500
	// rankDamping is the usual constant of reciprocal rank fusion.
	rankDamping = 60
)

var errSlowEmbedder = errors.New("the endpoint took more than " + embedWait.String() + " to embed a question")

// byMeaning ranks documents by their sections' embeddings. It returns none if there are no embeddings, or on any failure.
func (i *Index) byMeaning(ctx context.Context, assistantID string, shelves []db.Shelf, indexed collection, texts []string) (hits []hit) {
	texts = slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" })
	if _, resting := i.embedder.last(); i.options.EmbeddingModel == "" || resting || len(texts) == 0 {
		return nil
	}
	var query []byte
	for _, index := range indexed {
		shelf := shelves[slices.IndexFunc(shelves, func(shelf db.Shelf) bool { return shelf.ID == index.ID })]
		vectors, err := i.vectors.get(ctx, shelf.ID, shelf.Version+shelf.VectorsVersion, func(ctx context.Context) (map[int64][]byte, error) {
			return i.options.DB.Documents.ShelfVectors(ctx, shelf.ID, i.options.EmbeddingModel)
		})
		if err == nil && len(vectors) > 0 && query == nil {
			query, err = i.embedQuery(ctx, assistantID, texts[:min(len(texts), embeddedMessages)])
		}
		if err != nil {
			i.options.Log.WarnContext(ctx, "searching by words alone, without embeddings", "error", err)
			return nil
		}
		closeness := make([]float32, len(index.sections))
		for n, section := range index.sections {
			closeness[n] = cosine(query, vectors[section.id])
		}
		hits = append(hits, index.hits(closeness, func(int32, float32) float32 { return 0 })...)
	}
	return best(hits, MaxLimit)
}

// embedQuery adds up the vectors of the messages, which come newest first.
func (i *Index) embedQuery(ctx context.Context, assistantID string, messages []string) ([]byte, error) {
	texts := make([]door.Text, len(messages))
	for n, message := range messages {
		texts[n] = door.Text{AssistantID: assistantID, Content: message, MaxBytes: embeddedBytes}
	}
	call, cancel := context.WithTimeout(ctx, embedWait)
	defer cancel()
	vectors, err := i.options.Door.Embed(call, i.options.EmbeddingModel, texts)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = errSlowEmbedder
	}
	if i.embedder.note(err); err != nil {
		return nil, err
	}
	sum, share := make([]float32, len(vectors[0])), float32(1)
	for _, vector := range vectors {
		for n, x := range vector {
			sum[n] += share * x
		}
		share *= olderShare
	}
	return quantise(sum), nil
}

// cosine is 0 for vectors that differ in length, as when one is missing.
func cosine(a, b []byte) float32 {
	if len(a) != len(b) {
		return 0
	}
	var dot, aa, bb int64
	for n := range a {
		x, y := int64(int8(a[n])), int64(int8(b[n]))
		dot, aa, bb = dot+x*y, aa+x*x, bb+y*y
	}
	return float32(float64(dot) / max(math.Sqrt(float64(aa)*float64(bb)), 1))
}

// fuse merges two rankings by reciprocal rank. A document that is in both shows the best section of each.
func fuse(rankings ...[]hit) (fused []hit) {
	places := map[pageKey]int{}
	for _, ranking := range rankings {
		for rank, found := range ranking {
			found.score = 1 / float32(rankDamping+rank+1)
			at, seen := places[found.pageKey]
			if !seen {
				places[found.pageKey], fused = len(fused), append(fused, found)
				continue
			}
			if fused[at].score += found.score; fused[at].sections[0] != found.sections[0] {
				fused[at].sections = []int64{fused[at].sections[0], found.sections[0]}
			}
		}
	}
	return best(fused, MaxLimit)
}
