package db

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/chat"
	"rote/internal/platform/fault"
)

// ClearAll takes the copies of deleted runs, conversations, logs and files out of every chat that a deletion has marked.
// Call it in the transaction that deletes them.
func (q chatStore) ClearAll(ctx context.Context) error {
	ids, err := collect(ctx, q, pgx.RowTo[string], `SELECT id FROM chats WHERE lost_origin ORDER BY id`)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if err := q.clearChat(ctx, id); err != nil {
			return err
		}
	}
	return nil
}

// ClearChat is ClearAll for one chat, marked or not. It finds a copy that was stored after its original had been deleted.
// drawnOn is what the chat's newest answer drew on, if the caller has just stored that. A chat that has lost nothing is not locked.
func (db *DB) ClearChat(ctx context.Context, id string, drawnOn ...chat.Origin) error {
	chat, err := db.Chats.storedChat(ctx, id, "")
	if err != nil {
		return err
	}
	deleted, err := db.Chats.DeletedOrigins(ctx, id, slices.Concat(chat.origins(), drawnOn))
	if err != nil || len(deleted) == 0 && !chat.marked {
		return err
	}
	return db.Tx(ctx, func(q *Queries) error { return q.Chats.clearChat(ctx, id) })
}

// storedChat is a chat with its messages, whoever owns it.
type storedChat struct {
	chat.Chat
	messages []chat.Message
	marked   bool
}

// storedChat takes a locking clause, or none.
func (q chatStore) storedChat(ctx context.Context, id, lock string) (c storedChat, err error) {
	if c.marked, err = one(ctx, q, "chat", pgx.RowTo[bool], `SELECT lost_origin FROM chats WHERE id = $1`+lock, id); err != nil {
		return c, err
	}
	if c.Chat, err = one(ctx, q, "chat", q.scanChat, selectChats+` WHERE c.id = $1`, id); err != nil {
		return c, err
	}
	c.messages, err = collect(ctx, q, q.scanChatMessage, selectChatMessages+` WHERE chat_id = $1 ORDER BY place`+lock, id)
	return c, err
}

func (c storedChat) origins() []chat.Origin {
	origins := []chat.Origin{c.About.Origin()}
	for _, attachment := range c.Draft.Attachments {
		origins = append(origins, attachment.Origin(c.About))
	}
	for _, m := range c.messages {
		origins = append(origins, m.Origins()...)
	}
	return origins
}

// clearChat locks the messages too. An answer that is being written therefore stores its evidence before this reads it,
// or after the deletion can be seen.
func (q chatStore) clearChat(ctx context.Context, id string) error {
	c, err := q.storedChat(ctx, id, ` FOR NO KEY UPDATE`)
	if fault.Is(err, fault.KindNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	deleted, err := q.DeletedOrigins(ctx, id, c.origins())
	if err != nil {
		return err
	}
	loss := &chat.Loss{Deleted: deleted, Marked: c.marked}
	loss.ClearHead(&c.Chat, c.messages)
	if err := q.Save(ctx, c.Chat, false); err != nil {
		return err
	}
	var question chat.Message
	for _, m := range c.messages {
		switch {
		case m.Role != chat.RoleCopilot:
			question = m
			err = q.clearQuestion(ctx, m, loss)
		case m.HasEvidence:
			err = q.clearAnswer(ctx, m, question, loss)
		case loss.ClearAccount(&m, question):
			err = q.replaceMessage(ctx, m, nil, nil)
		}
		if err != nil {
			return err
		}
	}
	return q.exec(ctx, `UPDATE chats SET lost_origin = false WHERE id = $1`, id)
}

func (q chatStore) clearQuestion(ctx context.Context, m chat.Message, loss *chat.Loss) error {
	if !loss.HasAny(m.Origins()...) {
		return nil
	}
	attachments, err := q.Attachments(ctx, m.ID)
	if err != nil {
		return err
	}
	loss.ClearQuestion(&m, attachments)
	return q.replaceMessage(ctx, m, attachments, nil)
}

func (q chatStore) clearAnswer(ctx context.Context, m, question chat.Message, loss *chat.Loss) error {
	evidence, err := q.Evidence(ctx, m.ChatID, m.ID)
	if err != nil {
		return err
	}
	deleted, err := q.DeletedOrigins(ctx, m.ChatID, evidence.Origins)
	if err != nil || !loss.ClearAnswer(&m, question, &evidence, deleted) {
		return err
	}
	return q.replaceMessage(ctx, m, nil, &evidence)
}
