package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/format/tracker"
	"rote/internal/model/chat"
	"rote/internal/platform/fault"
)

// HideSecrets masks a conversation's secrets in the chats that drew on it, which may have copied one before it was
// known to be a secret. Call it in a transaction.
func (q chatStore) HideSecrets(ctx context.Context, conversationID string, hider *tracker.Hider) error {
	ids, err := collect(ctx, q, pgx.RowTo[string], `SELECT chat_id FROM chat_ties WHERE tracker_id = $1 ORDER BY chat_id`, conversationID)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if err := fault.IgnoreNotFound(q.hideInChat(ctx, id, hider)); err != nil {
			return err
		}
	}
	return nil
}

func (q chatStore) hideInChat(ctx context.Context, id string, hider *tracker.Hider) error {
	c, err := q.storedChat(ctx, id, ` FOR NO KEY UPDATE`)
	if err != nil {
		return err
	}
	for _, m := range c.messages {
		attachments, err := q.Attachments(ctx, m.ID)
		if err != nil {
			return err
		}
		var evidence *chat.Evidence
		if m.HasEvidence {
			stored, err := q.Evidence(ctx, id, m.ID)
			if err != nil {
				return err
			}
			evidence = &stored
			hider.InEvidence(evidence)
		}
		hider.InMessage(&m)
		hider.InAttachments(attachments)
		if err := q.replaceMessage(ctx, m, attachments, evidence); err != nil {
			return err
		}
	}
	hider.InChat(&c.Chat)
	return q.Save(ctx, c.Chat, false)
}
