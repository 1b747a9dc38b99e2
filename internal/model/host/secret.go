package host

import (
	"time"

	"rote/internal/model/skill"
)

// SecretSource is where a named secret's value comes from.
type SecretSource string

// The sources of a named secret.
const (
	SecretValue    SecretSource = "value"
	SecretVariable SecretSource = "variable"
	SecretFile     SecretSource = "file"
)

// Secret is a named secret without its value.
type Secret struct {
	Name   string       `json:"name"`
	Source SecretSource `json:"source"`
	// Binding is the name of the variable or the file.
	Binding   string    `json:"binding,omitempty"`
	UpdatedAt time.Time `json:"updated_at"`
}

// OpenSecret is a named secret with the value that was entered for it, if any.
type OpenSecret struct {
	Secret
	Value string `json:"-"`
}

// SignIn is a saved sign-in without its content.
type SignIn struct {
	Name string `json:"name"`
	// Renewing is set while a run signs in again.
	Renewing bool `json:"renewing"`
	// Problem says why the last renewal failed. It is empty if none did.
	Problem   string    `json:"problem,omitempty"`
	UpdatedAt time.Time `json:"updated_at"`
}

// Renewal is the run that signs in again.
type Renewal struct {
	Task   string             `json:"task"`
	Inputs []skill.NamedValue `json:"inputs,omitempty"`
	URL    string             `json:"url"`
}

// OpenSignIn is a saved sign-in, unsealed.
type OpenSignIn struct {
	Host, Name string
	// Version grows with each renewal, so that a run can tell whether another has renewed since it started.
	Version int
	// State is the browser's cookies and storage.
	State   []byte
	Renewal Renewal
	// Rejected has keyed hashes of the credentials that the site refused.
	Rejected [][]byte
	// Renewing is set while a live process has claimed the renewal.
	Renewing bool
}
