package auth

import (
	"context"
	"time"

	"rote/db"
	"rote/internal/model/people"
	"rote/internal/platform/fault"
)

// How long a link works.
const (
	InvitationLifetime = 7 * 24 * time.Hour
	ResetLifetime      = 24 * time.Hour
)

// JoinPath is the page that a link opens.
const JoinPath = "/join"

var errLink = fault.New(fault.KindForbidden, "This link has been used, replaced or withdrawn, or has expired. Ask an admin for a new one")

// Link lets its holder choose a person's password, once. Only its token's hash is stored.
type Link struct {
	// Name is the person's. It is empty for a link that makes the first admin.
	Name      string    `json:"name"`
	URL       string    `json:"url"`
	ExpiresAt time.Time `json:"expires_at"`
}

// Invite adds a person, and returns the link with which they join.
func (s *Service) Invite(ctx context.Context, name, roleName string) (link Link, err error) {
	role, err := parseRole(roleName)
	if err != nil {
		return link, err
	}
	err = s.store.Tx(ctx, func(q *db.Queries) error {
		person, err := addPerson(ctx, q, name, role)
		if err == nil {
			link, err = newLink(ctx, q, person, InvitationLifetime)
		}
		return err
	})
	notePerson(ctx, link.Name)
	Note(ctx, "With the role %s", role)
	return link, err
}

func addPerson(ctx context.Context, q *db.Queries, name string, role Role) (people.Person, error) {
	person := people.Person{ID: db.NewID(), Name: tidyName(name), Role: string(role)}
	if err := checkName(person.Name); err != nil {
		return person, err
	}
	added, err := q.People.Add(ctx, person)
	if err == nil && !added {
		return person, fault.Invalid("name", "is taken by another person")
	}
	return person, err
}

// Reset voids a person's password, sign-ins and earlier link, and returns a new link. Their tokens go on working.
func (s *Service) Reset(ctx context.Context, name string) (link Link, err error) {
	err = s.changePerson(ctx, name, func(q *db.Queries, person people.Person) error {
		lifetime := ResetLifetime
		switch person.Status {
		case people.Disabled:
			return fault.New(fault.KindConflict, "%s is disabled; enable them first", person.Name)
		case people.Invited:
			lifetime = InvitationLifetime
			NoteAction(ctx, "Renew invitation")
		case people.Active, people.Resetting:
		}
		if err := q.People.SetPassword(ctx, person.ID, "", ""); err != nil {
			return err
		}
		link, err = newLink(ctx, q, person, lifetime)
		return err
	})
	return link, err
}

func newLink(ctx context.Context, q *db.Queries, person people.Person, lifetime time.Duration) (Link, error) {
	token := newSecret()
	link := Link{Name: person.Name, URL: Origin(ctx) + JoinPath + "?token=" + token, ExpiresAt: time.Now().Add(lifetime).UTC().Truncate(time.Second)}
	return link, q.People.SetPasswordLink(ctx, person.ID, ActorOf(ctx).PersonID, digest(token), link.ExpiresAt)
}

// CheckLink returns whose link a token is, without using it up: chat programs open links to preview them.
func (s *Service) CheckLink(ctx context.Context, token string) (people.Person, error) {
	return personByLink(ctx, s.store.Queries, token)
}

func personByLink(ctx context.Context, q *db.Queries, token string) (people.Person, error) {
	person, err := q.People.ByLink(ctx, digest(token))
	if fault.Is(err, fault.KindNotFound) {
		return person, errLink
	}
	return person, err
}

// Join uses up a link: it sets the person's password, ends their other sign-ins and starts one. Of calls made at once, one succeeds.
func (s *Service) Join(ctx context.Context, token, password string) (Session, error) {
	person, err := s.CheckLink(ctx, token)
	if err != nil {
		return Session{}, err
	}
	if person.PasswordHash, err = s.hashNewPassword(ctx, password); err != nil {
		return Session{}, err
	}
	err = s.revoke(ctx, func(q *db.Queries) error {
		if err := q.People.Lock(ctx); err != nil {
			return err
		}
		if _, err := personByLink(ctx, q, token); err != nil {
			return err
		}
		if err := q.Sessions.ClearAttempts(ctx, person.Name, networkOf(VisitOf(ctx).Address)); err != nil {
			return err
		}
		return q.People.SetPassword(ctx, person.ID, person.PasswordHash, "")
	})
	if err != nil {
		return Session{}, err
	}
	if person.Status == people.Invited {
		NoteAction(ctx, "Accept invitation")
	}
	return s.startSession(ctx, person)
}
