package search

import (
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/assist/assistants"
	"rote/internal/assist/door"
	"rote/internal/platform/llm/llmtest"
)

func TestEmbeddings(t *testing.T) {
	f := newFixture(t)
	var texts, failure atomic.Int32
	f.options.EmbeddingModel = "scripted"
	f.options.Door = door.New(f.store, llmtest.Embedder(t, func(text string) ([]float32, int) {
		texts.Add(1)
		switch {
		case strings.Contains(text, "Poison"), len(text) > 2000:
			return nil, http.StatusBadRequest
		case strings.Contains(text, "kitten"), strings.Contains(text, "feline"):
			return []float32{0.9, -0.1, 0}, int(failure.Load())
		}
		return []float32{-0.1, 0.2, 0.9}, int(failure.Load())
	}))
	f.add(f.assistant, "a.md", "Poison", "cats.md", "The kitten sleeps. "+strings.Repeat("Purr. ", 500), "dogs.md", "The puppy barks.")
	overview := func() Overview { return must(f.Overview(dbtest.Context(t), f.assistant)) }

	failure.Store(http.StatusBadRequest)
	if err := f.embedSections(dbtest.Context(t)); err == nil || overview().Embedded != 0 || !strings.Contains(overview().Problem, "ROTE_EMBEDDING_MODEL") {
		t.Fatalf("with an endpoint that refuses all: %v, %+v", err, overview())
	}
	failure.Store(0)
	if err := f.embedSections(dbtest.Context(t)); err != nil || overview().Embedded != 3 || overview().Problem != "" {
		t.Fatalf("with an endpoint that refuses one text and cannot take a long one: %v, %+v", err, overview())
	}
	texts.Store(0)
	if must(0, f.embedSections(dbtest.Context(t))); texts.Load() != 0 {
		t.Errorf("%d texts were embedded again", texts.Load())
	}

	if got := pathsIn(f.find("feline")); !slices.Equal(got, []string{"cats.md"}) {
		t.Errorf("by meaning alone it finds %v", got)
	}
	if got := pathsIn(f.find("feline puppy")); len(got) != 2 {
		t.Errorf("by words and meaning it finds %v", got)
	}

	failure.Store(http.StatusInternalServerError)
	texts.Store(0)
	for range 2 {
		if got := pathsIn(f.find("feline puppy")); !slices.Equal(got, []string{"dogs.md"}) {
			t.Errorf("with a failing endpoint it finds %v", got)
		}
	}
	if texts.Load() != 1 {
		t.Errorf("a failing endpoint was asked %d times", texts.Load())
	}

	if f.options.EmbeddingModel = "another"; overview().Embedded != 0 {
		t.Error("one model's vectors count for another")
	}
}

func TestIndexingGoesOnAfterItsProcessDied(t *testing.T) {
	f := newFixture(t)
	f.options.EmbeddingModel = "scripted"
	f.options.Door = door.New(f.store, llmtest.Embedder(t, func(string) ([]float32, int) { return []float32{1, 0}, 0 }))
	f.add(f.assistant, "cats.md", "The kitten sleeps.")

	dbtest.DieDuring(t, f.store, f.EmbedJob())
	dbtest.DieDuring(t, f.store, f.IndexJob())
	must(0, dbtest.WorkOnce(t, f.store, f.EmbedJob()))
	if overview := must(f.Overview(dbtest.Context(t), f.assistant)); overview.Embedded != 1 {
		t.Errorf("%+v", overview)
	}
	must(0, dbtest.WorkOnce(t, f.store, f.IndexJob()))
	if !f.words.entries.Contains(f.assistant) || !f.words.entries.Contains(db.ManualShelf) {
		t.Errorf("only %v are indexed", f.words.entries.Keys())
	}
}

func TestContactsAreMaskedInWhatIsEmbedded(t *testing.T) {
	f := newFixture(t)
	texts := make(chan string, 10)
	f.options.EmbeddingModel = "scripted"
	f.options.Door = door.New(f.store, llmtest.Embedder(t, func(text string) ([]float32, int) {
		texts <- text
		return []float32{1, 0}, 0
	}))
	f.add(f.assistant, "desk.md", "Write to desk@mail.example.")
	must(0, f.options.Assistants.Update(dbtest.Context(t), f.assistant, assistants.Change{MaskContacts: new(true)}))
	must(0, f.embedSections(dbtest.Context(t)))
	f.find("Who is edda@mail.example?")
	close(texts)
	var sent string
	for text := range texts {
		sent += text
	}
	if !strings.Contains(sent, "Write to") || !strings.Contains(sent, "Who is") || strings.Contains(sent, "@") {
		t.Errorf("the endpoint was sent %q", sent)
	}
}
