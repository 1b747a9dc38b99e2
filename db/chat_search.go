package db

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// ChatFilter chooses among an owner's chats.
type ChatFilter struct {
	// Search has words that the title and the messages must hold between them.
	Search string
	After  string
	Limit  int
}

// Chats lists an owner's chats, the last used first. Their words are sealed, so a search reads them until its page is full.
func (q *Queries) Chats(ctx context.Context, owner ChatOwner, filter ChatFilter) (Page[Chat], error) {
	size, words := pageSize(filter.Limit), strings.Fields(foldChatText(filter.Search))
	batchSize := size + 1
	if len(words) > 0 {
		batchSize = max(batchSize, 100)
	}
	var found []Chat
	for after := filter.After; len(found) <= size; {
		batch, err := collect(ctx, q, q.scanChat, selectChats+ownChat+` AND ($3 = '' OR c.recency < $3) ORDER BY c.recency DESC LIMIT $4`,
			owner.Identity, Hidden(ctx), after, batchSize)
		if err != nil {
			return Page[Chat]{}, err
		}
		matching, err := q.chatsWithWords(ctx, batch, words)
		if err != nil {
			return Page[Chat]{}, err
		}
		if found = append(found, matching...); len(batch) < batchSize {
			break
		}
		after = batch[len(batch)-1].recency
	}
	return paged(found, size, func(c Chat) string { return c.recency }), nil
}

func foldChatText(text string) string { return cases.Fold().String(norm.NFKC.String(text)) }

func (q *Queries) chatsWithWords(ctx context.Context, chats []Chat, words []string) ([]Chat, error) {
	if len(words) == 0 {
		return chats, nil
	}
	var ids []string
	missing := map[string][]string{}
	read := func(id, text string) {
		text = foldChatText(text)
		missing[id] = slices.DeleteFunc(missing[id], func(word string) bool { return strings.Contains(text, word) })
	}
	for _, c := range chats {
		ids, missing[c.ID] = append(ids, c.ID), slices.Clone(words)
		read(c.ID, c.Title+" "+c.About.Label+" "+c.Assistant)
	}
	_, err := collect(ctx, q, func(row pgx.CollectableRow) (struct{}, error) {
		m, err := q.scanChatMessage(row)
		read(m.ChatID, m.Text)
		return struct{}{}, err
	}, selectChatMessages+` WHERE chat_id = ANY($1)`, ids)
	return slices.DeleteFunc(slices.Clone(chats), func(c Chat) bool { return len(missing[c.ID]) > 0 }), err
}

// ChatsHolding lists the ids of the chats, whoever owns them, in which any text satisfies holds: a title, a draft, a message,
// an attachment, a proposal, or what the model saw. It unseals every chat.
func (q *Queries) ChatsHolding(ctx context.Context, holds func(text string) bool) ([]string, error) {
	rows, err := q.conn.Query(ctx, `SELECT id, 'chat ' || id, head FROM chats
		UNION ALL SELECT chat_id, kind || id, sealed FROM chat_messages,
			LATERAL (VALUES ('chat message ', body), ('chat attachments ', attachments), ('chat evidence ', evidence)) part (kind, sealed)
			WHERE sealed IS NOT NULL
		UNION ALL SELECT m.chat_id, 'chat proposal ' || p.id, p.body FROM chat_proposals p JOIN chat_messages m ON m.id = p.message_id`)
	if err != nil {
		return nil, err
	}
	var ids []string
	var id, place string
	var sealed []byte
	seen := map[string]bool{}
	_, err = pgx.ForEachRow(rows, []any{&id, &place, &sealed}, func() error {
		if seen[id] {
			return nil
		}
		plain, err := q.sealer.Open(place, sealed)
		if err != nil {
			return fmt.Errorf("%s: %w", place, err)
		}
		if seen[id] = chatJSONHolds(plain, holds); seen[id] {
			ids = append(ids, id)
		}
		return nil
	})
	return ids, err
}

// A prompt has JSON inside its text, where a value is escaped once more.
var promptEscapes = strings.NewReplacer(`\"`, `"`, `\\`, `\`, `\n`, "\n", `\t`, "\t", `\r`, "\r", `\u003c`, "<", `\u003e`, ">", `\u0026`, "&")

// chatJSONHolds reads only texts. Names, counts and the system prompt are Rote's own, and would match in every chat.
func chatJSONHolds(document []byte, holds func(string) bool) bool {
	decoder := json.NewDecoder(bytes.NewReader(document))
	for name := ""; ; {
		token, err := decoder.Token()
		if err != nil {
			return false
		}
		text, ok := token.(string)
		switch {
		case !ok:
		case bytes.HasPrefix(document[decoder.InputOffset():], []byte(":")):
			name = text
		case name == "system_message":
		case holds(text), strings.Contains(text, `\`) && holds(promptEscapes.Replace(text)):
			return true
		}
	}
}
