package auth

import (
	"cmp"
	"context"
	"crypto/subtle"
	"regexp"
	"strings"

	"rote/db"
	"rote/internal/model/paging"
	"rote/internal/model/people"
	"rote/internal/platform/fault"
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
		return Actor{}, refuseToken(ctx)
	}
	found, err := s.store.Tokens.Use(ctx, hash)
	if fault.Is(err, fault.KindNotFound) {
		return Actor{}, refuseToken(ctx)
	}
	return Actor{Name: actorName(found.Name), Role: Role(found.Role), PersonID: found.PersonID, TokenID: found.ID}, err
}

// actorName is what runs and the audit log call a token.
func actorName(token string) string { return "token " + token }

func refuseToken(ctx context.Context) error {
	NoteAction(ctx, "Use a wrong or revoked token")
	NoteRefused(ctx)
	return errBadToken
}

// CreateToken makes an API token, and returns it. It cannot be had again. Its role is its maker's unless a lesser one is given.
func (s *Service) CreateToken(ctx context.Context, name, roleName string, maker Actor) (string, error) {
	if name = strings.TrimSpace(name); !tokenName.MatchString(name) {
		return "", fault.Invalid("name", "must be 1 to 40 letters, digits, spaces and _ . -")
	}
	role, err := parseRole(cmp.Or(roleName, string(maker.Role)))
	if err != nil {
		return "", err
	}
	if !maker.Role.Covers(role) {
		return "", fault.Invalid("role", "cannot be more than your own, %s", maker.Role)
	}
	token := tokenPrefix + newSecret()
	added, err := s.store.Tokens.Add(ctx, people.Token{Name: name, Role: string(role), PersonID: maker.PersonID}, digest(token))
	if err != nil {
		return "", err
	}
	if !added {
		return "", fault.Invalid("name", "is taken by another token")
	}
	NoteObject(ctx, name, "")
	Note(ctx, "With the role %s", role)
	return token, nil
}

// Tokens lists API tokens, newest first. Only an admin sees those of other people.
func (s *Service) Tokens(ctx context.Context, filter db.TokenFilter) (paging.Page[people.Token], error) {
	filter.PersonID, filter.Search = cmp.Or(tokenOwner(ctx), filter.PersonID), strings.TrimSpace(filter.Search)
	return s.store.Tokens.List(ctx, filter)
}

// RevokeToken stops a token from working, at once and in every process. Only an admin can revoke another person's.
func (s *Service) RevokeToken(ctx context.Context, id string) error {
	return s.revoke(ctx, func(q *db.Queries) error {
		name, err := q.Tokens.Delete(ctx, id, tokenOwner(ctx))
		NoteObject(ctx, name, "")
		return err
	})
}

// tokenOwner is the person whose tokens a request may manage, or "" for an admin, who manages all.
func tokenOwner(ctx context.Context) string {
	actor := ActorOf(ctx)
	if actor.Role == Admin {
		return ""
	}
	return cmp.Or(actor.PersonID, "nobody")
}

// HasAdminToken reports whether ROTE_ADMIN_TOKEN is set.
func (s *Service) HasAdminToken() bool { return s.adminHash != nil }
