package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"rote/internal/format/tracker"
)

// Conversation is one sender's tracker with an assistant, without its events.
type Conversation struct {
	ID          string `json:"id"`
	AssistantID string `json:"assistant_id"`
	Assistant   string `json:"assistant"`
	SenderID    string `json:"sender_id"`
	// Opening is the first thing that the user wrote.
	Opening string `json:"opening"`
	Events  int    `json:"events"`
	// Messages counts the user's and the assistant's.
	Messages int `json:"messages"`
	// Fallbacks counts the turns in which the assistant did not know what to do.
	Fallbacks int      `json:"fallbacks"`
	Intents   []string `json:"intents"`
	Actions   []string `json:"actions"`
	Flows     []string `json:"flows"`
	// ActiveAt is the time of the latest event, or of the import if the events have none.
	ActiveAt time.Time `json:"active_at"`

	SenderKey     []byte `json:"-"`
	SnapshotJSON  string `json:"-"`
	SnapshotAfter int    `json:"-"`
	// SealedSecrets has the passwords that the conversation has revealed. ConversationSecrets opens it.
	SealedSecrets []byte `json:"-"`
}

// Log returns the conversation's tracker with some events.
func (c Conversation) Log(entries []tracker.Entry) tracker.Log {
	log := tracker.Log{ID: c.ID, SenderID: c.SenderID, AssistantID: c.AssistantID, Entries: entries}
	if c.SnapshotJSON != "" {
		log.Snapshot = &tracker.Snapshot{After: c.SnapshotAfter, JSON: c.SnapshotJSON}
	}
	return log
}

const (
	conversationColumns = `c.id, assistant_id, (SELECT name FROM assistants WHERE id = assistant_id), sender_id, opening, events, messages, fallbacks,
		intents, actions, flows, active_at, sender_key, snapshot, snapshot_after, secrets`
	selectConversations = `SELECT ` + conversationColumns + ` FROM conversations c`
)

// SenderKey finds a sender's conversations without the sender id itself.
func (q *Queries) SenderKey(senderID string) []byte { return q.Hash("sender", senderID) }

// Conversation returns one conversation.
func (q *Queries) Conversation(ctx context.Context, id string) (Conversation, error) {
	return one(ctx, q, "tracker", pgx.RowToStructByPos[Conversation], selectConversations+` WHERE id = $1`, id)
}

// ConversationOfSender returns a sender's conversation with an assistant.
func (q *Queries) ConversationOfSender(ctx context.Context, assistantID string, senderKey []byte) (Conversation, error) {
	return one(ctx, q, "tracker", pgx.RowToStructByPos[Conversation], selectConversations+` WHERE assistant_id = $1 AND sender_key = $2`, assistantID, senderKey)
}

// ConversationShownAs finds a conversation by its masked sender id.
func (q *Queries) ConversationShownAs(ctx context.Context, assistantID, shown string) (Conversation, error) {
	return one(ctx, q, "tracker", pgx.RowToStructByPos[Conversation], selectConversations+` WHERE assistant_id = $1 AND sender_id = $2 ORDER BY id LIMIT 1`, assistantID, shown)
}

// ConversationIDs lists all of an assistant's conversations.
func (q *Queries) ConversationIDs(ctx context.Context, assistantID string) ([]string, error) {
	return collect(ctx, q, pgx.RowTo[string], `SELECT id FROM conversations WHERE assistant_id = $1`, assistantID)
}

// SaveConversation adds a conversation, or updates the one with its id.
func (q *Queries) SaveConversation(ctx context.Context, c Conversation) error {
	return q.exec(ctx, `INSERT INTO conversations (id, assistant_id, sender_key, sender_id, opening, events, messages, fallbacks, intents, actions, flows,
			snapshot, snapshot_after, active_at, secrets)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, coalesce($9::text[], '{}'), coalesce($10::text[], '{}'), coalesce($11::text[], '{}'), $12, $13, $14, $15)
		ON CONFLICT (id) DO UPDATE SET sender_id = $4, opening = $5, events = $6, messages = $7, fallbacks = $8, intents = excluded.intents,
			actions = excluded.actions, flows = excluded.flows, snapshot = $12, snapshot_after = $13, active_at = $14, secrets = $15, updated_at = now()`,
		c.ID, c.AssistantID, c.SenderKey, c.SenderID, c.Opening, c.Events, c.Messages, c.Fallbacks, c.Intents, c.Actions, c.Flows,
		c.SnapshotJSON, c.SnapshotAfter, c.ActiveAt, c.SealedSecrets)
}

// ConversationSecrets returns the passwords that a conversation has revealed, for masking them where it repeats them.
func (q *Queries) ConversationSecrets(c Conversation) (secrets []string, err error) {
	if c.SealedSecrets == nil {
		return nil, nil
	}
	err = q.openJSON(c.secretsPlace(), c.SealedSecrets, &secrets)
	return secrets, err
}

// SealConversationSecrets puts those passwords into a conversation, for SaveConversation to store.
func (q *Queries) SealConversationSecrets(c *Conversation, secrets []string) (err error) {
	c.SealedSecrets, err = q.sealJSON(c.secretsPlace(), secrets)
	return err
}

func (c Conversation) secretsPlace() string { return "conversation secrets " + c.ID }

// DeleteConversation erases a conversation with its events, and chats' copies of them. Call it in a transaction.
func (q *Queries) DeleteConversation(ctx context.Context, id string) error {
	_, err := one(ctx, q, "tracker", pgx.RowTo[string], `DELETE FROM conversations WHERE id = $1 RETURNING id`, id)
	if err != nil {
		return err
	}
	return q.ClearChats(ctx)
}
