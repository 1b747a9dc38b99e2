package auth

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/alexedwards/argon2id"
	"golang.org/x/text/unicode/norm"

	"rote/db"
	"rote/internal/model/people"
	"rote/internal/platform/fault"
)

// The limits of a password, in characters.
const (
	MinPasswordLength = 10
	MaxPasswordLength = 1000
)

// hashParams are OWASP's recommended minimum. A stored hash carries its own, so these can grow.
var hashParams = argon2id.Params{Memory: 19 << 10, Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32}

// A name has no @, because names are stored in clear and an e-mail address is sensitive.
var userName = regexp.MustCompile(`^[\pL\pN][\pL\pN\pM_.-]{0,39}$`)

var errWrongCurrent = fault.Invalid("current", "is wrong")

// tidyName makes a name the same however a keyboard composed or capitalised it.
func tidyName(name string) string { return norm.NFC.String(strings.ToLower(strings.TrimSpace(name))) }

func checkName(name string) error {
	switch {
	case strings.Contains(name, "@"):
		return fault.Invalid("name", "must be a user name, not an e-mail address, because runs and skills record it in clear")
	case !userName.MatchString(name):
		return fault.Invalid("name", "must be 1 to 40 letters, digits and _ . -")
	}
	return nil
}

// ChangePassword replaces the password of the person who is signed in, and ends their other sign-ins.
func (s *Service) ChangePassword(ctx context.Context, current, password string) error {
	actor := ActorOf(ctx)
	checked, err := s.checkPassword(ctx, actor.Name, current)
	if errors.Is(err, errWrongPassword) {
		return errWrongCurrent
	}
	if err != nil {
		return err
	}
	hash, err := s.hashNewPassword(ctx, password)
	if err != nil {
		return err
	}
	return s.changePerson(ctx, actor.Name, func(q *db.Queries, person people.Person) error {
		if person.PasswordHash != checked.PasswordHash { // an admin's reset came between
			return errWrongCurrent
		}
		return q.People.SetPassword(ctx, person.ID, hash, actor.SessionID)
	})
}

// hashNewPassword refuses a password that is too short or too long.
func (s *Service) hashNewPassword(ctx context.Context, password string) (string, error) {
	if length := utf8.RuneCountInString(password); length < MinPasswordLength || length > MaxPasswordLength {
		return "", fault.Invalid("password", "must have from %d to %d characters", MinPasswordLength, MaxPasswordLength)
	}
	return s.hashPassword(ctx, password)
}

func (s *Service) hashPassword(ctx context.Context, password string) (string, error) {
	if err := s.hashing.Acquire(ctx, 1); err != nil {
		return "", err
	}
	defer s.hashing.Release(1)
	return argon2id.CreateHash(norm.NFKC.String(password), &hashParams)
}

// passwordMatches takes as long for an empty hash as for a real one, so that timing does not show which names exist.
func (s *Service) passwordMatches(ctx context.Context, password, hash string) (bool, error) {
	if hash == "" {
		_, err := s.hashPassword(ctx, password)
		return false, err
	}
	if err := s.hashing.Acquire(ctx, 1); err != nil {
		return false, err
	}
	defer s.hashing.Release(1)
	return argon2id.ComparePasswordAndHash(norm.NFKC.String(password), hash)
}
