package db

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/run"
	"rote/internal/model/scope"
	"rote/internal/model/skill"
	"rote/internal/model/webhook"
	"rote/internal/platform/fault"
)

// subject is what a run is about, as people see it.
type subject struct {
	Task string `json:"task"`
	URL  string `json:"url"`
	run.Setup
	Call *run.KeptCall `json:"call,omitempty"`
}

const (
	selectRuns = `SELECT id, host, status, via, subject, result, skill_id, skill_rev, skill_state, duration_ms,
		model_calls, prompt_tokens, completion_tokens, cost, made_by, created_at,
		coalesce(call_id, id), call_number, coalesce(next_run, ''), asks_outcome, marked_done, landed FROM runs`
	unended = `status IN ('queued', 'running', 'waiting')`
	// runVisible takes the hidden hosts as $2.
	runVisible = `host <> ALL($2) AND coalesce(other_host, '') <> ALL($2)`
)

func (q runStore) scanRun(row pgx.CollectableRow) (run.Run, error) {
	var r run.Run
	var about subject
	var result storedResult
	var sealedSubject, sealedResult []byte
	var skillID *string
	var ref run.SkillRef
	err := row.Scan(&r.ID, &r.Host, &r.Status, &r.Via, &sealedSubject, &sealedResult, &skillID, &ref.Rev, &ref.State, &r.DurationMS,
		&r.ModelCalls, &r.PromptTokens, &r.CompletionTokens, &r.Cost, &r.By, &r.CreatedAt,
		&r.CallID, &r.CallNumber, &r.NextRunID, &r.AsksOutcome, &r.MarkedDone, &r.Landed)
	if err == nil {
		err = q.openJSON("run subject "+r.ID, sealedSubject, &about)
	}
	if err == nil && sealedResult != nil {
		err = q.openJSON("run result "+r.ID, sealedResult, &result)
	}
	r.Result = result.whole()
	if skillID != nil {
		ref.ID, r.Skill = *skillID, &ref
	}
	if r.Outputs == nil {
		r.Outputs = map[string]run.Output{}
	}
	r.Partial = append([]string{}, r.Partial...)
	r.Task, r.URL, r.Setup, r.Call = about.Task, about.URL, about.Setup, about.Call
	r.Corrections, r.Writes, r.Files = append([]string{}, r.Corrections...), append([]run.Write{}, r.Writes...), []run.File{}
	return r, err
}

// NewRun is a run to be stored.
type NewRun struct {
	Run  run.Run
	Call run.Call
	Task skill.Task
	// Process is the only process that can take the run, or 0 for any.
	Process int32
	// Retry is set if the caller gave an idempotency key.
	Retry *RetryKey
	// Follows is the latest run of the call that this one tries again, or "".
	Follows string
	// Opening are the first events of such a run, and AsksOutcome is as in run.Link.
	Opening     []run.Event
	AsksOutcome bool
}

// RetryKey recognises a request that is sent again.
type RetryKey struct{ key, request []byte }

// NewRetryKey ties a caller's idempotency key to the request as it was sent.
func (q runStore) NewRetryKey(by, key string, request run.Request) (*RetryKey, error) {
	body, err := json.Marshal(request)
	return &RetryKey{key: q.Hash("idempotency key", by, key), request: q.Hash("request", string(body))}, err
}

// ErrKeyErased answers a request that is sent again after its run was erased.
var ErrKeyErased = fault.New(fault.KindConflict, "The run with this Idempotency-Key has been erased, and may have written. To run the task again, use a new key.")

// ByRetryKey returns the id of the run that a key already made, or "". It fails if that run had another request, or has been erased.
func (q runStore) ByRetryKey(ctx context.Context, retry *RetryKey) (string, error) {
	type earlier struct {
		ID      string
		Request []byte
	}
	found, err := collect(ctx, q, pgx.RowToStructByPos[earlier], `SELECT id, request_hash FROM runs WHERE idempotency_key = $1
		UNION ALL SELECT '', NULL FROM erased_keys WHERE idempotency_key = $1`, retry.key)
	if err != nil || len(found) == 0 {
		return "", err
	}
	if found[0].ID == "" {
		return "", ErrKeyErased
	}
	if !bytes.Equal(found[0].Request, retry.request) {
		return "", fault.Invalid("Idempotency-Key", "was already used with another body")
	}
	return found[0].ID, nil
}

// Add stores a queued run, which works for the holder of the context's scope. It reports false if another run has its idempotency key.
func (q runStore) Add(ctx context.Context, n NewRun) (bool, error) {
	r := n.Run
	maker, err := scope.Of(ctx)
	if err != nil {
		return false, err
	}
	about := q.sealed("run subject "+r.ID, subject{r.Task, r.URL, r.Setup, r.Call})
	request := q.sealed("run request "+r.ID, Claim{Call: n.Call})
	if n.Retry == nil {
		n.Retry = &RetryKey{}
	}
	added, err := q.changed(ctx, `INSERT INTO runs (id, host, status, via, subject, request, terms, idempotency_key, request_hash, process, made_by, holder)
		VALUES ($1, $2, 'queued', $3, $4, $5, $6, $7, $8, $9, $10, $11) ON CONFLICT (idempotency_key) DO NOTHING`,
		r.ID, r.Host, r.Via, about, request, q.termsOf(n.Task), n.Retry.key, n.Retry.request, n.Process, r.By, maker.Holder)
	if err != nil || n.Follows == "" {
		return added, err
	}
	return true, q.follow(ctx, n)
}

// Get returns one run, without its files.
func (q runStore) Get(ctx context.Context, id string) (run.Run, error) {
	return one(ctx, q, "run", q.scanRun, selectRuns+` WHERE id = $1 AND `+runVisible, id, hiddenHosts(ctx))
}

