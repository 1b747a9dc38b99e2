// Package erasure finds a person's data by a value, such as an e-mail address or a sender id, and erases it everywhere.
package erasure

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/automate/batches"
	"rote/internal/automate/runner"
	"rote/internal/format/tracker"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

const (
	shortestValue, longestValue = 2, 500
	// maxListed is how many runs and conversations a preview names.
	maxListed = 20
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
	// Value is found as whole words, in any letter case.
	Value string `json:"value"`
	// Screenshots also erases those of the other runs on the matching runs' hosts, since a picture cannot be searched.
	Screenshots bool `json:"screenshots,omitempty"`
}

// Traces counts what holds a value.
type Traces struct {
	Runs int `json:"runs"`
	// Files are those runs' screenshots and downloads.
	Files         int `json:"files"`
	BatchRows     int `json:"batch_rows"`
	Conversations int `json:"conversations"`
	Chats         int `json:"chats"`
	Documents     int `json:"documents"`
	SignIns       int `json:"sign_ins"`
	// AssistantTexts are the logs and project files in which it is masked.
	AssistantTexts int `json:"assistant_texts"`
	db.PlainTraces
	// Skills are those whose steps or task need the value, and which go with it. Revisions only lose it.
	Skills    []SkillTrace `json:"skills"`
	Revisions int          `json:"revisions"`
	// OtherScreenshots are those that Request.Screenshots is about.
	OtherScreenshots int `json:"other_screenshots"`
	// SomeRuns and SomeConversations are the first few, for a preview.
	SomeRuns          []run.Run         `json:"-"`
	SomeConversations []db.Conversation `json:"-"`
}

// SkillTrace is a skill that an erasure deletes.
type SkillTrace struct {
	ID   string `json:"id"`
	Host string `json:"host"`
	Task string `json:"task"`
}

// Total counts everything that an erasure deletes or changes.
func (t Traces) Total() int {
	return t.Runs + t.Files + t.BatchRows + t.Conversations + t.Chats + t.Documents + t.SignIns + t.AssistantTexts +
		t.Corrections + t.Mentions + len(t.Skills) + t.Revisions
}

// found is a search's whole result.
type found struct {
	Traces
	value                         string
	runs, unended, chats, signIns []string
	conversations                 []string
	revisions                     []db.HeldRevision
	onPracticeSite                bool
}

// Preview reports what Erase would erase.
func (e *Eraser) Preview(ctx context.Context, request Request) (Traces, error) {
	auth.NoteUnchanged(ctx)
	f, err := e.find(ctx, request.Value)
	for _, id := range f.runs[:min(len(f.runs), maxListed)] {
		if r, err := e.store.Run(ctx, id); err == nil { // one that has just gone is left out
			f.SomeRuns = append(f.SomeRuns, r)
		}
	}
	for _, id := range f.conversations[:min(len(f.conversations), maxListed)] {
		if conversation, err := e.store.Conversation(ctx, id); err == nil {
			f.SomeConversations = append(f.SomeConversations, conversation)
		}
	}
	return f.Traces, err
}

// Erase erases everything that holds a value, and reports what that was. If it fails half-way, a second call finishes it.
func (e *Eraser) Erase(ctx context.Context, request Request) (Traces, error) {
	f, err := e.find(ctx, request.Value)
	if err != nil {
		return Traces{}, err
	}
	// Rows go first, so that none of them starts another run.
	if _, err := e.batches.Erase(ctx, holder(f.value)); err != nil {
		return Traces{}, err
	}
	for _, id := range f.unended {
		if _, err := e.runner.Cancel(ctx, id); err != nil && !fault.Is(err, fault.KindNotFound) {
			return Traces{}, err
		}
	}
	if len(f.unended) > 0 || f.BatchRows > 0 { // those runs may have left more behind as they ended
		rows := f.BatchRows
		if f, err = e.find(ctx, request.Value); err != nil {
			return Traces{}, err
		}
		if f.BatchRows = max(f.BatchRows, rows); len(f.runs) > 0 {
			_, err = e.batches.Erase(ctx, holder(f.value))
		}
	}
	if err == nil {
		err = e.store.Tx(ctx, func(q *db.Queries) error { return f.erase(ctx, q, request.Screenshots) })
	}
	if err == nil && f.onPracticeSite {
		err = e.store.ChangePractice(ctx, func([]byte) ([]byte, error) { return nil, nil })
	}
	if !request.Screenshots {
		f.OtherScreenshots = 0
	}
	auth.Note(ctx, "Runs: %d. Batch rows: %d. Conversations: %d. Chats: %d. In all: %d", f.Runs, f.BatchRows, f.Conversations, f.Chats, f.Total()+f.OtherScreenshots)
	return f.Traces, err
}

