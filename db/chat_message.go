package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/chat"
)

const selectChatMessages = `SELECT id, chat_id, role, status, flagged, rating, body, created_at, process FROM chat_messages`

func (q chatStore) scanChatMessage(row pgx.CollectableRow) (m chat.Message, err error) {
	var sealed []byte
	if err = row.Scan(&m.ID, &m.ChatID, &m.Role, &m.Status, &m.Flagged, &m.Rating, &sealed, &m.CreatedAt, &m.Process); err == nil {
		err = q.openJSON("chat message "+m.ID, sealed, &m.Body)
	}
	return m, err
}

// sealedMessage has NULL for the attachments or the evidence of a message that was given none.
type sealedMessage struct{ body, attachments, evidence sealedArg }

func (q chatStore) sealMessage(m chat.Message, attachments []chat.Attachment, evidence *chat.Evidence) sealedMessage {
	sealed := sealedMessage{body: q.sealed("chat message "+m.ID, m.Body)}
	if len(attachments) > 0 {
		sealed.attachments = q.sealed("chat attachments "+m.ID, attachments)
	}
	if evidence != nil {
		sealed.evidence = q.sealed("chat evidence "+m.ID, evidence)
	}
	return sealed
}

// AddMessage appends a message to its chat.
func (q chatStore) AddMessage(ctx context.Context, m chat.Message, attachments []chat.Attachment) error {
	sealed := q.sealMessage(m, attachments, nil)
	return q.exec(ctx, `INSERT INTO chat_messages (id, chat_id, role, status, flagged, process, body, attachments) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
		m.ID, m.ChatID, m.Role, m.Status, m.Flagged, m.Process, sealed.body, sealed.attachments)
}

// replaceMessage stores a message's body anew, and its attachments and evidence unless they are nil.
func (q chatStore) replaceMessage(ctx context.Context, m chat.Message, attachments []chat.Attachment, evidence *chat.Evidence) error {
	sealed := q.sealMessage(m, attachments, evidence)
	return q.exec(ctx, `UPDATE chat_messages SET body = $2, attachments = coalesce($3, attachments), evidence = coalesce($4, evidence) WHERE id = $1`,
		m.ID, sealed.body, sealed.attachments, sealed.evidence)
}

// Messages lists a chat's messages, oldest first and without their proposals.
func (q chatStore) Messages(ctx context.Context, chatID string) ([]chat.Message, error) {
	return collect(ctx, q, q.scanChatMessage, selectChatMessages+` WHERE chat_id = $1 ORDER BY place`, chatID)
}

// Message returns one of a chat's messages, without its proposals.
func (q chatStore) Message(ctx context.Context, chatID, id string) (chat.Message, error) {
	return one(ctx, q, "message", q.scanChatMessage, selectChatMessages+` WHERE chat_id = $1 AND id = $2`, chatID, id)
}

// Attachments returns what came with a question.
func (q chatStore) Attachments(ctx context.Context, messageID string) (attachments []chat.Attachment, err error) {
	sealed, err := one(ctx, q, "message", pgx.RowTo[[]byte], `SELECT attachments FROM chat_messages WHERE id = $1`, messageID)
	if err == nil && sealed != nil {
		err = q.openJSON("chat attachments "+messageID, sealed, &attachments)
	}
	return attachments, err
}

// RateAnswer stores the rating of one of a chat's answers.
func (q chatStore) RateAnswer(ctx context.Context, chatID, id string, rating int) error {
	_, err := one(ctx, q, "answer", pgx.RowTo[string],
		`UPDATE chat_messages SET rating = $3 WHERE chat_id = $1 AND id = $2 AND role = 'copilot' RETURNING id`, chatID, id, rating)
	return err
}
