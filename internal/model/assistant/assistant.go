// Package assistant holds the records of an assistant: its files, logs, conversations and documents.
package assistant

import (
	"time"
)

// ServerAuth is how a Rasa server knows its callers.
type ServerAuth string

// The ways to sign in to a server.
const (
	AuthNone ServerAuth = "none"
	// AuthToken is the value of the server's --auth-token.
	AuthToken ServerAuth = "token"
	// AuthJWT is a token that has already been signed.
	AuthJWT ServerAuth = "jwt"
	// AuthJWTSecret is the value of the server's --jwt-secret, with which Rote signs its own short-lived tokens.
	AuthJWTSecret ServerAuth = "jwt_secret"
)

// Assistant is a builder's project.
type Assistant struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Rasa is set if it has a Rasa project's files, a Rasa server or any conversation.
	Rasa bool `json:"rasa"`
	// MaskContacts has e-mail addresses and phone numbers masked in its conversations and logs.
	MaskContacts bool `json:"mask_contacts"`
	// Uploads counts the uploads of its project that changed something.
	Uploads    int        `json:"uploads"`
	UploadedAt *time.Time `json:"uploaded_at"`
	ServerURL  string     `json:"server_url"`
	ServerAuth ServerAuth `json:"server_auth"`
	CreatedAt  time.Time  `json:"created_at"`
}

// Summary is an assistant with counts of what it holds.
type Summary struct {
	Assistant
	Files         int `json:"files"`
	Logs          int `json:"logs"`
	Conversations int `json:"conversations"`
	// Chats counts everyone's chats about it, and ChatOwners the people and tokens whose they are.
	Chats      int `json:"-"`
	ChatOwners int `json:"-"`
}
