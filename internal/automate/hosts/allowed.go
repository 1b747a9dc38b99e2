package hosts

import (
	"context"
	"net/url"
	"strings"

	"rote/internal/engine/guard"
	"rote/internal/model/host"
	"rote/internal/platform/fault"
)

const maxAllowed, maxEntryLength = 200, 260

// Allowed lists the private hosts that admins have allowed.
func (h *Hosts) Allowed(ctx context.Context) ([]host.AllowedEntry, error) {
	return h.store.AllowedHosts.All(ctx)
}

// Allow lets every process reach a private host or network, and returns the entry as it is stored. An address stands for its host and port.
func (h *Hosts) Allow(ctx context.Context, entry, by string) (string, error) {
	entry = strings.ToLower(strings.TrimSpace(entry))
	if address, err := url.Parse(entry); err == nil && address.Host != "" {
		entry = address.Host
	}
	if _, err := guard.New([]string{entry}); err != nil || entry == "" || len(entry) > maxEntryLength || strings.Contains(entry, ",") {
		return "", fault.Invalid("entry", "must be one host, a host and port, or a network such as 10.1.0.0/16")
	}
	listed, err := h.store.AllowedHosts.Entries(ctx)
	if err != nil {
		return "", err
	}
	if len(listed) >= maxAllowed {
		return "", fault.Invalid("entry", "would pass the limit of %d; remove one, or allow a network", maxAllowed)
	}
	added, err := h.store.AllowedHosts.Add(ctx, entry, by)
	if err == nil && !added {
		return "", fault.Invalid("entry", "is allowed already")
	}
	return entry, err
}

// Disallow takes an entry off the list, and returns it.
func (h *Hosts) Disallow(ctx context.Context, id string) (string, error) {
	return h.store.AllowedHosts.Delete(ctx, id)
}
