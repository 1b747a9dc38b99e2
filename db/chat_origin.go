package db

import (
	"context"
	"regexp"

	"github.com/jackc/pgx/v5"
)

// OriginKind is a kind of thing that a chat copies from.
type OriginKind string

// The kinds of origin.
const (
	OriginRun          OriginKind = "run"
	OriginConversation OriginKind = "conversation"
	OriginLog          OriginKind = "log"
	OriginFile         OriginKind = "file"
)

// ChatOrigin is something that Rote stores and that a chat holds a copy of. The zero value is none.
type ChatOrigin struct {
	Kind OriginKind `json:"kind"`
	// ID is a path for a file, which is one of the chat's assistant's.
	ID string `json:"id"`
}

// Origin returns the run or the conversation.
func (s ChatSubject) Origin() ChatOrigin {
	switch {
	case s.RunID != "":
		return ChatOrigin{OriginRun, s.RunID}
	case s.TrackerID != "":
		return ChatOrigin{OriginConversation, s.TrackerID}
	}
	return ChatOrigin{}
}

var originPage = regexp.MustCompile(`/(run|conversation|log)s/([^/?#]+)`)

// Origin returns what an attachment was copied from, in a message with this subject. An event that came with no link is taken
// to be the subject's. What a person pasted or uploaded has no origin.
func (c ChatChip) Origin(about ChatSubject) ChatOrigin {
	if page := originPage.FindStringSubmatch(c.Link); page != nil {
		return ChatOrigin{OriginKind(page[1]), page[2]}
	}
	if c.Type == AttachedEvent && !c.Deleted {
		return about.Origin()
	}
	return ChatOrigin{}
}

// Origins lists the origins of a question's subject and attachments. Some may be none.
func (b ChatBody) Origins() []ChatOrigin {
	origins := []ChatOrigin{b.About.Origin()}
	for _, chip := range b.Chips {
		origins = append(origins, chip.Origin(b.About))
	}
	return origins
}

// DeletedOrigins returns those of a chat's origins that have been deleted.
func (q *Queries) DeletedOrigins(ctx context.Context, chatID string, origins []ChatOrigin) ([]ChatOrigin, error) {
	var kinds, ids []string
	for _, origin := range origins {
		if origin != (ChatOrigin{}) {
			kinds, ids = append(kinds, string(origin.Kind)), append(ids, origin.ID)
		}
	}
	if len(ids) == 0 {
		return nil, nil
	}
	return collect(ctx, q, pgx.RowToStructByPos[ChatOrigin], `SELECT DISTINCT kind, name FROM unnest($2::text[], $3::text[]) origin (kind, name)
		WHERE NOT CASE kind
			WHEN 'run' THEN EXISTS (SELECT FROM runs WHERE id = origin.name)
			WHEN 'conversation' THEN EXISTS (SELECT FROM conversations WHERE id = origin.name)
			WHEN 'log' THEN EXISTS (SELECT FROM assistant_logs WHERE id = origin.name)
			ELSE EXISTS (SELECT FROM assistant_files JOIN chats USING (assistant_id) WHERE chats.id = $1 AND path = origin.name)
		END`, chatID, kinds, ids)
}
