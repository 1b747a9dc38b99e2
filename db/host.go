package db

import (
	"context"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/host"
	"rote/internal/model/paging"
	"rote/internal/model/scope"
)

// selectHosts reads the tallies that triggers keep, and counts only the runs that have not ended. Its 0 stands for Files.
const selectHosts = `SELECT h.name, h.identity_providers, h.restricted, s.*,
	ended.runs + open.runs, ended.recent + open.runs, ended.failures,
	(SELECT created_at FROM runs WHERE host BETWEEN h.name AND h.name ORDER BY host DESC, id DESC LIMIT 1), 0,
	(SELECT count(*) FROM host_secrets WHERE host = h.name), (SELECT count(*) FROM sign_ins WHERE host = h.name)
	FROM hosts h,
	LATERAL (SELECT coalesce(sum(skills), 0), coalesce(sum(skills) FILTER (WHERE state = 'trusted'), 0),
		coalesce(sum(skills) FILTER (WHERE state = 'probation'), 0), coalesce(sum(skills) FILTER (WHERE state = 'quarantine'), 0)
		FROM skill_tallies WHERE host = h.name) s,
	LATERAL (SELECT coalesce(sum(runs), 0), coalesce(sum(runs) FILTER (WHERE day > ` + today + ` - 7), 0),
		coalesce(sum(runs) FILTER (WHERE day > ` + today + ` - 7 AND status IN ('failed', 'interrupted')), 0)
		FROM run_tallies WHERE host = h.name) ended (runs, recent, failures),
	LATERAL (SELECT count(*) FROM runs WHERE host = h.name AND ` + unended + `) open (runs)`

func scanHost(ctx context.Context) pgx.RowToFunc[host.Host] {
	hidden := hiddenHosts(ctx)
	return func(row pgx.CollectableRow) (host.Host, error) {
		host, err := pgx.RowToStructByPos[host.Host](row)
		host.IdentityProviders = slices.DeleteFunc(host.IdentityProviders, func(name string) bool { return slices.Contains(hidden, name) })
		return host, err
	}
}

// Lock makes the rest of this transaction the only one that changes a host's skills and runs.
func (q hostStore) Lock(ctx context.Context, host string) error {
	return q.exec(ctx, `SELECT pg_advisory_xact_lock($1, hashtext($2))`, lockHost, host)
}

// Add locks a host, and makes it if it is new. It refuses one that is hidden.
func (q hostStore) Add(ctx context.Context, host string) error {
	if err := scope.CheckHost(ctx, host); err != nil {
		return err
	}
	if err := q.Lock(ctx, host); err != nil {
		return err
	}
	return q.exec(ctx, `INSERT INTO hosts (name) VALUES ($1) ON CONFLICT DO NOTHING`, host)
}

// Get returns one host.
func (q hostStore) Get(ctx context.Context, name string) (host.Host, error) {
	host, err := one(ctx, q, "host", scanHost(ctx), selectHosts+` WHERE h.name = $1 AND h.name <> ALL($2)`, name, hiddenHosts(ctx))
	if err == nil {
		err = q.conn.QueryRow(ctx, `SELECT count(*) FROM run_files f JOIN runs ON runs.id = f.run_id WHERE runs.host = $1`, name).Scan(&host.Files)
	}
	return host, err
}

// List lists hosts by name.
func (q hostStore) List(ctx context.Context, search, after string, limit int) (paging.Page[host.Host], error) {
	var c conditions
	c.and(`h.name > ? AND strpos(h.name, ?) > 0`, after, strings.ToLower(strings.TrimSpace(search)))
	c.visible(ctx, "h.name")
	hosts, err := collect(ctx, q, scanHost(ctx), selectHosts+c.page("h.name", limit), c.args...)
	return paged(hosts, limit, func(h host.Host) string { return h.Name }), err
}

// IdentityProviders lists the other hosts on which a host's secrets may be typed.
func (q hostStore) IdentityProviders(ctx context.Context, host string) ([]string, error) {
	return collect(ctx, q, pgx.RowTo[string], `SELECT unnest(identity_providers) FROM hosts WHERE name = $1`, host)
}

// SetIdentityProviders replaces that list. A hidden host stays on it, since whoever edits the list was not shown it.
func (q hostStore) SetIdentityProviders(ctx context.Context, host string, providers []string) error {
	return q.exec(ctx, `UPDATE hosts SET identity_providers = ARRAY(
			SELECT unnest($2::text[]) COLLATE "C" UNION SELECT kept FROM unnest(identity_providers) kept WHERE kept = ANY($3) ORDER BY 1)
		WHERE name = $1 AND name <> ALL($3)`, host, providers, hiddenHosts(ctx))
}

// NotifyForgotten sends "host id" on ForgetChannel for each skill of a host that a process may hold in memory.
// It names the skills, because the host may have been taught again by the time that the notification arrives.
func (q hostStore) NotifyForgotten(ctx context.Context, host string) error {
	return q.exec(ctx, `SELECT pg_notify($1, host || ' ' || id) FROM skills
		WHERE host = $2 AND EXISTS (SELECT FROM revisions WHERE skill_id = skills.id AND script IS NULL)`, ForgetChannel, host)
}

// Delete erases a host with all that came from it, takes it off the other hosts' identity providers,
// and returns how many skills it had.
func (q hostStore) Delete(ctx context.Context, host string) (int, error) {
	return scalar[int](ctx, q, `WITH gone AS (DELETE FROM hosts WHERE name = $1),
		others AS (UPDATE hosts SET identity_providers = array_remove(identity_providers, $1) WHERE name <> $1 AND $1 = ANY(identity_providers))
		SELECT count(*) FROM skills WHERE host = $1`, host)
}

// HasNamed reports whether Rote knows a host with this name and any port.
func (q hostStore) HasNamed(ctx context.Context, name string) (bool, error) {
	return scalar[bool](ctx, q, `SELECT EXISTS (SELECT FROM hosts WHERE starts_with(name, $1 || ':'))`, name)
}
