package hosts

import "context"

// maxNames is as many hosts as a person can choose from. Beyond it, a host's own page leads to its skills and runs.
const maxNames = 200

// Names lists hosts for a filter to offer.
func (h *Hosts) Names(ctx context.Context) ([]string, error) {
	return h.store.Hosts.Names(ctx, maxNames)
}
