package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/host"
	"rote/internal/model/scope"
)

func secretPlace(host, name string) string { return "secret " + host + " " + name }

// Save stores or replaces a named secret.
func (q secretStore) Save(ctx context.Context, host string, named host.Secret, value string) error {
	if err := scope.CheckHost(ctx, host); err != nil {
		return err
	}
	return q.exec(ctx, `INSERT INTO host_secrets (host, name, source, binding, value) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (host, name) DO UPDATE SET source = $3, binding = $4, value = $5, updated_at = now()`,
		host, named.Name, named.Source, named.Binding, q.sealer.Seal(secretPlace(host, named.Name), []byte(value)))
}

// All lists a host's named secrets.
func (q secretStore) All(ctx context.Context, hostName string) ([]host.Secret, error) {
	if err := scope.CheckHost(ctx, hostName); err != nil {
		return nil, err
	}
	return collect(ctx, q, pgx.RowToStructByPos[host.Secret], `SELECT name, source, binding, updated_at FROM host_secrets WHERE host = $1 ORDER BY name`, hostName)
}

// Open unseals a host's named secrets.
func (q secretStore) Open(ctx context.Context, hostName string) ([]host.OpenSecret, error) {
	if err := scope.CheckHost(ctx, hostName); err != nil {
		return nil, err
	}
	return collect(ctx, q, func(row pgx.CollectableRow) (s host.OpenSecret, err error) {
		var value []byte
		if err = row.Scan(&s.Name, &s.Source, &s.Binding, &value); err == nil {
			value, err = q.sealer.Open(secretPlace(hostName, s.Name), value)
		}
		s.Value = string(value)
		return s, err
	}, `SELECT name, source, binding, value FROM host_secrets WHERE host = $1 ORDER BY name`, hostName)
}

// Delete erases a named secret and reports whether there was one.
func (q secretStore) Delete(ctx context.Context, host, name string) (bool, error) {
	if err := scope.CheckHost(ctx, host); err != nil {
		return false, err
	}
	return q.changed(ctx, `DELETE FROM host_secrets WHERE host = $1 AND name = $2`, host, name)
}
