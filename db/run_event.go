package db

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/run"
)

// ErrRunEnded means that a run was ended, erased or queued again by someone else, so its worker must stop.
var ErrRunEnded = errors.New("the run has already ended")

// storedEvent is an event with the fields that the API leaves out.
type storedEvent struct {
	run.Event
	Quotes []string `json:"quotes"`
}

func (s storedEvent) whole() run.Event {
	s.Event.Quotes = s.Quotes
	return s.Event
}

// AddEvents appends events to an unended run's tracker and, on commit, tells those who watch it.
func (q runStore) AddEvents(ctx context.Context, runID string, events []run.Event) error {
	return q.AddRecord(ctx, runID, 0, run.Record{Events: events})
}

// AddRecord is AddEvents that also enters writes in the run's ledger, in the same statement. It fails if the run has been taken
// from the worker that makes the given attempt. Attempt 0 stands for any.
func (q runStore) AddRecord(ctx context.Context, runID string, attempt int, record run.Record) error {
	kinds, payloads := q.eventColumns(runID, record.Events)
	args := append([]any{runID, kinds, payloads, RunChannel, attempt}, q.ledgerColumns(runID, record.Ledger)...)
	added, err := q.changed(ctx, `WITH live AS (SELECT id, attempt FROM runs WHERE id = $1 AND $5 IN (0, attempt) AND `+unended+` FOR SHARE),
		entered AS (`+enterWrites+`),
		added AS (`+addEvents+`)
		SELECT pg_notify($4, id) FROM live`, args...)
	if err == nil && !added {
		return ErrRunEnded
	}
	if err != nil || record.Checkpoints.IsEmpty() {
		return err
	}
	return q.all.Calls.keepCheckpoints(ctx, runID, attempt, record.Checkpoints)
}

// addEvents is the part of a statement that appends events to the run in "live". It takes that run's id as $1, and eventColumns as $2 and $3.
const addEvents = `INSERT INTO run_events (run_id, seq, kind, payload)
	SELECT id, (SELECT coalesce(max(seq), 0) FROM run_events WHERE run_id = $1) + place, kind, payload
	FROM live, unnest($2::text[], $3::bytea[]) WITH ORDINALITY AS e (kind, payload, place)`

func (q runStore) eventColumns(runID string, events []run.Event) (kinds []string, payloads []sealedArg) {
	return column(events, func(e run.Event) string { return string(e.Kind) }),
		column(events, func(e run.Event) sealedArg { return q.sealed("run event "+runID, storedEvent{e, e.Quotes}) })
}

// Events lists a run's events after a place in its tracker.
func (q runStore) Events(ctx context.Context, runID string, after int) ([]run.Event, error) {
	return collect(ctx, q, func(row pgx.CollectableRow) (_ run.Event, err error) {
		var seq int
		var payload []byte
		var stored storedEvent
		if err = row.Scan(&seq, &payload); err == nil {
			err = q.openJSON("run event "+runID, payload, &stored)
		}
		stored.Seq = seq
		return stored.whole(), err
	}, `SELECT seq, payload FROM run_events WHERE run_id = `+visibleRun+` AND seq > $3::bigint ORDER BY seq`, runID, hiddenHosts(ctx), after)
}
