package db

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"rote/internal/model/chat"
	"rote/internal/platform/fault"
)

type sealedChatHead struct {
	chat.Head
	Draft      chat.Draft   `json:"draft,omitzero"`
	NamedAfter *chat.Origin `json:"named_after,omitempty"`
}

const (
	selectChats = `SELECT c.id, c.head, coalesce(a.id, ''), coalesce(a.name, ''), c.created_at, c.updated_at, c.recency
		FROM chats c LEFT JOIN assistants a ON a.id = c.assistant_id`
	// ownChat takes the owner as $1 and the hidden hosts as $2.
	ownChat = ` WHERE c.owner = $1 AND NOT EXISTS (SELECT FROM chat_ties WHERE chat_id = c.id AND host = ANY($2))`
)

func (q chatStore) scanChat(row pgx.CollectableRow) (c chat.Chat, err error) {
	var sealed []byte
	var head sealedChatHead
	if err = row.Scan(&c.ID, &sealed, &c.AssistantID, &c.Assistant, &c.CreatedAt, &c.UpdatedAt, &c.Recency); err == nil {
		err = q.openJSON("chat "+c.ID, sealed, &head)
	}
	c.Head, c.Draft, c.NamedAfter = head.Head, head.Draft, head.NamedAfter
	return c, err
}

// Add stores a new chat.
func (q chatStore) Add(ctx context.Context, owner chat.Owner, c chat.Chat) error {
	head := q.sealed("chat "+c.ID, sealedChatHead{c.Head, c.Draft, c.NamedAfter})
	return q.exec(ctx, `INSERT INTO chats (id, owner, person_id, token_id, assistant_id, head, recency)
		VALUES ($1, $2, nullif($3, ''), nullif($4, ''), nullif($5, ''), $6, $1)`, c.ID, owner.Identity, owner.PersonID, owner.TokenID, c.AssistantID, head)
}

// Get returns one of an owner's chats. One that has drawn on a hidden host is not found.
func (q chatStore) Get(ctx context.Context, owner chat.Owner, id string) (chat.Chat, error) {
	return one(ctx, q, "chat", q.scanChat, selectChats+ownChat+` AND c.id = $3`, owner.Identity, hiddenHosts(ctx), id)
}

// Lock is Chat, and makes the rest of this transaction the only one that changes it.
func (q chatStore) Lock(ctx context.Context, owner chat.Owner, id string) (chat.Chat, error) {
	return one(ctx, q, "chat", q.scanChat, selectChats+ownChat+` AND c.id = $3 FOR NO KEY UPDATE OF c`, owner.Identity, hiddenHosts(ctx), id)
}

// Save stores a chat's head, draft and assistant. bump also moves it to the top of its list.
func (q chatStore) Save(ctx context.Context, c chat.Chat, bump bool) error {
	head := q.sealed("chat "+c.ID, sealedChatHead{c.Head, c.Draft, c.NamedAfter})
	return q.exec(ctx, `UPDATE chats SET head = $2, assistant_id = nullif($3, ''), recency = CASE WHEN $4 THEN $5 ELSE recency END,
		updated_at = CASE WHEN $4 THEN now() ELSE updated_at END WHERE id = $1`, c.ID, head, c.AssistantID, bump, NewID())
}

// Delete erases chats with all that they hold, whoever owns them. An answer that is being written in one stops.
func (q chatStore) Delete(ctx context.Context, ids ...string) error {
	return q.exec(ctx, `DELETE FROM chats WHERE id = ANY($1)`, ids)
}

// MasksContacts reports whether contacts are masked by any of some assistants, by a chat's, or by that of a conversation
// which the chat drew on.
func (q chatStore) MasksContacts(ctx context.Context, chatID string, assistantIDs []string) (bool, error) {
	return one(ctx, q, "assistant", pgx.RowTo[bool], `SELECT EXISTS (SELECT FROM assistants WHERE mask_contacts AND id IN (
		SELECT unnest($2::text[]) UNION ALL SELECT assistant_id FROM chats WHERE id = $1
		UNION ALL SELECT assistant_id FROM chat_ties JOIN conversations ON id = tracker_id WHERE chat_id = $1))`, chatID, assistantIDs)
}

// ChatTie names a run, a conversation or a host that a chat copies from. A run stands for its hosts too.
type ChatTie struct{ RunID, TrackerID, Host string }

// Tie has a chat cleared when the original is deleted, erased when it is erased, and hidden with its host.
// Call it before the copy is stored.
func (q chatStore) Tie(ctx context.Context, chatID string, tie ChatTie) error {
	const foreignKeyViolation = "23503"
	if tie == (ChatTie{}) {
		return nil
	}
	err := q.exec(ctx, `INSERT INTO chat_ties (chat_id, run_id, tracker_id, host)
		SELECT $1::text, nullif($2, ''), nullif($3, ''), nullif($4, '')
		UNION SELECT $1, NULL, NULL, h FROM runs, unnest(ARRAY[host, other_host]) h WHERE id = $2 AND h IS NOT NULL
		ON CONFLICT DO NOTHING`, chatID, tie.RunID, tie.TrackerID, tie.Host)
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Code == foreignKeyViolation {
		return fault.NotFound("What this chat is about has just been erased.")
	}
	return err
}
