package auth

import (
	"context"
	"strings"
	"time"

	"rote/db"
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
		if err := q.LockPeople(ctx); err != nil {
			return err
		}
		person, err := personToRecover(ctx, q, r)
		if err != nil {
			return err
		}
		entry := db.AuditEntry{Actor: "command line", Action: "Make recovery link", Outcome: db.AuditDone, AuditObject: aboutPerson(person.Name)}
		if r.MakeAdmin {
			entry.Detail = "Made an admin"
		}
		if link, err = newLink(WithVisit(ctx, Visit{Origin: r.Origin}), q, person, SetupLifetime); err != nil {
			return err
		}
		return q.AddAuditEntry(ctx, entry)
	})
	return link, err
}

func personToRecover(ctx context.Context, q *db.Queries, r Recovery) (db.Person, error) {
	if r.Name == "" {
		return onlyAdmin(ctx, q)
	}
	person, err := q.PersonByName(ctx, tidyName(r.Name))
	switch unknown := fault.Is(err, fault.KindNotFound); {
	case unknown && r.MakeAdmin:
		return addPerson(ctx, q, r.Name, Admin)
	case unknown:
		return person, fault.NotFound("nobody is called %q; add --make-admin to add them as an admin", r.Name)
	case err != nil:
		return person, err
	case r.MakeAdmin:
		if err := q.EnablePerson(ctx, person.ID); err != nil {
			return person, err
		}
		return person, q.SetRole(ctx, person.ID, string(Admin))
	case person.Status == db.PersonDisabled:
		return person, fault.New(fault.KindConflict, "%s is disabled; add --make-admin to enable them as an admin", person.Name)
	}
	return person, nil
}

func onlyAdmin(ctx context.Context, q *db.Queries) (db.Person, error) {
	admins, err := q.People(ctx, db.PersonFilter{Role: string(Admin)})
	if err != nil {
		return db.Person{}, err
	}
	var names []string
	for _, admin := range admins.Items {
		if admin.Status != db.PersonDisabled {
			names = append(names, admin.Name)
		}
	}
	switch len(names) {
	case 0:
		return db.Person{}, fault.NotFound("there is no admin; give a name and --make-admin")
	case 1:
		return q.PersonByName(ctx, names[0])
	}
	return db.Person{}, fault.New(fault.KindConflict, "say whose link to make; the admins are %s", strings.Join(names, ", "))
}
