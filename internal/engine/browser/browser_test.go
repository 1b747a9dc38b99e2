package browser

import (
	"log/slog"
	"os"
	"testing"
	"time"

	"rote/internal/engine/guard"
)

func TestChromiumIsReplacedOnlyOnceItsLastPageHasClosed(t *testing.T) {
	b, err := Start(t.Context(), Options{Executable: os.Getenv("ROTE_CHROMIUM"), Guard: &guard.Guard{}, Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	newPage := func() *Page {
		page, err := b.NewPage(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		return page
	}
	first, inUse := b.PID(), newPage()
	b.mu.Lock()
	b.served = lifespan
	b.mu.Unlock()
	b.retire()
	if err := inUse.Err(); err != nil {
		t.Fatalf("a page that was in use failed: %v", err)
	}
	inUse.Close()
	for deadline := time.Now().Add(time.Minute); b.PID() == first; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("Chromium was not replaced")
		}
	}
	next := newPage()
	defer next.Close()
	if err := next.Err(); err != nil {
		t.Fatal(err)
	}
}
