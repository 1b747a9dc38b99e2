// Package host holds what Rote keeps about a host: access, secrets and sign-ins.
package host

import (
	"time"
)

// AllowedEntry is a private host, with or without a port, or a network that an admin has allowed.
type AllowedEntry struct {
	ID, Entry, By string
	CreatedAt     time.Time
}

// Host is a site, with a count of everything that came from it.
type Host struct {
	Name              string   `json:"host"`
	IdentityProviders []string `json:"identity_providers"`
	// Restricted keeps the host from all but admins and those whom its HostAccess names.
	Restricted bool `json:"restricted"`
	// Skills includes the deprecated ones, which the three states leave out.
	Skills      int `json:"skills"`
	Trusted     int `json:"trusted"`
	Probation   int `json:"probation"`
	Quarantined int `json:"quarantined"`
	Runs        int `json:"runs"`
	// RecentRuns and RecentFailures cover the last 7 days in UTC.
	RecentRuns     int        `json:"recent_runs"`
	RecentFailures int        `json:"recent_failures"`
	LastRunAt      *time.Time `json:"last_run_at"`
	// Files is counted for one host, and not in a list.
	Files       int `json:"files,omitempty"`
	SecretCount int `json:"secret_count"`
	SignInCount int `json:"sign_in_count"`
}

// Access says who besides admins may use a host. The names count only while it is restricted.
type Access struct {
	Restricted bool     `json:"restricted"`
	People     []string `json:"people"`
	Tokens     []string `json:"tokens"`
}

// Grantee is a person or token that a restricted host can name.
type Grantee struct {
	Name, Role string
	// Maker is empty for a person.
	Maker string
}

// Extras counts what goes with a forgotten host besides what Host counts.
type Extras struct{ Corrections, Batches int }
