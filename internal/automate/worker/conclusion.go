package worker

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"rote/db"
	"rote/internal/automate/library"
	"rote/internal/model/correction"
	"rote/internal/model/host"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

// changes is what a run stores besides itself. Any part may be nil.
type changes struct {
	outcome   *library.Outcome
	recording *library.Recording
	study     *library.Study
	amendment *library.Edit
	uses      []correction.Use
	// asksFirst is set if the recording has the steps of a skill that asks first.
	asksFirst bool
	// secrets are the named secrets that a person gave while teaching.
	secrets map[string]string
	signIn  *signInChange
}

// signInChange is new cookies and storage for a sign-in: either one that the site has rotated, or one to save under a name.
type signInChange struct {
	state       []byte
	rotated     *host.OpenSignIn
	name        string
	renewal     host.Renewal
	credentials []byte
}

// conclusion stores how a run ended, with all its changes, in one transaction.
type conclusion struct {
	worker  *Worker
	attempt int
	masker  *secret.Masker
	ended   run.Run
	matched skill.Skill
	changes changes
	files   []run.File
	// unstored is the last of the run's record.
	unstored run.Record
	// saved is what the replay took less than its skill's learning run.
	saved skill.Effort
}

// commit may be called again after an error. It works on a copy of the conclusion, and leaves alone a run that has ended
// or has another attempt.
func (c conclusion) commit(ctx context.Context, q *db.Queries) error {
	c.unstored.Events = slices.Clone(c.unstored.Events)
	attempt, err := c.lock(ctx, q)
	if err != nil || attempt.Status.Ended() || attempt.Number != c.attempt {
		return err
	}
	if c.ended.Status == run.Interrupted && !c.ended.Unsure {
		if queued, err := c.queueIfRepeatable(ctx, q, attempt); queued || err != nil {
			return err
		}
	}
	for _, store := range []func(context.Context, *db.Queries) error{c.storeSkill, c.countCorrections, c.storeSecrets, c.storeSignIn, c.storeFiles} {
		if err := store(ctx, q); err != nil {
			return err
		}
	}
	return q.Runs.Conclude(ctx, c.ended, c.saved, c.unstored)
}

// queueIfRepeatable gives an interrupted run another attempt, if its record shows that this is safe.
func (c *conclusion) queueIfRepeatable(ctx context.Context, q *db.Queries, attempt db.Attempt) (queued bool, err error) {
	if err := q.Runs.AddRecord(ctx, c.ended.ID, 0, c.unstored); err != nil {
		return false, err
	}
	c.unstored = run.Record{}
	record, err := q.Runs.Record(ctx, c.ended.ID)
	if err != nil || !repeatable(attempt, record) {
		return false, err
	}
	return true, queueAgain(ctx, q, c.worker.queue, attempt, record, c.ended.Failure)
}

// lock takes the run's hosts in order, since a skill that took over may belong to another one, and then the run.
func (c *conclusion) lock(ctx context.Context, q *db.Queries) (db.Attempt, error) {
	hosts := []string{c.ended.Host, cmp.Or(c.matched.Host, c.ended.Host)}
	slices.Sort(hosts)
	for _, host := range slices.Compact(hosts) {
		if err := q.Hosts.Lock(ctx, host); err != nil {
			return db.Attempt{}, err
		}
	}
	return q.Runs.LockAttempt(ctx, c.ended.ID)
}

func (c *conclusion) addEvent(kind run.EventKind, name string, text say.Text) {
	c.unstored.Events = append(c.unstored.Events, run.RawEvent{Kind: kind, Name: name, Text: text}.Masked(c.masker.Mask, time.Now()))
}

func (c *conclusion) countCorrections(ctx context.Context, q *db.Queries) error {
	switchedOff, err := c.worker.options.Packs.Count(ctx, q, c.changes.uses)
	for _, id := range slices.Sorted(slices.Values(switchedOff)) {
		c.addEvent(run.EventCorrection, id, say.Textf("A correction has failed too often in a row, so it is now switched off."))
	}
	return err
}

// storeSecrets keeps those of a person's named secrets that the recorded steps use.
func (c *conclusion) storeSecrets(ctx context.Context, q *db.Queries) error {
	recording := c.changes.recording
	if recording == nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(c.changes.secrets)) {
		uses := func(s skill.Step) bool { return slices.Contains(s.References(), skill.Reference{Name: name}) }
		if !slices.ContainsFunc(recording.Draft.Steps, uses) {
			continue
		}
		if err := q.Secrets.Save(ctx, recording.Host, host.Secret{Name: name, Source: host.SecretValue}, c.changes.secrets[name]); err != nil {
			return err
		}
		c.addEvent(run.EventCoach, "secret", say.Textf("Saved the named secret “%s” for %s.", name, recording.Host))
	}
	return nil
}

func (c *conclusion) storeSignIn(ctx context.Context, q *db.Queries) error {
	change := c.changes.signIn
	if change == nil {
		return nil
	}
	if change.rotated != nil {
		return q.SignIns.Refresh(ctx, *change.rotated, change.state)
	}
	if err := q.SignIns.Save(ctx, c.ended.Host, change.name, change.state, change.renewal); err != nil {
		return err
	}
	c.addEvent(run.EventSignIn, "saved", say.Textf("Saved the sign-in as “%s”.", change.name))
	return q.SignIns.AcceptCredentials(ctx, c.ended.Host, change.name, change.credentials)
}

func (c *conclusion) storeFiles(ctx context.Context, q *db.Queries) error {
	for _, file := range c.files {
		if err := q.Runs.AddFile(ctx, c.ended.ID, file); err != nil {
			return err
		}
	}
	return nil
}