func (e *Eraser) find(ctx context.Context, value string) (f found, err error) {
	if f.value, err = checked(value); err != nil {
		return f, err
	}
	q, holds := e.store.Queries, holder(f.value)
	var around db.RunsAround
	var inAssistants db.AssistantTraces
	var practiceSite []byte
	for _, search := range []func() error{
		func() (err error) { f.runs, err = q.RunsHolding(ctx, holds); return },
		func() (err error) { around, err = q.AroundRuns(ctx, f.runs); return },
		func() (err error) { f.BatchRows, err = e.batches.Find(ctx, holds); return },
		func() (err error) { inAssistants, err = q.FindInAssistants(ctx, f.value); return },
		func() (err error) { f.chats, err = q.ChatsHolding(ctx, holds); return },
		func() (err error) { f.Documents, err = q.DocumentsHolding(ctx, f.value); return },
		func() (err error) { f.signIns, err = q.SignInsHolding(ctx, holds); return },
		func() (err error) { f.PlainTraces, err = q.FindPlain(ctx, f.value); return },
		func() (err error) { practiceSite, err = q.Practice(ctx); return },
		func() (err error) { f.revisions, err = q.RevisionsHolding(ctx, holds); return },
	} {
		if err := search(); err != nil {
			return found{}, err
		}
	}
	f.unended, f.conversations = around.Unended, inAssistants.Conversations
	f.Runs, f.Files, f.OtherScreenshots, f.Chats, f.SignIns = len(f.runs), around.Files, around.Screenshots, len(f.chats), len(f.signIns)
	f.Conversations, f.AssistantTexts = len(f.conversations), inAssistants.Logs+inAssistants.Files
	if f.onPracticeSite = db.TextsHold(practiceSite, holds); f.onPracticeSite {
		f.Mentions++
	}
	f.scrubRevisions(holds)
	return f, nil
}

func (f found) erase(ctx context.Context, q *db.Queries, screenshots bool) error {
	if screenshots {
		if err := q.DeleteOtherScreenshots(ctx, f.runs); err != nil {
			return err
		}
	}
	for _, step := range []func() error{
		func() error { return f.eraseFromSkills(ctx, q) },
		func() error { return q.DeleteChats(ctx, f.chats...) },
		func() error { return q.DeleteRuns(ctx, f.runs) },
		func() error { return q.DeleteSignIns(ctx, f.signIns) },
		func() error { _, err := q.EraseFromAssistants(ctx, f.value); return err },
		func() error { _, err := q.EraseDocuments(ctx, f.value); return err },
		func() error { return q.ErasePlain(ctx, f.value) },
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func checked(value string) (string, error) {
	value = strings.TrimSpace(value)
	switch length := utf8.RuneCountInString(value); {
	case length < shortestValue || length > longestValue:
		return "", fault.Invalid("value", "must have from %d to %d characters", shortestValue, longestValue)
	case !utf8.ValidString(value) || strings.ContainsRune(value, 0) || strings.Trim(value, "•") == "":
		return "", fault.Invalid("value", "must be text")
	}
	return value, nil
}

// holder returns a test for a value in any letter case, with or without accents, and as an address spells it.
func holder(value string) func(string) bool {
	wanted := tracker.Fold(value)
	return func(text string) bool {
		spellings := []string{text}
		if strings.ContainsAny(text, "%+") {
			decoded, _ := url.QueryUnescape(text) // a text that is no address has no other spelling
			spellings = append(spellings, decoded)
		}
		return slices.ContainsFunc(spellings, func(spelling string) bool { return skill.ContainsWhole(tracker.Fold(spelling), wanted) })
	}
}