// Claim is what a worker needs to perform a run.
type Claim struct {
	run.Call
	By     string       `json:"-"`
	Holder scope.Holder `json:"-"`
	// Attempt counts from 1.
	Attempt int `json:"-"`
	// CallNumber is as in run.Link.
	CallNumber int `json:"-"`
}

// Claim moves a queued run to running. Any other run is not found, so none starts twice.
func (q runStore) Claim(ctx context.Context, id string, process int32) (Claim, error) {
	return one(ctx, q, "queued run", func(row pgx.CollectableRow) (claim Claim, err error) {
		var sealed []byte
		if err = row.Scan(&sealed, &claim.By, &claim.Holder, &claim.Attempt, &claim.CallNumber); err == nil {
			err = q.openJSON("run request "+id, sealed, &claim)
		}
		return claim, err
	}, `UPDATE runs SET status = 'running', pinned = process <> 0, process = $2
		WHERE id = $1 AND status = 'queued' RETURNING request, made_by, holder, attempt, call_number`, id, process)
}

// QueueHolds reports whether at least so many runs are queued.
func (q runStore) QueueHolds(ctx context.Context, runs int) (bool, error) {
	return scalar[bool](ctx, q, `SELECT count(*) = $1 FROM (SELECT FROM runs WHERE status = 'queued' LIMIT $1) queued`, runs)
}

// Lock holds a run's row for this transaction and returns its status.
func (q runStore) Lock(ctx context.Context, id string) (run.Status, error) {
	return one(ctx, q, "run", pgx.RowTo[run.Status], `SELECT status FROM runs WHERE id = $1 AND `+runVisible+` FOR NO KEY UPDATE`, id, hiddenHosts(ctx))
}

// End stores a run's outcome and erases its scene and its request, secrets included.
func (q runStore) End(ctx context.Context, r run.Run, saved skill.Effort) error {
	about := q.sealed("run subject "+r.ID, subject{r.Task, r.URL, r.Setup, r.Call})
	result := q.sealed("run result "+r.ID, storedResultOf(r.Result))
	var ref run.SkillRef
	if r.Skill != nil {
		ref = *r.Skill
	}
	ended, err := q.changed(ctx, `WITH ended AS (UPDATE runs SET status = $2, via = $3, subject = $4, result = $5, request = NULL, asks_outcome = false,
			skill_id = nullif($6, ''), skill_rev = $7, skill_state = $8, duration_ms = $9, model_calls = $10, prompt_tokens = $11,
			completion_tokens = $12, cost = $13, saved_ms = $14, saved_calls = $15, saved_tokens = $16, saved_cost = $17
		WHERE id = $1 AND `+unended+` RETURNING id, coalesce(call_id, id) AS call),
		spent AS (DELETE FROM checkpoints WHERE $2 = 'succeeded' AND call_id = (SELECT call FROM ended)),
		erased AS (DELETE FROM scenes WHERE run_id = $1) SELECT pg_notify($18, id) FROM ended`,
		r.ID, r.Status, r.Via, about, result, ref.ID, ref.Rev, ref.State, r.DurationMS, r.ModelCalls, r.PromptTokens,
		r.CompletionTokens, r.Cost, saved.DurationMS, saved.ModelCalls, saved.Tokens, saved.Cost, EndChannel)
	if !ended || r.Status != run.Failed && r.Status != run.Interrupted {
		return err
	}
	return q.all.Webhooks.Announce(ctx, webhook.Notice{Kind: webhook.RunFailed, Host: r.Host, ID: r.ID})
}

// SetProgress shows how a running run is being attempted, and what it has asked of the model so far.
func (q runStore) SetProgress(ctx context.Context, id string, via run.Via, usage run.Usage) error {
	return q.exec(ctx, `UPDATE runs SET via = $2, model_calls = $3, prompt_tokens = $4, completion_tokens = $5, cost = $6 WHERE id = $1 AND `+unended,
		id, via, usage.ModelCalls, usage.PromptTokens, usage.CompletionTokens, usage.Cost)
}

// SetOtherHost ties a run to the host whose skill took over, so that forgetting that host cancels and erases the run too.
func (q runStore) SetOtherHost(ctx context.Context, id, host string) error {
	return q.exec(ctx, `UPDATE runs SET other_host = $2 WHERE id = $1`, id, host)
}

// AskCancel tells whichever process runs a locked run to stop it. One that asks for an outcome has no process, and ends at once.
func (q runStore) AskCancel(ctx context.Context, id string) error {
	asks, err := scalar[bool](ctx, q, `SELECT EXISTS (SELECT FROM runs WHERE id = $1 AND asks_outcome)`, id)
	if err != nil {
		return err
	}
	if asks {
		return q.EndUnattended(ctx, id, run.ErrCancelled)
	}
	return q.exec(ctx, `WITH asked AS (UPDATE runs SET cancel_asked = true WHERE id = $1 AND `+unended+` RETURNING id)
		SELECT pg_notify($2, id) FROM asked`, id, CancelChannel)
}

// Cancelled lists a process's runs that were asked to stop, in case it missed the notification.
func (q runStore) Cancelled(ctx context.Context, process int32) ([]string, error) {
	return collect(ctx, q, pgx.RowTo[string], `SELECT id FROM runs WHERE `+unended+` AND cancel_asked AND process = $1`, process)
}

// Unended lists a host's queued and running runs, the queued ones first.
func (q runStore) Unended(ctx context.Context, host string) ([]string, error) {
	return collect(ctx, q, pgx.RowTo[string], `SELECT id FROM runs WHERE `+unended+` AND $1 IN (host, other_host) ORDER BY status, id`, host)
}
