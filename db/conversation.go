package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/assistant"
)

const (
	conversationColumns = `c.id, assistant_id, (SELECT name FROM assistants WHERE id = assistant_id), sender_id, opening, events, messages, fallbacks,
		intents, actions, flows, active_at, sender_key, snapshot, snapshot_after, secrets`
	selectConversations = `SELECT ` + conversationColumns + ` FROM conversations c`
)

// SenderKey finds a sender's conversations without the sender id itself.
func (q conversationStore) SenderKey(senderID string) []byte { return q.Hash("sender", senderID) }

// Get returns one conversation.
func (q conversationStore) Get(ctx context.Context, id string) (assistant.Conversation, error) {
	return one(ctx, q, "tracker", pgx.RowToStructByPos[assistant.Conversation], selectConversations+` WHERE id = $1`, id)
}

// OfSender returns a sender's conversation with an assistant.
func (q conversationStore) OfSender(ctx context.Context, assistantID string, senderKey []byte) (assistant.Conversation, error) {
	return one(ctx, q, "tracker", pgx.RowToStructByPos[assistant.Conversation], selectConversations+` WHERE assistant_id = $1 AND sender_key = $2`, assistantID, senderKey)
}

// ShownAs finds a conversation by its masked sender id.
func (q conversationStore) ShownAs(ctx context.Context, assistantID, shown string) (assistant.Conversation, error) {
	return one(ctx, q, "tracker", pgx.RowToStructByPos[assistant.Conversation], selectConversations+` WHERE assistant_id = $1 AND sender_id = $2 ORDER BY id LIMIT 1`, assistantID, shown)
}

// IDs lists all of an assistant's conversations.
func (q conversationStore) IDs(ctx context.Context, assistantID string) ([]string, error) {
	return collect(ctx, q, pgx.RowTo[string], `SELECT id FROM conversations WHERE assistant_id = $1`, assistantID)
}

// Save adds a conversation, or updates the one with its id.
func (q conversationStore) Save(ctx context.Context, c assistant.Conversation) error {
	return q.exec(ctx, `INSERT INTO conversations (id, assistant_id, sender_key, sender_id, opening, events, messages, fallbacks, intents, actions, flows,
			snapshot, snapshot_after, active_at, secrets)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, coalesce($9::text[], '{}'), coalesce($10::text[], '{}'), coalesce($11::text[], '{}'), $12, $13, $14, $15)
		ON CONFLICT (id) DO UPDATE SET sender_id = $4, opening = $5, events = $6, messages = $7, fallbacks = $8, intents = excluded.intents,
			actions = excluded.actions, flows = excluded.flows, snapshot = $12, snapshot_after = $13, active_at = $14, secrets = $15, updated_at = now()`,
		c.ID, c.AssistantID, c.SenderKey, c.SenderID, c.Opening, c.Events, c.Messages, c.Fallbacks, c.Intents, c.Actions, c.Flows,
		c.SnapshotJSON, c.SnapshotAfter, c.ActiveAt, c.SealedSecrets)
}

// Secrets returns the passwords that a conversation has revealed, for masking them where it repeats them.
func (q conversationStore) Secrets(c assistant.Conversation) (secrets []string, err error) {
	if c.SealedSecrets == nil {
		return nil, nil
	}
	err = q.openJSON(conversationSecretsPlace(c.ID), c.SealedSecrets, &secrets)
	return secrets, err
}

// SealSecrets puts those passwords into a conversation, for SaveConversation to store.
func (q conversationStore) SealSecrets(c *assistant.Conversation, secrets []string) (err error) {
	c.SealedSecrets, err = q.sealJSON(conversationSecretsPlace(c.ID), secrets)
	return err
}

func conversationSecretsPlace(id string) string { return "conversation secrets " + id }

// Delete erases a conversation with its events, and chats' copies of them. Call it in a transaction.
func (q conversationStore) Delete(ctx context.Context, id string) error {
	_, err := one(ctx, q, "tracker", pgx.RowTo[string], `DELETE FROM conversations WHERE id = $1 RETURNING id`, id)
	if err != nil {
		return err
	}
	return q.all.Chats.ClearAll(ctx)
}
