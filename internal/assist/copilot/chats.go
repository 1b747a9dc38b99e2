package copilot

import (
	"context"
	"strings"
	"unicode/utf8"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/assist/assistants"
	"rote/internal/model/chat"
	"rote/internal/model/paging"
	"rote/internal/platform/fault"
)

const (
	maxTitleLength = 200
	// autoTitleLength is how much of a first message names its chat.
	autoTitleLength = 80
)

// Thread is a chat with its messages, oldest first. Each question has one answer.
type Thread struct {
	chat.Chat
	Messages []ThreadMessage `json:"messages"`
}

func ownerOf(ctx context.Context) chat.Owner {
	actor := auth.ActorOf(ctx)
	return chat.Owner{Identity: string(actor.Holder()), PersonID: actor.PersonID, TokenID: actor.TokenID}
}

// AssistantID finds an assistant by its name or its id. No name means the default one, or "" while there is none.
func (c *Copilot) AssistantID(ctx context.Context, name string) (string, error) {
	found, err := c.options.Assistants.Named(ctx, name)
	if !fault.Is(err, fault.KindNotFound) {
		return found.ID, err
	}
	if isDefault(name) {
		return "", nil
	}
	if found, byID := c.options.Assistants.Get(ctx, name); byID == nil {
		return found.ID, nil
	}
	return "", err
}

// Create makes an empty chat. Its assistant and its title may be empty.
func (c *Copilot) Create(ctx context.Context, assistantID, title string) (current chat.Chat, err error) {
	if title, err = tidyTitle(title); err != nil {
		return chat.Chat{}, err
	}
	current = chat.Chat{ID: db.NewID(), AssistantID: assistantID}
	current.Name(title, chat.Origin{})
	if err := c.store.Chats.Add(ctx, ownerOf(ctx), current); err != nil {
		return chat.Chat{}, err
	}
	return c.store.Chats.Get(ctx, ownerOf(ctx), current.ID)
}

// List returns a page of chats, the last used first.
func (c *Copilot) List(ctx context.Context, filter db.ChatFilter) (paging.Page[chat.Chat], error) {
	return c.store.Chats.List(ctx, ownerOf(ctx), filter)
}

// Get returns a chat with its messages as they stand.
func (c *Copilot) Get(ctx context.Context, id string) (t Thread, err error) {
	if t.Chat, err = c.chat(ctx, id); err != nil {
		return t, err
	}
	messages, err := c.messages(ctx, id)
	if err != nil {
		return t, err
	}
	proposals, err := c.proposals(ctx, id)
	for i, message := range messages {
		messages[i] = withProposals(message, proposals)
	}
	t.Messages = threadOf(messages)
	return t, err
}

// chat returns one of the caller's chats, once it holds no copy of anything that has been deleted.
func (c *Copilot) chat(ctx context.Context, id string) (chat.Chat, error) {
	if err := c.store.ClearChat(ctx, id); err != nil {
		return chat.Chat{}, err
	}
	return c.store.Chats.Get(ctx, ownerOf(ctx), id)
}

// messages brings an unended answer up to date, which also ends it if its process has died.
func (c *Copilot) messages(ctx context.Context, chatID string) ([]chat.Message, error) {
	messages, err := c.store.Chats.Messages(ctx, chatID)
	if last := len(messages) - 1; err == nil && last >= 0 && messages[last].Status == chat.Answering {
		messages[last], _, err = c.snapshot(ctx, chatID, messages[last].ID)
	}
	return messages, err
}

// Rename gives a chat another title.
func (c *Copilot) Rename(ctx context.Context, id, title string) (current chat.Chat, err error) {
	if title, err = tidyTitle(title); err != nil {
		return current, err
	}
	if title == "" {
		return current, fault.Invalid("title", "is missing")
	}
	err = c.store.Tx(ctx, func(q *db.Queries) error {
		if current, err = q.Chats.Lock(ctx, ownerOf(ctx), id); err != nil {
			return err
		}
		if title == current.Title { // one that Rote gave is still a copy
			return nil
		}
		current.Name(title, chat.Origin{})
		return q.Chats.Save(ctx, current, false)
	})
	return current, err
}

// Delete erases a chat with its attachments and evidence.
func (c *Copilot) Delete(ctx context.Context, id string) error {
	if err := c.checkOwner(ctx, id); err != nil {
		return err
	}
	return c.store.Chats.Delete(ctx, id)
}

// Rate records whether an answer helped: 1, -1, or 0 to take a rating back.
func (c *Copilot) Rate(ctx context.Context, chatID, answerID string, rating int) error {
	if rating < -1 || rating > 1 {
		return fault.Invalid("rating", "must be 1, -1 or 0")
	}
	if err := c.checkOwner(ctx, chatID); err != nil {
		return err
	}
	return c.store.Chats.RateAnswer(ctx, chatID, answerID, rating)
}

// Evidence returns what the model saw for an answer.
func (c *Copilot) Evidence(ctx context.Context, chatID, answerID string) (chat.Evidence, error) {
	if _, err := c.chat(ctx, chatID); err != nil {
		return chat.Evidence{}, err
	}
	return c.store.Chats.Evidence(ctx, chatID, answerID)
}

func (c *Copilot) checkOwner(ctx context.Context, chatID string) error {
	_, err := c.store.Chats.Get(ctx, ownerOf(ctx), chatID)
	return err
}

func tidyTitle(title string) (string, error) {
	if title = oneLine(title); utf8.RuneCountInString(title) > maxTitleLength {
		return "", fault.Invalid("title", "is longer than %d characters", maxTitleLength)
	}
	return mask(title), nil
}

func isDefault(assistant string) bool {
	assistant = strings.TrimSpace(assistant)
	return assistant == "" || strings.EqualFold(assistant, assistants.DefaultName)
}
