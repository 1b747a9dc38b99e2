package db

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// StopPrefix begins a notification on ChatChannel that asks an answer to stop. Any other is the id of an answer that grew.
const StopPrefix = "stop "

// ChatEvidence is what the model saw for one answer.
type ChatEvidence struct {
	Documents []ChatDocument `json:"documents"`
	System    string         `json:"system_message"`
	History   []SentMessage  `json:"history"`
	// LastMessage is the question with its context.
	LastMessage string           `json:"last_message"`
	Attachments []ChatAttachment `json:"attachments"`
	// Tools has what the model asked of its tools, and what they answered.
	Tools []ToolUse `json:"tool_calls"`
	Query []string  `json:"query"`
	// Origins are all that this holds copies of. It is nil in evidence that was stored without them.
	Origins []ChatOrigin `json:"origins,omitzero"`
	// Removed is set, and LastMessage, Tools and Query are empty, once one of the origins has been deleted.
	Removed bool `json:"removed,omitempty"`
}

// ChatDocument is a source with the passage that was retrieved.
type ChatDocument struct {
	ChatSource
	Content string `json:"content"`
}

// SentMessage is an earlier message as the model was given it.
type SentMessage struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// ToolUse is one call of a tool.
type ToolUse struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
	Result    string `json:"result"`
}

// SaveAnswer stores an answer as it stands, and tells those who follow it. evidence may be nil, to keep what is stored.
// It is a not-found fault if the answer was erased or has been ended by someone else.
func (q *Queries) SaveAnswer(ctx context.Context, m ChatMessage, evidence *ChatEvidence) (stopAsked bool, err error) {
	body, err := q.sealJSON("chat message "+m.ID, m.ChatBody)
	if err != nil {
		return false, err
	}
	var seen []byte
	if evidence != nil {
		if seen, err = q.sealJSON("chat evidence "+m.ID, evidence); err != nil {
			return false, err
		}
	}
	return one(ctx, q, "answer", pgx.RowTo[bool], `WITH saved AS (
			UPDATE chat_messages SET status = $2, body = $3, evidence = coalesce($4, evidence) WHERE id = $1 AND status = 'answering'
			RETURNING stop_asked, pg_notify($5, id))
		SELECT stop_asked FROM saved`, m.ID, m.Status, body, seen, ChatChannel)
}

// AnswerStopAsked is SaveAnswer for an answer that has not changed.
func (q *Queries) AnswerStopAsked(ctx context.Context, id string) (bool, error) {
	return one(ctx, q, "answer", pgx.RowTo[bool], `SELECT stop_asked FROM chat_messages WHERE id = $1 AND status = 'answering'`, id)
}

// AskAnswerStop tells whichever process writes an answer to stop.
func (q *Queries) AskAnswerStop(ctx context.Context, id string) error {
	return q.exec(ctx, `WITH asked AS (UPDATE chat_messages SET stop_asked = true WHERE id = $1 AND status = 'answering' RETURNING id)
		SELECT pg_notify($2, $3 || id) FROM asked`, id, ChatChannel, StopPrefix)
}

// ChatEvidence returns what the model saw for one of a chat's answers.
func (q *Queries) ChatEvidence(ctx context.Context, chatID, id string) (evidence ChatEvidence, err error) {
	sealed, err := one(ctx, q, "record of what the model saw", pgx.RowTo[[]byte],
		`SELECT evidence FROM chat_messages WHERE chat_id = $1 AND id = $2 AND evidence IS NOT NULL`, chatID, id)
	if err == nil {
		err = q.openJSON("chat evidence "+id, sealed, &evidence)
	}
	return evidence, err
}
