package chat

import (
	"regexp"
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

// Origin is something that Rote stores and that a chat holds a copy of. The zero value is none.
type Origin struct {
	Kind OriginKind `json:"kind"`
	// ID is a path for a file, which is one of the chat's assistant's.
	ID string `json:"id"`
}

var originPage = regexp.MustCompile(`/(run|conversation|log)s/([^/?#]+)`)
