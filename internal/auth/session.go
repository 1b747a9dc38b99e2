package auth

import (
	"context"
	"time"

	"rote/internal/fault"
)

// SessionLifetime is how long a sign-in lasts.
const SessionLifetime = 30 * 24 * time.Hour

// AttemptWindow is how long wrong passwords count against the limits.
const AttemptWindow = 15 * time.Minute

// Attempts are counted for a name from one address, and far more loosely for the name alone, so that a stranger
// cannot easily lock its owner out.
const (
	attemptsPerAddress = 10
	attemptsPerName    = 100
)

// ErrTooManyAttempts is the fault of a sign-in that was not even tried.
var ErrTooManyAttempts = fault.New(fault.KindForbidden, "Too many attempts to sign in. Wait 15 minutes and try again")

var (
	errWrongPassword = fault.Invalid("", "The user name or password is wrong")
	errSignedOut     = fault.New(fault.KindUnauthorized, "Sign in to go on")
)

// Session is a person's sign-in.
type Session struct {
	// ID is for the person's cookie. Only its hash is stored.
	ID      string
	Expires time.Time
}

// SignIn checks a password and starts a session. address is where the attempt comes from.
func (s *Service) SignIn(ctx context.Context, name, password, address string) (Session, error) {
	name = tidyName(name)
	if err := s.countAttempt(ctx, name, address); err != nil {
		return Session{}, err
	}
	person, err := s.store.PersonByName(ctx, name)
	if err != nil && !fault.Is(err, fault.KindNotFound) {
		return Session{}, err
	}
	matches, err := s.passwordMatches(ctx, password, person.PasswordHash)
	if err != nil {
		return Session{}, err
	}
	if !matches {
		return Session{}, errWrongPassword
	}
	if err := s.store.ClearAttempts(ctx, name, address); err != nil {
		return Session{}, err
	}
	return s.startSession(ctx, person.ID)
}

// countAttempt comes before the password is checked, so that attempts made at once cannot outrun the limit.
func (s *Service) countAttempt(ctx context.Context, name, address string) error {
	for _, limit := range []struct {
		address string
		most    int
	}{{address, attemptsPerAddress}, {"", attemptsPerName}} {
		count, err := s.store.CountAttempt(ctx, name, limit.address, AttemptWindow)
		if err != nil {
			return err
		}
		if count > limit.most {
			return ErrTooManyAttempts
		}
	}
	return nil
}

func (s *Service) startSession(ctx context.Context, personID string) (Session, error) {
	session := Session{ID: newSecret(), Expires: time.Now().Add(SessionLifetime)}
	return session, s.store.AddSession(ctx, digest(session.ID), personID, session.Expires)
}

// BySession returns the person whose session has this id, or an unauthorized fault.
func (s *Service) BySession(ctx context.Context, id string) (Actor, error) {
	if id == "" {
		return Actor{}, errSignedOut
	}
	person, err := s.store.PersonBySession(ctx, digest(id))
	if fault.Is(err, fault.KindNotFound) {
		return Actor{}, errSignedOut
	}
	return Actor{Name: person.Name, Role: Role(person.Role), PersonID: person.ID}, err
}

// SignOut ends a session. Ending one that is already over is no error.
func (s *Service) SignOut(ctx context.Context, id string) error {
	return s.store.DeleteSession(ctx, digest(id))
}
