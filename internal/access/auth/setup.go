package auth

import (
	"context"
	"time"

	"rote/db"
	"rote/internal/model/people"
	"rote/internal/platform/fault"
)

// SetupLifetime is how long a set-up link works.
const SetupLifetime = time.Hour

var errSetupLink = fault.New(fault.KindForbidden,
	"This set-up link has been used or has expired. If Rote has no admin yet, run rote admin link for a new one")

// SetupToken returns a new token for the link that makes the first admin, or "" once a person exists.
func (s *Service) SetupToken(ctx context.Context) (string, error) {
	if exists, err := s.store.People.Any(ctx); err != nil || exists {
		return "", err
	}
	token := newSecret()
	return token, s.store.People.AddSetupToken(ctx, digest(token), SetupLifetime)
}

// NeedsSetup reports whether the first admin is still to be made.
func (s *Service) NeedsSetup(ctx context.Context) (bool, error) {
	exists, err := s.store.People.Any(ctx)
	return !exists, err
}

// CheckSetup reports why a set-up token cannot be used, without using it.
func (s *Service) CheckSetup(ctx context.Context, token string) error {
	valid, err := s.store.People.SetupTokenValid(ctx, digest(token))
	if err == nil && !valid {
		return errSetupLink
	}
	return err
}

// Setup makes the first admin and signs them in. Of calls made at once, with one token or several, exactly one succeeds.
func (s *Service) Setup(ctx context.Context, token, name, password string) (Session, error) {
	if err := s.CheckSetup(ctx, token); err != nil {
		return Session{}, err
	}
	name = tidyName(name)
	if err := checkName(name); err != nil {
		return Session{}, err
	}
	hash, err := s.hashNewPassword(ctx, password)
	if err != nil {
		return Session{}, err
	}
	person := people.Person{ID: db.NewID(), Name: name, Role: string(Admin), PasswordHash: hash}
	won, err := s.store.AddFirstPerson(ctx, person, digest(token))
	if err != nil {
		return Session{}, err
	}
	if !won {
		return Session{}, errSetupLink
	}
	return s.startSession(ctx, person)
}
