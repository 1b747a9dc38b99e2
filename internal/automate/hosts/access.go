package hosts

import (
	"context"
	"slices"
	"strings"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/model/host"
)

// Access returns who may use a host.
func (h *Hosts) Access(ctx context.Context, hostName string) (host.Access, error) {
	hostName, err := visibleHost(ctx, hostName)
	if err != nil {
		return host.Access{}, err
	}
	return h.store.Hosts.Access(ctx, hostName)
}

// Grantees lists the people and tokens for an admin to choose from.
func (h *Hosts) Grantees(ctx context.Context, host string) ([]host.Grantee, error) {
	return h.store.Hosts.Grantees(ctx, host)
}

// SetAccess restricts a host or opens it, at once and in every process. The host need not be known yet,
// so that it can be restricted before it has a secret.
func (h *Hosts) SetAccess(ctx context.Context, host string, access host.Access) error {
	if access.Restricted {
		auth.NoteAction(ctx, "Restrict host")
		auth.Note(ctx, "To %s", strings.Join(slices.Concat([]string{"admins"}, access.People, access.Tokens), ", "))
	} else {
		auth.NoteAction(ctx, "Open host to everybody")
	}
	return h.edit(ctx, host, func(q *db.Queries, host string) error {
		// Disabling a person takes the same rows in the other order.
		if err := q.People.Lock(ctx); err != nil {
			return err
		}
		if err := q.Hosts.SetAccess(ctx, host, access); err != nil {
			return err
		}
		return q.Notify(ctx, db.AccessChannel, "")
	})
}
