package db

import (
	"context"
	"math"
	"slices"

	"github.com/jackc/pgx/v5"

	"rote/internal/format/tracker"
)

const eventsPerStatement = 2000

const selectConversationEvents = `SELECT seq, kind, at, name, text, data, fingerprint FROM conversation_events WHERE conversation_id = $1`

func scanConversationEvent(row pgx.CollectableRow) (e tracker.Entry, err error) {
	err = row.Scan(&e.Seq, (*string)(&e.Kind), &e.Timestamp, &e.Name, &e.Text, &e.JSON, &e.Fingerprint)
	return e, err
}

// AddEvents stores events at their seqs.
func (q conversationStore) AddEvents(ctx context.Context, id string, events []tracker.Entry) error {
	for chunk := range slices.Chunk(events, eventsPerStatement) {
		var seqs, fingerprints []int64
		var kinds, names, texts, words, data []string
		var times []float64
		var fallbacks []bool
		for _, e := range chunk {
			seqs, fingerprints, times = append(seqs, int64(e.Seq)), append(fingerprints, e.Fingerprint), append(times, e.Timestamp)
			kinds, names, texts = append(kinds, string(e.Kind)), append(names, e.Name), append(texts, e.Text)
			fallbacks, words, data = append(fallbacks, e.IsFallback()), append(words, e.SearchWords()), append(data, e.JSON)
		}
		err := q.exec(ctx, `INSERT INTO conversation_events (conversation_id, seq, fingerprint, kind, at, name, text, fallback, words, data)
			SELECT $1, * FROM unnest($2::bigint[], $3::bigint[], $4::text[], $5::float8[], $6::text[], $7::text[], $8::boolean[], $9::text[], $10::text[])`,
			id, seqs, fingerprints, kinds, times, names, texts, fallbacks, words, data)
		if err != nil {
			return err
		}
	}
	return nil
}

// TakeEvents removes a conversation's events and returns them in order, so that they can be stored anew.
func (q conversationStore) TakeEvents(ctx context.Context, id string) ([]tracker.Entry, error) {
	return collect(ctx, q, scanConversationEvent, `WITH taken AS (DELETE FROM conversation_events WHERE conversation_id = $1 RETURNING *)
		SELECT seq, kind, at, name, text, data, fingerprint FROM taken ORDER BY seq`, id)
}

// Seqs returns the seq of each of the fingerprints that a conversation has.
func (q conversationStore) Seqs(ctx context.Context, id string, fingerprints []int64) (map[int64]int, error) {
	// A prepared statement's general plan would compare each row with each fingerprint.
	return collectMap[int64, int](ctx, q, `SELECT fingerprint, seq FROM conversation_events WHERE conversation_id = $1 AND fingerprint = ANY($2)`,
		pgx.QueryExecModeDescribeExec, id, fingerprints)
}

// Entries returns the events from one seq to another, both included.
func (q conversationStore) Entries(ctx context.Context, id string, from, to int) ([]tracker.Entry, error) {
	return collect(ctx, q, scanConversationEvent, selectConversationEvents+` AND seq BETWEEN $2 AND $3 ORDER BY seq`, id, from, min(to, math.MaxInt32))
}

// EntriesAt returns the events with some seqs.
func (q conversationStore) EntriesAt(ctx context.Context, id string, seqs []int) ([]tracker.Entry, error) {
	return collect(ctx, q, scanConversationEvent, selectConversationEvents+` AND seq = ANY($2) ORDER BY seq`, pgx.QueryExecModeDescribeExec, id, seqs)
}

// Outline returns every event's seq, kind and name, and nothing else of it.
func (q conversationStore) Outline(ctx context.Context, id string) ([]tracker.Entry, error) {
	type outline struct{ Kinds, Names []string }
	found, err := one(ctx, q, "tracker", pgx.RowToStructByPos[outline],
		`SELECT array_agg(kind), array_agg(name) FROM (SELECT kind, name FROM conversation_events WHERE conversation_id = $1 ORDER BY seq) e`, id)
	entries := make([]tracker.Entry, len(found.Kinds))
	for i, kind := range found.Kinds {
		entries[i] = tracker.Entry{Seq: i + 1, Kind: tracker.Kind(kind), Name: found.Names[i]}
	}
	return entries, err
}
