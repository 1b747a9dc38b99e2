package assistants

import (
	"context"
	"math"

	"rote/db"
	"rote/internal/format/tracker"
	"rote/internal/model/assistant"
	"rote/internal/model/paging"
	"rote/internal/platform/fault"
)

// Conversations lists conversations, the latest first.
func (a *Assistants) Conversations(ctx context.Context, filter db.ConversationFilter) (paging.Page[assistant.FoundConversation], error) {
	return a.options.DB.Conversations.List(ctx, filter)
}

// Choices lists the intents, actions and flows to filter by, for one assistant or for all.
func (a *Assistants) Choices(ctx context.Context, assistantID string) (assistant.ConversationChoices, error) {
	return a.options.DB.Conversations.Choices(ctx, assistantID)
}

// Conversation returns one conversation without its events.
func (a *Assistants) Conversation(ctx context.Context, id string) (assistant.Conversation, error) {
	return a.options.DB.Conversations.Get(ctx, id)
}

// DeleteConversation erases a conversation.
func (a *Assistants) DeleteConversation(ctx context.Context, id string) error {
	conversation, err := a.Conversation(ctx, id)
	if err != nil {
		return err
	}
	return a.holding(ctx, conversation.AssistantID, func(q *db.Queries, _ assistant.Assistant) error { return q.Conversations.Delete(ctx, id) })
}

// Tracker returns the whole tracker of a conversation, or of a run.
func (a *Assistants) Tracker(ctx context.Context, id string) (tracker.Log, error) {
	conversation, err := a.Conversation(ctx, id)
	if fault.Is(err, fault.KindNotFound) {
		return a.runTracker(ctx, id)
	}
	if err != nil {
		return tracker.Log{}, err
	}
	entries, err := a.options.DB.Conversations.Entries(ctx, id, 1, math.MaxInt32)
	return tracker.LogOf(conversation, entries), err
}

func (a *Assistants) runTracker(ctx context.Context, id string) (tracker.Log, error) {
	run, err := a.options.DB.Runs.Get(ctx, id)
	if fault.Is(err, fault.KindNotFound) {
		err = fault.NotFound("There is no such tracker.")
	}
	if err != nil {
		return tracker.Log{}, err
	}
	events, err := a.options.DB.Runs.Events(ctx, id, 0)
	if err != nil {
		return tracker.Log{}, err
	}
	return tracker.FromRun(id, run.Task, run.Outputs, events)
}
