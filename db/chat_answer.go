package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/chat"
)

// StopPrefix begins a notification on ChatChannel that asks an answer to stop. Any other is the id of an answer that grew.
const StopPrefix = "stop "

// SaveAnswer stores an answer as it stands, and tells those who follow it. evidence may be nil, to keep what is stored.
// It is a not-found fault if the answer was erased or has been ended by someone else.
func (q chatStore) SaveAnswer(ctx context.Context, m chat.Message, evidence *chat.Evidence) (stopAsked bool, err error) {
	sealed := q.sealMessage(m, nil, evidence)
	return one(ctx, q, "answer", pgx.RowTo[bool], `WITH saved AS (
			UPDATE chat_messages SET status = $2, body = $3, evidence = coalesce($4, evidence) WHERE id = $1 AND status = 'answering'
			RETURNING stop_asked, pg_notify($5, id))
		SELECT stop_asked FROM saved`, m.ID, m.Status, sealed.body, sealed.evidence, ChatChannel)
}

// AnswerStopAsked is SaveAnswer for an answer that has not changed.
func (q chatStore) AnswerStopAsked(ctx context.Context, id string) (bool, error) {
	return one(ctx, q, "answer", pgx.RowTo[bool], `SELECT stop_asked FROM chat_messages WHERE id = $1 AND status = 'answering'`, id)
}

// AskAnswerStop tells whichever process writes an answer to stop.
func (q chatStore) AskAnswerStop(ctx context.Context, id string) error {
	return q.exec(ctx, `WITH asked AS (UPDATE chat_messages SET stop_asked = true WHERE id = $1 AND status = 'answering' RETURNING id)
		SELECT pg_notify($2, $3 || id) FROM asked`, id, ChatChannel, StopPrefix)
}

// Evidence returns what the model saw for one of a chat's answers.
func (q chatStore) Evidence(ctx context.Context, chatID, id string) (evidence chat.Evidence, err error) {
	sealed, err := one(ctx, q, "record of what the model saw", pgx.RowTo[[]byte],
		`SELECT evidence FROM chat_messages WHERE chat_id = $1 AND id = $2 AND evidence IS NOT NULL`, chatID, id)
	if err == nil {
		err = q.openJSON("chat evidence "+id, sealed, &evidence)
	}
	return evidence, err
}
