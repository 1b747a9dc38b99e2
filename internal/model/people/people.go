// Package people holds the people who may use Rote, with their sessions and tokens.
package people

import (
	"time"
)

// Status says whether a person can sign in, and if not, why.
type Status string

// The statuses of a person. Invited and Resetting both wait for a link to be used.
const (
	Active    Status = "active"
	Invited   Status = "invited"
	Resetting Status = "resetting"
	Disabled  Status = "disabled"
)

// Person is someone who can sign in, or once could, or has been invited to.
type Person struct {
	ID           string `json:"id"`
	Name         string `json:"name"`
	Role         string `json:"role"`
	PasswordHash string `json:"-"`
	Status       Status `json:"status"`
	// LastSeenAt is right to a minute. It is nil until the first sign-in.
	LastSeenAt *time.Time `json:"last_seen_at"`
	// LinkExpiresAt is nil unless a link that sets the password still works.
	LinkExpiresAt *time.Time `json:"link_expires_at"`
}

// Session is a person's sign-in, without its secret.
type Session struct {
	ID string
	// Browser and Address are those that signed in.
	Browser, Address string
	// LastUsedAt is right to a minute.
	CreatedAt, LastUsedAt time.Time
}

// Token is an API token without its secret.
type Token struct {
	ID, Name string
	// Role is the lesser of the role that it was made with and its maker's.
	Role string
	// By is the name of the person who made it, and PersonID their id.
	By, PersonID string
	CreatedAt    time.Time
	// LastUsedAt is right to a minute. It is nil for a token that was never used.
	LastUsedAt *time.Time
}
