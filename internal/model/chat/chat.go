// Package chat holds a chat with the copilot: its messages, evidence and proposals.
package chat

import (
	"time"
)

// Chat is one owner's exchange with the copilot.
type Chat struct {
	ID string `json:"id"`
	Head
	// AssistantID and Assistant are empty for a chat about Rote's own runs.
	AssistantID string    `json:"-"`
	Assistant   string    `json:"assistant,omitempty"`
	CreatedAt   time.Time `json:"created_at"`
	UpdatedAt   time.Time `json:"updated_at"`
	// NamedAfter is what Title quotes. It is nil in a chat that the first release named.
	NamedAfter *Origin `json:"-"`
	// Draft is what waits in the message box.
	Draft Draft `json:"-"`
	// Recency orders chats by their last use.
	Recency string `json:"-"`
}

// Head is what a list shows of a chat.
type Head struct {
	// Title is empty until the first message, or a person, gives one.
	Title string `json:"title"`
	// About is the run or the conversation that the next message is taken to be about.
	About Subject `json:"about,omitzero"`
}

// Subject is a run or a conversation.
type Subject struct {
	RunID     string `json:"run_id,omitempty"`
	TrackerID string `json:"tracker_id,omitempty"`
	Label     string `json:"label"`
	// Deleted is set, and there is no id, once the run or the conversation has been deleted.
	Deleted bool `json:"deleted,omitempty"`
}

// Draft is a message that has not been sent.
type Draft struct {
	Text        string       `json:"text,omitempty"`
	Attachments []Attachment `json:"attachments,omitempty"`
}

// Owner is a person or a token.
type Owner struct{ Identity, PersonID, TokenID string }

// Origin returns the run or the conversation.
func (s Subject) Origin() Origin {
	switch {
	case s.RunID != "":
		return Origin{OriginRun, s.RunID}
	case s.TrackerID != "":
		return Origin{OriginConversation, s.TrackerID}
	}
	return Origin{}
}
