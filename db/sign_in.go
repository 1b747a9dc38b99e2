package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/host"
	"rote/internal/model/scope"
)

func signInPlace(part, host, name string) string { return "sign-in " + part + " " + host + " " + name }

// Save stores a sign-in that has just worked.
func (q signInStore) Save(ctx context.Context, host, name string, state []byte, renewal host.Renewal) error {
	if err := scope.CheckHost(ctx, host); err != nil {
		return err
	}
	sealed := q.sealed(signInPlace("renewal", host, name), renewal)
	return q.exec(ctx, `INSERT INTO sign_ins (host, name, version, state, renewal) VALUES ($1, $2, 1, $3, $4)
		ON CONFLICT (host, name) DO UPDATE SET version = sign_ins.version + 1, state = $3, renewal = $4, renewer = 0, problem = '', updated_at = now()`,
		host, name, q.sealer.Seal(signInPlace("state", host, name), state), sealed)
}

// Refresh keeps the cookies that a site rotated during a run, unless the sign-in was renewed meanwhile.
func (q signInStore) Refresh(ctx context.Context, used host.OpenSignIn, state []byte) error {
	return q.exec(ctx, `UPDATE sign_ins SET state = $4 WHERE host = $1 AND name = $2 AND version = $3`,
		used.Host, used.Name, used.Version, q.sealer.Seal(signInPlace("state", used.Host, used.Name), state))
}

// Open unseals a saved sign-in.
func (q signInStore) Open(ctx context.Context, hostName, name string) (host.OpenSignIn, error) {
	if err := scope.CheckHost(ctx, hostName); err != nil {
		return host.OpenSignIn{}, err
	}
	return one(ctx, q, "saved sign-in", func(row pgx.CollectableRow) (host.OpenSignIn, error) {
		s := host.OpenSignIn{Host: hostName, Name: name}
		var state, renewal []byte
		err := row.Scan(&s.Version, &state, &renewal, &s.Rejected, &s.Renewing)
		if err != nil {
			return s, err
		}
		if s.State, err = q.sealer.Open(signInPlace("state", hostName, name), state); err != nil {
			return s, err
		}
		return s, q.openJSON(signInPlace("renewal", hostName, name), renewal, &s.Renewal)
	}, `SELECT version, state, renewal, rejected, renewer IN (`+liveProcesses+`) FROM sign_ins WHERE host = $1 AND name = $2`, hostName, name)
}

// All lists a host's saved sign-ins.
func (q signInStore) All(ctx context.Context, hostName string) ([]host.SignIn, error) {
	if err := scope.CheckHost(ctx, hostName); err != nil {
		return nil, err
	}
	return collect(ctx, q, pgx.RowToStructByPos[host.SignIn],
		`SELECT name, renewer IN (`+liveProcesses+`), problem, updated_at FROM sign_ins WHERE host = $1 ORDER BY name`, hostName)
}

// ClaimRenewal makes a process the one renewer of a sign-in's version. The credentials count as rejected from now on,
// until EndRenewal says otherwise, so that a crash in mid-renewal cannot lead to a second try.
func (q signInStore) ClaimRenewal(ctx context.Context, expired host.OpenSignIn, process int32, credentials []byte) (bool, error) {
	return q.changed(ctx, `UPDATE sign_ins SET renewer = $4, rejected = rejected || $5::bytea
		WHERE host = $1 AND name = $2 AND version = $3 AND renewer NOT IN (`+liveProcesses+`) AND NOT $5 = ANY (rejected)`,
		expired.Host, expired.Name, expired.Version, process, credentials)
}

// EndRenewal gives up the claim. Credentials that the site did not refuse are passed, and may be used again.
func (q signInStore) EndRenewal(ctx context.Context, host, name string, notRefused []byte, problem string) error {
	return q.exec(ctx, `UPDATE sign_ins SET renewer = 0, rejected = array_remove(rejected, $3), problem = $4 WHERE host = $1 AND name = $2`,
		host, name, notRefused, problem)
}

// AcceptCredentials takes credentials off a sign-in's rejected list, because they have just worked.
func (q signInStore) AcceptCredentials(ctx context.Context, host, name string, credentials []byte) error {
	return q.exec(ctx, `UPDATE sign_ins SET rejected = array_remove(rejected, $3) WHERE host = $1 AND name = $2`, host, name, credentials)
}

// Delete erases a saved sign-in and reports whether there was one.
func (q signInStore) Delete(ctx context.Context, host, name string) (bool, error) {
	if err := scope.CheckHost(ctx, host); err != nil {
		return false, err
	}
	// A checkpoint may hold a copy of its cookies.
	return q.changed(ctx, `WITH copies AS (DELETE FROM checkpoints USING runs WHERE runs.id = run_id AND $1 IN (runs.host, runs.other_host)
			AND EXISTS (SELECT FROM sign_ins WHERE host = $1 AND name = $2))
		DELETE FROM sign_ins WHERE host = $1 AND name = $2`, host, name)
}
