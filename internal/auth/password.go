package auth

import (
	"context"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/alexedwards/argon2id"
	"golang.org/x/text/unicode/norm"

	"rote/internal/fault"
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

// tidyName makes a name the same however a keyboard composed or capitalised it.
func tidyName(name string) string { return norm.NFC.String(strings.ToLower(strings.TrimSpace(name))) }

func checkCredentials(name, password string) error {
	switch length := utf8.RuneCountInString(password); {
	case strings.Contains(name, "@"):
		return fault.Invalid("name", "must be a user name, not an e-mail address, because runs and skills record it in clear")
	case !userName.MatchString(name):
		return fault.Invalid("name", "must be 1 to 40 letters, digits and _ . -")
	case length < MinPasswordLength || length > MaxPasswordLength:
		return fault.Invalid("password", "must have from %d to %d characters", MinPasswordLength, MaxPasswordLength)
	}
	return nil
}

func (s *Service) hashPassword(ctx context.Context, password string) (string, error) {
	if err := s.takeTurn(ctx); err != nil {
		return "", err
	}
	defer s.endTurn()
	return argon2id.CreateHash(norm.NFKC.String(password), &hashParams)
}

// passwordMatches takes as long for an empty hash as for a real one, so that timing does not show which names exist.
func (s *Service) passwordMatches(ctx context.Context, password, hash string) (bool, error) {
	if hash == "" {
		_, err := s.hashPassword(ctx, password)
		return false, err
	}
	if err := s.takeTurn(ctx); err != nil {
		return false, err
	}
	defer s.endTurn()
	return argon2id.ComparePasswordAndHash(norm.NFKC.String(password), hash)
}

func (s *Service) takeTurn(ctx context.Context) error {
	select {
	case s.hashing <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *Service) endTurn() { <-s.hashing }
