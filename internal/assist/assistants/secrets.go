package assistants

import (
	"context"
	"slices"

	"rote/internal/format/tracker"
	"rote/internal/model/assistant"
)

// learnSecrets returns all that a conversation has revealed, with this log. What is new is kept, sealed, for the events
// that are still to come, and is masked in those that are stored and in the chats that drew on them.
func (m merger) learnSecrets(ctx context.Context, c assistant.Conversation, earlier []tracker.Entry, log tracker.Log) (assistant.Conversation, []string, error) {
	known, err := m.q.Conversations.Secrets(c)
	if err != nil {
		return c, nil, err
	}
	secrets := m.scrubber.Revealed(known, earlier, log.Entries, log.Snapshot)
	if slices.Equal(secrets, known) {
		return c, secrets, nil
	}
	if err := m.q.Conversations.SealSecrets(&c, secrets); err != nil {
		return c, nil, err
	}
	if c.Events == 0 && c.SnapshotJSON == "" {
		return c, secrets, nil
	}
	hider := tracker.NewHider(secrets)
	if err := m.q.Chats.HideSecrets(ctx, c.ID, hider); err != nil {
		return c, nil, err
	}
	c, err = m.hideInStored(ctx, c, hider)
	return c, secrets, err
}

// hideInStored stores a conversation's events anew if any has a secret, which also renews their search words and the opening.
func (m merger) hideInStored(ctx context.Context, c assistant.Conversation, hider *tracker.Hider) (assistant.Conversation, error) {
	c.SnapshotJSON = hider.JSON(c.SnapshotJSON)
	stored, err := m.entriesOf(ctx, c, 1, c.Events)
	if err != nil || !slices.ContainsFunc(stored, func(e tracker.Entry) bool { return hider.Entry(e).JSON != e.JSON }) {
		return c, err
	}
	events, err := m.q.Conversations.TakeEvents(ctx, c.ID)
	if err != nil {
		return c, err
	}
	for i, event := range events {
		events[i] = hider.Entry(event)
	}
	return appendEvents(ctx, m.q, emptied(c), nil, events)
}
