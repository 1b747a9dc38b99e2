package search

import (
	"cmp"
	"context"
	"errors"
	"math"
	"sync"
	"time"

	"rote/db"
	"rote/internal/assist/door"
	"rote/internal/platform/llm"
)

const (
	textsAtOnce = 32
	// batchesAtOnce is how often a long pass lets searches see what it has done.
	batchesAtOnce = 50
	// embedderRest is how long searches go by words alone after the endpoint has failed.
	embedderRest = 30 * time.Second
)

// embedderState remembers how the last call for embeddings went.
type embedderState struct {
	mu       sync.Mutex
	problem  string
	failedAt time.Time
}

func (s *embedderState) note(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.problem, s.failedAt = "", (time.Time{}); err != nil {
		s.problem, s.failedAt = err.Error(), time.Now()
	}
}

func (s *embedderState) last() (problem string, resting bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.problem, time.Since(s.failedAt) < embedderRest
}

// EmbedJob embeds new sections, in one process at a time, so that two do not pay for one text.
func (i *Index) EmbedJob() db.Job {
	return db.Job{
		Name: "embed sections", Channels: []string{db.ShelfChannel}, Every: lookAgain,
		Due:  i.dueEmbedding,
		Work: func(ctx context.Context, _ string) error { return i.embedSections(ctx) },
	}
}

func (i *Index) dueEmbedding(ctx context.Context) ([]string, error) {
	if i.options.EmbeddingModel == "" {
		return nil, nil
	}
	passages, err := i.options.DB.Documents.SectionsToEmbed(ctx, i.options.EmbeddingModel, 0, 1)
	if len(passages) == 0 {
		return nil, err
	}
	return []string{"all"}, err
}

// embedSections gives a vector to each section that has none from the model that is set.
func (i *Index) embedSections(ctx context.Context) (err error) {
	for after, more := int64(0), true; more && err == nil; {
		shelves := map[string]bool{}
		for n := 0; n < batchesAtOnce && more && err == nil; n++ {
			var done []db.Passage
			done, err = i.embedNext(ctx, after)
			for _, passage := range done {
				after, shelves[passage.Shelf] = passage.SectionID, true
			}
			more = len(done) > 0
		}
		for shelf := range shelves {
			err = errors.Join(err, i.options.DB.Documents.PublishVectors(ctx, shelf))
		}
	}
	return err
}

func (i *Index) embedNext(ctx context.Context, after int64) ([]db.Passage, error) {
	passages, err := i.options.DB.Documents.SectionsToEmbed(ctx, i.options.EmbeddingModel, after, textsAtOnce)
	if err != nil || len(passages) == 0 {
		return nil, err
	}
	ids, texts := make([]int64, len(passages)), make([]door.Text, len(passages))
	for n, passage := range passages {
		ids[n], texts[n] = passage.SectionID, door.Text{AssistantID: passage.Shelf, Content: passage.Title + "\n" + withHeading(passage)}
	}
	vectors, err := i.embedEach(ctx, texts)
	i.embedder.note(err)
	if err != nil {
		return nil, err
	}
	return passages, i.options.DB.Documents.PutVectors(ctx, i.options.EmbeddingModel, ids, vectors)
}

// embedEach halves a batch that is refused, since endpoints limit both the texts and their length.
// A single text that is refused is shortened, and at last goes without a vector, so that it holds up no other.
func (i *Index) embedEach(ctx context.Context, texts []door.Text) ([][]byte, error) {
	vectors, err := i.options.Door.Embed(ctx, i.options.EmbeddingModel, texts)
	if kind := llm.KindOf(err); kind != llm.KindBadRequest && kind != llm.KindContextTooLong && kind != llm.KindRefused {
		packed := make([][]byte, len(vectors))
		for n, vector := range vectors {
			packed[n] = quantise(vector)
		}
		return packed, err
	}
	if half := len(texts) / 2; half > 0 {
		first, err := i.embedEach(ctx, texts[:half])
		if err != nil {
			return nil, err
		}
		second, err := i.embedEach(ctx, texts[half:])
		return append(first, second...), err
	}
	text := texts[0]
	if sent := cmp.Or(text.MaxBytes, len(text.Content)); sent > 200 {
		text.MaxBytes = sent / 2
		return i.embedEach(ctx, []door.Text{text})
	}
	// If a plain word is refused as well, the fault is not this text's.
	_, err = i.options.Door.Embed(ctx, i.options.EmbeddingModel, []door.Text{{Content: "manual"}})
	return [][]byte{nil}, err
}

// quantise keeps a vector's direction, in a signed byte for each dimension.
func quantise(vector []float32) []byte {
	largest := math.SmallestNonzeroFloat64
	for _, x := range vector {
		largest = max(largest, math.Abs(float64(x)))
	}
	packed := make([]byte, len(vector))
	for n, x := range vector {
		packed[n] = byte(int8(math.Round(float64(x) / largest * math.MaxInt8)))
	}
	return packed
}
