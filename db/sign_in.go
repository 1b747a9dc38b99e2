package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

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
	Task string `json:"task"`
	URL  string `json:"url"`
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

func signInPlace(part, host, name string) string { return "sign-in " + part + " " + host + " " + name }

// SaveSignIn stores a sign-in that has just worked.
func (q *Queries) SaveSignIn(ctx context.Context, host, name string, state []byte, renewal Renewal) error {
	sealed, err := q.sealJSON(signInPlace("renewal", host, name), renewal)
	if err != nil {
		return err
	}
	return q.exec(ctx, `INSERT INTO sign_ins (host, name, version, state, renewal) VALUES ($1, $2, 1, $3, $4)
		ON CONFLICT (host, name) DO UPDATE SET version = sign_ins.version + 1, state = $3, renewal = $4, renewer = 0, problem = '', updated_at = now()`,
		host, name, q.sealer.Seal(signInPlace("state", host, name), state), sealed)
}

// RefreshSignIn keeps the cookies that a site rotated during a run, unless the sign-in was renewed meanwhile.
func (q *Queries) RefreshSignIn(ctx context.Context, used OpenSignIn, state []byte) error {
	return q.exec(ctx, `UPDATE sign_ins SET state = $4 WHERE host = $1 AND name = $2 AND version = $3`,
		used.Host, used.Name, used.Version, q.sealer.Seal(signInPlace("state", used.Host, used.Name), state))
}

// OpenSignIn unseals a saved sign-in.
func (q *Queries) OpenSignIn(ctx context.Context, host, name string) (OpenSignIn, error) {
	return one(ctx, q, "saved sign-in", func(row pgx.CollectableRow) (OpenSignIn, error) {
		s := OpenSignIn{Host: host, Name: name}
		var state, renewal []byte
		err := row.Scan(&s.Version, &state, &renewal, &s.Rejected, &s.Renewing)
		if err != nil {
			return s, err
		}
		if s.State, err = q.sealer.Open(signInPlace("state", host, name), state); err != nil {
			return s, err
		}
		return s, q.openJSON(signInPlace("renewal", host, name), renewal, &s.Renewal)
	}, `SELECT version, state, renewal, rejected, renewer IN (`+liveProcesses+`) FROM sign_ins WHERE host = $1 AND name = $2`, host, name)
}

// SignIns lists a host's saved sign-ins.
func (q *Queries) SignIns(ctx context.Context, host string) ([]SignIn, error) {
	return collect(ctx, q, pgx.RowToStructByPos[SignIn],
		`SELECT name, renewer IN (`+liveProcesses+`), problem, updated_at FROM sign_ins WHERE host = $1 ORDER BY name`, host)
}

// ClaimRenewal makes a process the one renewer of a sign-in's version. The credentials count as rejected from now on,
// until EndRenewal says otherwise, so that a crash in mid-renewal cannot lead to a second try.
func (q *Queries) ClaimRenewal(ctx context.Context, expired OpenSignIn, process int32, credentials []byte) (bool, error) {
	return q.changed(ctx, `UPDATE sign_ins SET renewer = $4, rejected = rejected || $5::bytea
		WHERE host = $1 AND name = $2 AND version = $3 AND renewer NOT IN (`+liveProcesses+`) AND NOT $5 = ANY (rejected)`,
		expired.Host, expired.Name, expired.Version, process, credentials)
}

// EndRenewal gives up the claim. Credentials that the site did not refuse are passed, and may be used again.
func (q *Queries) EndRenewal(ctx context.Context, host, name string, notRefused []byte, problem string) error {
	return q.exec(ctx, `UPDATE sign_ins SET renewer = 0, rejected = array_remove(rejected, $3), problem = $4 WHERE host = $1 AND name = $2`,
		host, name, notRefused, problem)
}

// AcceptCredentials takes credentials off a sign-in's rejected list, because they have just worked.
func (q *Queries) AcceptCredentials(ctx context.Context, host, name string, credentials []byte) error {
	return q.exec(ctx, `UPDATE sign_ins SET rejected = array_remove(rejected, $3) WHERE host = $1 AND name = $2`, host, name, credentials)
}

// DeleteSignIn erases a saved sign-in and reports whether there was one.
func (q *Queries) DeleteSignIn(ctx context.Context, host, name string) (bool, error) {
	return q.changed(ctx, `DELETE FROM sign_ins WHERE host = $1 AND name = $2`, host, name)
}
