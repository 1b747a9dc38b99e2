package db

import (
	"context"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"rote/internal/model/chat"
	"rote/internal/model/paging"
)

// ChatFilter chooses among an owner's chats.
type ChatFilter struct {
	// Search has words that the title and the messages must hold between them.
	Search string
	After  string
	Limit  int
}

// List lists an owner's chats, the last used first. Their words are sealed, so a search reads them until its page is full.
func (q chatStore) List(ctx context.Context, owner chat.Owner, filter ChatFilter) (paging.Page[chat.Chat], error) {
	size, words := pageSize(filter.Limit), strings.Fields(foldChatText(filter.Search))
	batchSize := size + 1
	if len(words) > 0 {
		batchSize = max(batchSize, 100)
	}
	var found []chat.Chat
	for after := filter.After; len(found) <= size; {
		batch, err := collect(ctx, q, q.scanChat, selectChats+ownChat+` AND ($3 = '' OR c.recency < $3) ORDER BY c.recency DESC LIMIT $4`,
			owner.Identity, hiddenHosts(ctx), after, batchSize)
		if err != nil {
			return paging.Page[chat.Chat]{}, err
		}
		matching, err := q.chatsWithWords(ctx, batch, words)
		if err != nil {
			return paging.Page[chat.Chat]{}, err
		}
		if found = append(found, matching...); len(batch) < batchSize {
			break
		}
		after = batch[len(batch)-1].Recency
	}
	return paged(found, size, func(c chat.Chat) string { return c.Recency }), nil
}

func foldChatText(text string) string { return cases.Fold().String(norm.NFKC.String(text)) }

func (q chatStore) chatsWithWords(ctx context.Context, chats []chat.Chat, words []string) ([]chat.Chat, error) {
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
	return slices.DeleteFunc(slices.Clone(chats), func(c chat.Chat) bool { return len(missing[c.ID]) > 0 }), err
}
