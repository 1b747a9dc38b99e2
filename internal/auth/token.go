package auth

import (
	"context"
	"crypto/subtle"
	"regexp"
	"strings"

	"rote/db"
	"rote/internal/fault"
)

// tokenPrefix lets people and secret scanners recognise a token, and spares the database a look-up for anything else.
const tokenPrefix = "rote_"

var (
	tokenName = regexp.MustCompile(`^[\pL\pN][\pL\pN\pM _.-]{0,39}$`)

	errNoToken  = fault.New(fault.KindUnauthorized, "send an API token as Authorization: Bearer TOKEN; make one in Settings")
	errBadToken = fault.New(fault.KindUnauthorized, "the API token is wrong or has been revoked; make one in Settings")
)

// ByToken returns who holds a bearer token, or an unauthorized fault. It costs one hash and at most one indexed look-up.
func (s *Service) ByToken(ctx context.Context, token string) (Actor, error) {
	hash := digest(token)
	switch {
	case token == "":
		return Actor{}, errNoToken
	case subtle.ConstantTimeCompare(hash, s.adminHash) == 1:
		return Actor{Name: "admin token", Role: Admin}, nil
	case !strings.HasPrefix(token, tokenPrefix):
		return Actor{}, errBadToken
	}
	found, err := s.store.UseToken(ctx, hash)
	if fault.Is(err, fault.KindNotFound) {
		return Actor{}, errBadToken
	}
	return Actor{Name: "token " + found.Name, Role: Role(found.Role), PersonID: found.PersonID, TokenID: found.ID}, err
}

// CreateToken makes an API token with its maker's role, and returns it. It cannot be had again.
func (s *Service) CreateToken(ctx context.Context, name string, maker Actor) (string, error) {
	if name = strings.TrimSpace(name); !tokenName.MatchString(name) {
		return "", fault.Invalid("name", "must be 1 to 40 letters, digits, spaces and _ . -")
	}
	token := tokenPrefix + newSecret()
	added, err := s.store.AddToken(ctx, name, maker.PersonID, digest(token))
	if err != nil {
		return "", err
	}
	if !added {
		return "", fault.Invalid("name", "is taken by another token")
	}
	return token, nil
}

// Tokens lists the API tokens, newest first.
func (s *Service) Tokens(ctx context.Context) ([]db.Token, error) { return s.store.Tokens(ctx) }

// RevokeToken stops a token from working, at once and in every process.
func (s *Service) RevokeToken(ctx context.Context, id string) error {
	return s.store.DeleteToken(ctx, id)
}

// HasAdminToken reports whether ROTE_ADMIN_TOKEN is set.
func (s *Service) HasAdminToken() bool { return s.adminHash != nil }
