package tracker

import (
	"rote/internal/model/assistant"
	"rote/internal/model/chat"
)

// LogOf returns a stored conversation's tracker with some of its events.
func LogOf(c assistant.Conversation, entries []Entry) Log {
	log := Log{ID: c.ID, SenderID: c.SenderID, AssistantID: c.AssistantID, Entries: entries}
	if c.SnapshotJSON != "" {
		log.Snapshot = &Snapshot{After: c.SnapshotAfter, JSON: c.SnapshotJSON}
	}
	return log
}

// EntryOf returns the event that an attachment holds.
func EntryOf(a chat.Attachment) (entry Entry) {
	_ = entry.UnmarshalJSON([]byte(a.Content)) // it takes any text
	return entry
}
