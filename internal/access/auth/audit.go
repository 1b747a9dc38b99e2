package auth

import (
	"context"
	"net/url"
	"time"

	"rote/db"
	"rote/internal/platform/fault"
)

const recordTimeout = 5 * time.Second

// Record adds a request's entry to the audit log, even if its sender has left.
func (s *Service) Record(ctx context.Context, entry db.AuditEntry) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), recordTimeout)
	defer cancel()
	visit := VisitOf(ctx)
	entry.Address, entry.RequestID = visit.Address, visit.ID
	return s.store.AddAuditEntry(ctx, entry)
}

// AuditLog lists entries, newest first.
func (s *Service) AuditLog(ctx context.Context, filter db.AuditFilter) (db.Page[db.AuditEntry], error) {
	switch filter.Outcome {
	case "", db.AuditDone, db.AuditRefused, db.AuditUnfinished:
		return s.store.AuditEntries(ctx, filter)
	}
	return db.Page[db.AuditEntry]{}, fault.Invalid("outcome", "must be done, refused or unfinished")
}

// PersonPath is the address of a person's page.
func PersonPath(name string) string { return "/settings/people/" + url.PathEscape(name) }

func aboutPerson(name string) db.AuditObject {
	return db.AuditObject{Object: name, Page: PersonPath(name)}
}

func notePerson(ctx context.Context, name string) { NoteObject(ctx, name, PersonPath(name)) }
