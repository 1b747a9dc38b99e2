// Package hosts is the service for what belongs to a site as a whole: its named secrets, its saved sign-ins,
// who may use it, and forgetting it.
package hosts

import (
	"context"
	"slices"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/automate/library"
	"rote/internal/model/host"
	"rote/internal/model/paging"
	"rote/internal/model/scope"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

const maxIdentityProviders = 20

// Hosts manages the sites that Rote has met.
type Hosts struct {
	store   *db.DB
	library *library.Library
	vault   *Vault
	// allowedAtStart has the entries of guard.Setting, which only whoever starts Rote can change.
	allowedAtStart []string
	// stopRuns cancels a host's runs and waits for them to end.
	stopRuns func(ctx context.Context, host string) error
}

// New returns the service.
func New(store *db.DB, skills *library.Library, vault *Vault, allowedAtStart []string, stopRuns func(ctx context.Context, host string) error) *Hosts {
	return &Hosts{store: store, library: skills, vault: vault, allowedAtStart: allowedAtStart, stopRuns: stopRuns}
}

// List returns a page of the hosts whose name contains search.
func (h *Hosts) List(ctx context.Context, search, after string, limit int) (paging.Page[host.Host], error) {
	return h.store.Hosts.List(ctx, search, after, limit)
}

// Detail is one host with its named secrets and saved sign-ins, without their content.
type Detail struct {
	host.Host
	Secrets []host.Secret `json:"secrets"`
	SignIns []host.SignIn `json:"sign_ins"`
	Extras  host.Extras   `json:"-"`
}

// Get returns one host.
func (h *Hosts) Get(ctx context.Context, host string) (d Detail, err error) {
	if host, err = visibleHost(ctx, host); err != nil {
		return d, err
	}
	if d.Host, err = h.store.Hosts.Get(ctx, host); err != nil {
		return d, err
	}
	if d.Secrets, err = h.store.Secrets.All(ctx, host); err != nil {
		return d, err
	}
	if d.Extras, err = h.store.Hosts.Extras(ctx, host); err != nil {
		return d, err
	}
	d.SignIns, err = h.store.SignIns.All(ctx, host)
	return d, err
}

// SetSecret stores or replaces a named secret. The host need not be known yet.
func (h *Hosts) SetSecret(ctx context.Context, host, name string, input SecretInput) error {
	named, err := h.vault.check(name, input)
	if err != nil {
		return err
	}
	auth.Note(ctx, "Named %s", name)
	return h.edit(ctx, host, func(q *db.Queries, host string) error { return q.Secrets.Save(ctx, host, named, input.Value) })
}

// DeleteSecret erases a named secret.
func (h *Hosts) DeleteSecret(ctx context.Context, host, name string) error {
	return erase(ctx, "named secret", host, name, h.store.Secrets.Delete)
}

// ClearSignIn erases a saved sign-in.
func (h *Hosts) ClearSignIn(ctx context.Context, host, name string) error {
	return erase(ctx, "saved sign-in", host, name, h.store.SignIns.Delete)
}

// SetIdentityProviders lists the other hosts on which a host's secrets may be typed.
func (h *Hosts) SetIdentityProviders(ctx context.Context, host string, names []string) error {
	if len(names) > maxIdentityProviders {
		return fault.Invalid("identity_providers", "has more than %d hosts", maxIdentityProviders)
	}
	var providers []string
	for _, name := range names {
		provider, err := skill.ParseHost(name)
		if err != nil {
			return fault.Invalid("identity_providers", "%.80q is not a site's name and port", name)
		}
		providers = append(providers, provider)
	}
	slices.Sort(providers)
	return h.edit(ctx, host, func(q *db.Queries, host string) error {
		return q.Hosts.SetIdentityProviders(ctx, host, slices.Compact(providers))
	})
}

func (h *Hosts) edit(ctx context.Context, host string, change func(q *db.Queries, host string) error) error {
	host, err := visibleHost(ctx, host)
	if err != nil {
		return err
	}
	return h.store.Tx(ctx, func(q *db.Queries) error {
		if err := q.Hosts.Add(ctx, host); err != nil {
			return err
		}
		return change(q, host)
	})
}

func erase(ctx context.Context, what, host, name string, remove func(ctx context.Context, host, name string) (bool, error)) error {
	host, err := visibleHost(ctx, host)
	if err != nil {
		return err
	}
	auth.Note(ctx, "Named %s", name)
	found, err := remove(ctx, host, name)
	if err == nil && !found {
		return fault.NotFound("There is no such %s.", what)
	}
	return err
}

// visibleHost reads a host's name, and refuses a host that is hidden from the context.
func visibleHost(ctx context.Context, name string) (string, error) {
	host, err := skill.ParseHost(name)
	if err != nil {
		return "", err
	}
	return host, scope.CheckHost(ctx, host)
}
