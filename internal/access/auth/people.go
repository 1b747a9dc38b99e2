package auth

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"rote/db"
	"rote/internal/model/paging"
	"rote/internal/model/people"
	"rote/internal/model/scope"
	"rote/internal/platform/fault"
)

// People lists people by name.
func (s *Service) People(ctx context.Context, filter db.PersonFilter) (paging.Page[people.Person], error) {
	filter.Search = tidyName(filter.Search)
	return s.store.People.List(ctx, filter)
}

// Person returns the person with a user name.
func (s *Service) Person(ctx context.Context, name string) (people.Person, error) {
	return s.store.People.Named(ctx, tidyName(name))
}

// PersonChange is what an admin changes of a person. What is left out stays as it is.
type PersonChange struct {
	Role string `json:"role,omitempty"`
	// Disabled, when true, ends the person's sign-ins, tokens and open requests, pauses their batches and cancels their queued runs.
	Disabled *bool `json:"disabled,omitempty"`
}

// A Stopper stops the work that was left for later by those who may no longer do it.
type Stopper func(ctx context.Context) error

// OnDisable says what to stop, in order, once a person is disabled. Call it before serving.
func (s *Service) OnDisable(stoppers ...Stopper) { s.stoppers = stoppers }

// Change gives a person another role, or disables or enables them. It takes effect at once, in every process.
func (s *Service) Change(ctx context.Context, name string, change PersonChange) error {
	err := s.changePerson(ctx, name, func(q *db.Queries, person people.Person) (err error) {
		var changes []string
		if change.Role != "" {
			role, err := parseRole(change.Role)
			if err != nil {
				return err
			}
			if string(role) != person.Role {
				changes = append(changes, fmt.Sprintf("From %s to %s", person.Role, role))
			}
			if err := q.People.SetRole(ctx, person.ID, string(role)); err != nil {
				return err
			}
		}
		switch disabled := person.Status == people.Disabled; {
		case change.Disabled == nil, *change.Disabled == disabled:
		case disabled:
			changes, err = append(changes, "They can sign in again"), q.People.Enable(ctx, person.ID)
		default:
			changes, err = append(changes, "Their sign-ins and tokens were ended"), q.People.Disable(ctx, person.ID)
		}
		if Note(ctx, "%s", strings.Join(changes, ". ")); len(changes) == 0 {
			NoteUnchanged(ctx)
		}
		return err
	})
	if err != nil || change.Disabled == nil || !*change.Disabled {
		return err
	}
	for _, stop := range s.stoppers {
		err = errors.Join(err, stop(scope.EveryHost(context.WithoutCancel(ctx))))
	}
	return err
}

// Withdraw erases a person who never joined. Anybody else keeps their name, which runs and the audit log record.
func (s *Service) Withdraw(ctx context.Context, name string) error {
	return s.changePerson(ctx, name, func(q *db.Queries, person people.Person) error {
		if person.LastSeenAt != nil {
			return fault.New(fault.KindConflict, "%s has joined already; disable them instead", person.Name)
		}
		NoteObject(ctx, person.Name, "")
		return q.People.Delete(ctx, person.ID)
	})
}

// changePerson makes one change at a time, and undoes any that would leave no admin who can sign in.
func (s *Service) changePerson(ctx context.Context, name string, change func(*db.Queries, people.Person) error) error {
	return s.revoke(ctx, func(q *db.Queries) error {
		if err := q.People.Lock(ctx); err != nil {
			return err
		}
		person, err := q.People.Named(ctx, tidyName(name))
		if err != nil {
			return err
		}
		notePerson(ctx, person.Name)
		if err := change(q, person); err != nil || Role(person.Role) != Admin || person.Status != people.Active {
			return err
		}
		admins, err := q.People.ActiveAdmins(ctx)
		if err == nil && admins == 0 {
			return fault.New(fault.KindConflict, "%s is the last admin who can sign in. Make another admin first", person.Name)
		}
		return err
	})
}
