// Package auth knows who is asking: people with passwords and sessions, and programs with tokens. It keeps the audit log.
// Passwords are stored as argon2id hashes, and session ids and tokens as SHA-256 hashes.
package auth

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/sync/semaphore"

	"rote/db"
	"rote/internal/model/scope"
)

// MinAdminTokenLength is the fewest characters that ROTE_ADMIN_TOKEN may have.
const MinAdminTokenLength = 24

// Actor is the person or token behind a request.
type Actor struct {
	// Name is what runs and skill events record. It is stored in clear.
	Name string
	Role Role
	// PersonID is the person, or the maker of the token. It is empty for the admin token.
	PersonID string
	// TokenID is empty for a person and for the admin token.
	TokenID string
	// SessionID is empty for a token.
	SessionID string
}

// Holder is whom the actor's work is for. It is empty for a guest.
func (a Actor) Holder() scope.Holder {
	switch {
	case a.TokenID != "":
		return scope.Token(a.TokenID)
	case a.PersonID != "":
		return scope.Person(a.PersonID)
	case a.Name != "":
		return scope.AdminToken
	}
	return ""
}

// Service signs people in and checks tokens. It is safe for concurrent use.
type Service struct {
	store *db.DB
	// adminHash is nil if no admin token is set.
	adminHash []byte
	// hashing bounds the password hashes in progress, each of which takes memory and a core.
	hashing *semaphore.Weighted
	// process is nil until Listen is called.
	process *db.Process
	// stoppers are those given to OnDisable.
	stoppers []Stopper
}

// New returns the service. adminToken may be empty; otherwise it is an admin's bearer token, and is never stored.
func New(store *db.DB, adminToken string) (*Service, error) {
	if err := CheckAdminToken(adminToken); err != nil {
		return nil, err
	}
	service := &Service{store: store, hashing: semaphore.NewWeighted(2)}
	if adminToken = strings.TrimSpace(adminToken); adminToken != "" {
		service.adminHash = digest(adminToken)
	}
	return service, nil
}

// CheckAdminToken refuses an admin token that is easy to guess or cannot be sent. An empty one means none.
func CheckAdminToken(token string) error {
	const advice = "make one with `openssl rand -hex 24`"
	trimmed := strings.TrimSpace(token)
	switch length := utf8.RuneCountInString(trimmed); {
	case token == "":
		return nil
	case length < MinAdminTokenLength:
		return fmt.Errorf("ROTE_ADMIN_TOKEN has %d characters and needs %d or more; %s", length, MinAdminTokenLength, advice)
	case strings.ContainsFunc(trimmed, unicode.IsControl):
		return fmt.Errorf("ROTE_ADMIN_TOKEN holds a control character, which no request can carry; %s", advice)
	}
	return nil
}

type actorKey struct{}

// WithActor records who is behind a request.
func WithActor(ctx context.Context, actor Actor) context.Context {
	return context.WithValue(ctx, actorKey{}, actor)
}

// ActorOf returns who is behind a request. A guest has no name.
func ActorOf(ctx context.Context) Actor {
	actor, _ := ctx.Value(actorKey{}).(Actor)
	return actor
}

// newSecret returns 256 random bits as text.
func newSecret() string { return strings.ToLower(rand.Text() + rand.Text()) }

// digest needs no salt or stretching, because what it hashes is long and random.
func digest(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}
