package hosts

import (
	"context"
	"fmt"
	"net"
	"slices"
	"strings"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/engine/guard"
)

// Forgotten is what came of forgetting a host.
type Forgotten struct {
	// Removed counts the skills that it had.
	Removed int `json:"removed"`
	// Staying has a sentence for each setting that still names it.
	Staying []string `json:"staying"`
}

// Forget cancels a host's runs, and erases all that came from it, and its name where other settings have it.
// An unknown host has no skills to remove.
func (h *Hosts) Forget(ctx context.Context, host string) (forgotten Forgotten, err error) {
	if host, err = visibleHost(ctx, host); err != nil {
		return forgotten, err
	}
	if err := h.stopRuns(ctx, host); err != nil {
		return forgotten, err
	}
	// A run that slips in now finds its row gone at its next event, and stops before it writes or records anything.
	err = h.store.Tx(ctx, func(q *db.Queries) error {
		if err := q.Hosts.Lock(ctx, host); err != nil {
			return err
		}
		if err := q.Hosts.NotifyForgotten(ctx, host); err != nil {
			return err
		}
		if forgotten.Removed, err = q.Hosts.Delete(ctx, host); err != nil {
			return err
		}
		forgotten.Staying, err = h.disallow(ctx, q, host)
		return err
	})
	if err == nil {
		h.library.ForgetHost(host)
		auth.NoteObject(ctx, "", "") // its name is forgotten too
		auth.Note(ctx, "Skills removed: %d", forgotten.Removed)
	}
	return forgotten, err
}

// disallow takes a deleted host off the allowed list, and says which entries must stay.
func (h *Hosts) disallow(ctx context.Context, q *db.Queries, host string) (staying []string, err error) {
	listed, err := q.AllowedHosts.Entries(ctx)
	if err != nil {
		return nil, err
	}
	name, port := nameAndPort(host)
	othersOfName, err := q.Hosts.HasNamed(ctx, strings.TrimSuffix(host, ":"+port))
	if err != nil {
		return nil, err
	}
	gone := []string{host} // the audit log may have it although the list has not
	for _, entry := range listed {
		_, entryPort := nameAndPort(entry)
		switch {
		case !allows(entry, name, port):
		case entryPort == "" && (port != "" || othersOfName):
			staying = append(staying, fmt.Sprintf("%s stays in the allowed hosts, because it also covers other ports.", entry))
		default:
			gone = append(gone, entry)
		}
	}
	if slices.ContainsFunc(h.allowedAtStart, func(entry string) bool { return allows(entry, name, port) }) {
		staying = append(staying, guard.Setting+" still names it, and Rote cannot change that.")
	}
	if othersOfName && port == "" {
		gone = gone[1:]
	}
	return staying, q.AllowedHosts.Forget(ctx, gone)
}

// allows reports whether an entry of an allowed list names a host. A host with no port is reached at 80 or 443.
func allows(entry, name, port string) bool {
	entryName, entryPort := nameAndPort(entry)
	if entryName != name {
		return false
	}
	if port == "" {
		return slices.Contains([]string{"", "80", "443"}, entryPort)
	}
	return entryPort == "" || entryPort == port
}

func nameAndPort(entry string) (name, port string) {
	entry = strings.ToLower(strings.TrimSpace(entry))
	name, port, err := net.SplitHostPort(entry)
	if err != nil {
		name = strings.Trim(entry, "[]")
	}
	return strings.TrimSuffix(name, "."), port
}
