package auth

import (
	"context"
	"net/url"
	"time"

	"rote/db"
	"rote/internal/model/audit"
	"rote/internal/model/paging"
	"rote/internal/model/scope"
	"rote/internal/platform/fault"
)

const recordTimeout = 5 * time.Second

// Record adds a request's entry to the audit log, even if its sender has left.
// The log is Rote's own record, so it also takes the entries of guests, and those about a host that was refused.
func (s *Service) Record(ctx context.Context, entry audit.Entry) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), recordTimeout)
	defer cancel()
	visit := VisitOf(ctx)
	entry.Address, entry.RequestID = visit.Address, visit.ID
	return s.store.Audit.Add(scope.EveryHost(ctx), entry)
}

// AuditLog lists entries, newest first.
func (s *Service) AuditLog(ctx context.Context, filter db.AuditFilter) (paging.Page[audit.Entry], error) {
	switch filter.Outcome {
	case "", audit.Done, audit.Refused, audit.Unfinished:
		return s.store.Audit.List(ctx, filter)
	}
	return paging.Page[audit.Entry]{}, fault.Invalid("outcome", "must be done, refused or unfinished")
}

// PersonPath is the address of a person's page.
func PersonPath(name string) string { return "/settings/people/" + url.PathEscape(name) }

func aboutPerson(name string) audit.Subject {
	return audit.Subject{Object: name, Page: PersonPath(name)}
}

func notePerson(ctx context.Context, name string) { NoteObject(ctx, name, PersonPath(name)) }
