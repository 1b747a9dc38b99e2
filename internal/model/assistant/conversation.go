package assistant

import (
	"time"
)

// Conversation is one sender's tracker with an assistant, without its events.
type Conversation struct {
	ID          string `json:"id"`
	AssistantID string `json:"assistant_id"`
	Assistant   string `json:"assistant"`
	SenderID    string `json:"sender_id"`
	// Opening is the first thing that the user wrote.
	Opening string `json:"opening"`
	Events  int    `json:"events"`
	// Messages counts the user's and the assistant's.
	Messages int `json:"messages"`
	// Fallbacks counts the turns in which the assistant did not know what to do.
	Fallbacks int      `json:"fallbacks"`
	Intents   []string `json:"intents"`
	Actions   []string `json:"actions"`
	Flows     []string `json:"flows"`
	// ActiveAt is the time of the latest event, or of the import if the events have none.
	ActiveAt time.Time `json:"active_at"`

	SenderKey     []byte `json:"-"`
	SnapshotJSON  string `json:"-"`
	SnapshotAfter int    `json:"-"`
	// SealedSecrets has the passwords that the conversation has revealed. ConversationSecrets opens it.
	SealedSecrets []byte `json:"-"`
}

// FoundConversation is a conversation in a list.
type FoundConversation struct {
	Conversation
	// MatchSeq is the first event that the filter points to, or 0. MatchText is its text or name.
	MatchSeq  int    `json:"match_seq,omitempty"`
	MatchText string `json:"match_text,omitempty"`
}

// ConversationChoices is what conversations can be filtered by.
type ConversationChoices struct{ Intents, Actions, Flows []string }
