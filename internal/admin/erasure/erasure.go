// Package erasure finds a person's data by a value, such as an e-mail address or a sender id, and erases it everywhere.
//
// db.Places lists where it looks, Kinds what it does there, and fields which parts of Rote's own records were said by somebody.
package erasure

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/automate/batches"
	"rote/internal/automate/runner"
	"rote/internal/model/mention"
	"rote/internal/platform/fault"
)

const (
	shortestValue, longestValue = 2, 500
	// maxPasses bounds how often an erasure goes round, while runs and batches that were under way leave more behind.
	maxPasses = 3
)

// Eraser searches and erases.
type Eraser struct {
	store   *db.DB
	runner  *runner.Runner
	batches *batches.Batches
}

// New returns an Eraser.
func New(store *db.DB, runs *runner.Runner, rows *batches.Batches) *Eraser {
	return &Eraser{store: store, runner: runs, batches: rows}
}

// Request names what to erase.
type Request struct {
	// Value is found as a mention.Value is.
	Value string `json:"value"`
	// Screenshots also erases those of the other runs on the matching runs' hosts, since a picture cannot be searched.
	Screenshots bool `json:"screenshots,omitempty"`
	// Keep has the ids of matches to leave as they are.
	Keep []string `json:"keep,omitempty"`
	// Only, unless it is nil, has the ids of the matches to erase, so that none goes which a preview did not show.
	Only []string `json:"only,omitzero"`
}

// sought is a value as it was typed, and as it is looked for.
type sought struct {
	mention.Value
	typed string
}

func (r Request) sought() (sought, error) {
	text := strings.TrimSpace(r.Value)
	if length := utf8.RuneCountInString(text); length < shortestValue || length > longestValue {
		return sought{}, fault.Invalid("value", "must have from %d to %d characters", shortestValue, longestValue)
	}
	value, ok := mention.New(text)
	if !ok || !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return sought{}, fault.Invalid("value", "must be text with a letter or a digit")
	}
	return sought{value, text}, nil
}

// divide parts matches into those to erase and those that stay.
func (r Request) divide(matches []Match) (chosen, staying []Match) {
	kept, only := setOf(r.Keep), setOf(r.Only)
	going := map[string]bool{} // Kinds lists runs and conversations before the chats that drew on them
	for _, m := range matches {
		leftOut := r.Only != nil && !only[m.ID]
		sourcesStay := m.sources != nil && !slices.ContainsFunc(m.sources, func(key string) bool { return going[key] })
		if m.Effect == Stay || kept[m.ID] || leftOut || sourcesStay {
			staying = append(staying, m)
			continue
		}
		chosen = append(chosen, m)
		going[m.key] = true
	}
	return chosen, staying
}

func setOf(ids []string) map[string]bool {
	set := make(map[string]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}

// begin makes a request's first search. It refuses an id to keep that names no match, since a slip would erase what it meant.
func (e *Eraser) begin(ctx context.Context, request Request) (sought, []Match, error) {
	value, err := request.sought()
	if err != nil {
		return value, nil, err
	}
	matches, err := e.search(ctx, value)
	if err != nil {
		return value, nil, err
	}
	unknown := setOf(request.Keep)
	for _, m := range matches {
		delete(unknown, m.ID)
	}
	if at := slices.IndexFunc(request.Keep, func(id string) bool { return unknown[id] }); at >= 0 {
		return value, nil, fault.Invalid("keep", "names no match in its entry %d; preview again for the ids", at+1)
	}
	return value, matches, nil
}

// Preview reports what Erase would erase, and what would stay.
func (e *Eraser) Preview(ctx context.Context, request Request) (t Traces, err error) {
	auth.NoteUnchanged(ctx)
	_, matches, err := e.begin(ctx, request)
	if err != nil {
		return t, err
	}
	matches, t.Staying = request.divide(matches)
	return t, e.count(ctx, &t, matches)
}

// Erase erases what holds a value. It reports what that was, and what a last search still found.
// If it fails half-way, a second call finishes it.
func (e *Eraser) Erase(ctx context.Context, request Request) (t Traces, err error) {
	value, matches, err := e.begin(ctx, request)
	if err != nil {
		return t, err
	}
	defer func() {
		auth.Note(ctx, "Runs: %d. Batch rows: %d. Conversations: %d. Chats: %d. In all: %d", t.Runs, t.BatchRows, t.Conversations, t.Chats, len(t.Matches))
	}()
	for range maxPasses {
		chosen, _ := request.divide(matches)
		if len(chosen) == 0 {
			break
		}
		if err := e.count(ctx, &t, chosen); err != nil {
			return t, err
		}
		if err := e.erase(ctx, value, chosen, request.Screenshots); err != nil {
			return t, err
		}
		if matches, err = e.search(ctx, value); err != nil {
			return t, err
		}
	}
	t.Staying = matches
	if !request.Screenshots {
		t.OtherScreenshots = 0
	}
	return t, nil
}

// count adds matches to the traces, with what goes with them.
func (e *Eraser) count(ctx context.Context, t *Traces, matches []Match) error {
	around, err := e.store.Erasure.AroundRuns(ctx, keysOf(matches, db.HolderRun))
	if err != nil {
		return err
	}
	t.add(matches, around)
	return nil
}
