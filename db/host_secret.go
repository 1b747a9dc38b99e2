package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// SecretSource is where a named secret's value comes from.
type SecretSource string

// The sources of a named secret.
const (
	SecretValue    SecretSource = "value"
	SecretVariable SecretSource = "variable"
	SecretFile     SecretSource = "file"
)

// HostSecret is a named secret without its value.
type HostSecret struct {
	Name   string       `json:"name"`
	Source SecretSource `json:"source"`
	// Binding is the name of the variable or the file.
	Binding   string    `json:"binding,omitempty"`
	UpdatedAt time.Time `json:"updated_at"`
}

func secretPlace(host, name string) string { return "secret " + host + " " + name }

// SaveHostSecret stores or replaces a named secret.
func (q *Queries) SaveHostSecret(ctx context.Context, host string, named HostSecret, value string) error {
	return q.exec(ctx, `INSERT INTO host_secrets (host, name, source, binding, value) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (host, name) DO UPDATE SET source = $3, binding = $4, value = $5, updated_at = now()`,
		host, named.Name, named.Source, named.Binding, q.sealer.Seal(secretPlace(host, named.Name), []byte(value)))
}

// HostSecrets lists a host's named secrets.
func (q *Queries) HostSecrets(ctx context.Context, host string) ([]HostSecret, error) {
	return collect(ctx, q, pgx.RowToStructByPos[HostSecret], `SELECT name, source, binding, updated_at FROM host_secrets WHERE host = $1 ORDER BY name`, host)
}

// OpenSecret is a named secret with the value that was entered for it, if any.
type OpenSecret struct {
	HostSecret
	Value string `json:"-"`
}

// OpenHostSecrets unseals a host's named secrets.
func (q *Queries) OpenHostSecrets(ctx context.Context, host string) ([]OpenSecret, error) {
	return collect(ctx, q, func(row pgx.CollectableRow) (s OpenSecret, err error) {
		var value []byte
		if err = row.Scan(&s.Name, &s.Source, &s.Binding, &value); err == nil {
			value, err = q.sealer.Open(secretPlace(host, s.Name), value)
		}
		s.Value = string(value)
		return s, err
	}, `SELECT name, source, binding, value FROM host_secrets WHERE host = $1 ORDER BY name`, host)
}

// DeleteHostSecret erases a named secret and reports whether there was one.
func (q *Queries) DeleteHostSecret(ctx context.Context, host, name string) (bool, error) {
	return q.changed(ctx, `DELETE FROM host_secrets WHERE host = $1 AND name = $2`, host, name)
}
