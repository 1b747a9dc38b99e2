package db

import (
	"cmp"
	"context"
	"strings"

	"github.com/jackc/pgx/v5"

	"rote/internal/format/tracker"
	"rote/internal/platform/secret"
)

// AssistantTraces is what assistants hold of a value.
type AssistantTraces struct {
	// Conversations has the ids of those with the value as their sender id, or in any event or slot.
	Conversations []string `json:"conversations"`
	Logs          int      `json:"logs"`
	Files         int      `json:"files"`
}

// FindInAssistants looks for a value as whole words, in any letter case.
func (q *Queries) FindInAssistants(ctx context.Context, value string) (AssistantTraces, error) {
	if strings.TrimSpace(value) == "" {
		return AssistantTraces{}, nil
	}
	return one(ctx, q, "value", pgx.RowToStructByPos[AssistantTraces], `SELECT
		ARRAY(SELECT id FROM conversations WHERE sender_key = $1 OR sender_id ~* $2 OR snapshot ~* $3
			UNION SELECT conversation_id FROM conversation_events WHERE data ~* $3 OR words ~ $4),
		(SELECT count(*) FROM assistant_logs WHERE name ~* $2 OR content ~* $2),
		(SELECT count(*) FROM assistant_files WHERE content ~* $2 OR previous ~* $2)`,
		q.SenderKey(value), wholePattern(value), wholePattern(tracker.InJSON(value)), wholePattern(cmp.Or(tracker.Fold(value), value)))
}

// EraseFromAssistants deletes the conversations that hold a value, and masks it in logs and files.
func (q *Queries) EraseFromAssistants(ctx context.Context, value string) (AssistantTraces, error) {
	found, err := q.FindInAssistants(ctx, value)
	if err != nil || len(found.Conversations)+found.Logs+found.Files == 0 {
		return found, err
	}
	return found, q.exec(ctx, `WITH gone AS (DELETE FROM conversations WHERE id = ANY($1)),
		logs AS (UPDATE assistant_logs SET name = regexp_replace(name, $2, $3, 'gi'), content = regexp_replace(content, $2, $3, 'gi'),
			problem = regexp_replace(problem, $2, $3, 'gi') WHERE name ~* $2 OR content ~* $2)
		UPDATE assistant_files SET content = regexp_replace(content, $2, $3, 'gi'), previous = regexp_replace(previous, $2, $3, 'gi')
		WHERE content ~* $2 OR previous ~* $2`, found.Conversations, wholePattern(value), secret.Hidden)
}
