package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/chat"
)

// DeletedOrigins returns those of a chat's origins that have been deleted.
func (q chatStore) DeletedOrigins(ctx context.Context, chatID string, origins []chat.Origin) ([]chat.Origin, error) {
	var kinds, ids []string
	for _, origin := range origins {
		if origin != (chat.Origin{}) {
			kinds, ids = append(kinds, string(origin.Kind)), append(ids, origin.ID)
		}
	}
	if len(ids) == 0 {
		return nil, nil
	}
	return collect(ctx, q, pgx.RowToStructByPos[chat.Origin], `SELECT DISTINCT kind, name FROM unnest($2::text[], $3::text[]) origin (kind, name)
		WHERE NOT CASE kind
			WHEN 'run' THEN EXISTS (SELECT FROM runs WHERE id = origin.name)
			WHEN 'conversation' THEN EXISTS (SELECT FROM conversations WHERE id = origin.name)
			WHEN 'log' THEN EXISTS (SELECT FROM assistant_logs WHERE id = origin.name)
			ELSE EXISTS (SELECT FROM assistant_files JOIN chats USING (assistant_id) WHERE chats.id = $1 AND path = origin.name)
		END`, chatID, kinds, ids)
}
