package db

import (
	"context"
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
