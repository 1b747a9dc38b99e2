package auth

import (
	"context"
	"strings"
	"time"

	"rote/db"
	"rote/internal/model/audit"
	"rote/internal/model/people"
	"rote/internal/platform/fault"
)

// Recovery is what `rote admin link` is asked for.
type Recovery struct {
	// Name may be empty while there is at most one admin.
	Name string
	// MakeAdmin adds, enables or promotes the person, as need be.
	MakeAdmin bool
	// Origin begins the link.
	Origin string
}

// Recover returns a link that lets somebody back in, for whoever can open the database. Nothing is voided until it is used.
// While there are no people, it is a set-up link.
func (s *Service) Recover(ctx context.Context, r Recovery) (link Link, err error) {
	if !r.MakeAdmin {
		if token, err := s.SetupToken(ctx); err != nil || token != "" {
			return Link{URL: r.Origin + "/setup?token=" + token, ExpiresAt: time.Now().Add(SetupLifetime)}, err
		}
	}
	err = s.store.Tx(ctx, func(q *db.Queries) error {
		if err := q.People.Lock(ctx); err != nil {
			return err
		}
		person, err := personToRecover(ctx, q, r)
		if err != nil {
			return err
		}
		entry := audit.Entry{Actor: "command line", Action: "Make recovery link", Outcome: audit.Done, Subject: aboutPerson(person.Name)}
		if r.MakeAdmin {
			entry.Detail = "Made an admin"
		}
		if link, err = newLink(WithVisit(ctx, Visit{Origin: r.Origin}), q, person, SetupLifetime); err != nil {
			return err
		}
		return q.Audit.Add(ctx, entry)
	})
	return link, err
}

func personToRecover(ctx context.Context, q *db.Queries, r Recovery) (people.Person, error) {
	if r.Name == "" {
		return onlyAdmin(ctx, q)
	}
	person, err := q.People.Named(ctx, tidyName(r.Name))
	switch unknown := fault.Is(err, fault.KindNotFound); {
	case unknown && r.MakeAdmin:
		return addPerson(ctx, q, r.Name, Admin)
	case unknown:
		return person, fault.NotFound("nobody is called %q; add --make-admin to add them as an admin", r.Name)
	case err != nil:
		return person, err
	case r.MakeAdmin:
		if err := q.People.Enable(ctx, person.ID); err != nil {
			return person, err
		}
		return person, q.People.SetRole(ctx, person.ID, string(Admin))
	case person.Status == people.Disabled:
		return person, fault.New(fault.KindConflict, "%s is disabled; add --make-admin to enable them as an admin", person.Name)
	}
	return person, nil
}

func onlyAdmin(ctx context.Context, q *db.Queries) (people.Person, error) {
	admins, err := q.People.List(ctx, db.PersonFilter{Role: string(Admin)})
	if err != nil {
		return people.Person{}, err
	}
	var names []string
	for _, admin := range admins.Items {
		if admin.Status != people.Disabled {
			names = append(names, admin.Name)
		}
	}
	switch len(names) {
	case 0:
		return people.Person{}, fault.NotFound("there is no admin; give a name and --make-admin")
	case 1:
		return q.People.Named(ctx, names[0])
	}
	return people.Person{}, fault.New(fault.KindConflict, "say whose link to make; the admins are %s", strings.Join(names, ", "))
}
