package webhooks

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/model/webhook"
	"rote/internal/platform/localpg/pgtest"
	"rote/internal/platform/secret"
)

func (r received) signedBy(secret string) bool {
	return must(standardwebhooks.NewWebhook(secret)).Verify(r.body, r.header) == nil
}

func TestAFailedRunIsToldWithASignatureAndWithoutItsValues(t *testing.T) {
	s := newService(t).start()
	hook := s.add(answering(204))
	r := run.Run{ID: db.NewID(), Host: shop, Task: `Refund "quincetree"`, Status: run.Failed, Skill: &run.SkillRef{ID: "s1"}}
	r.Failure, r.Writes = &run.Failure{Step: new(2), Reason: run.EffectMissing, Message: "No quincetree."}, []run.Write{{Step: 2}}
	r.Failure.Differences = []run.Difference{{Field: "drop[quincetree]", Name: "drop[{{slot:1}}]", Expected: "quincetree", Sent: "a quincetree"}}
	must(s.store.Runs.Add(dbtest.Context(t), db.NewRun{Run: r, Task: must(skill.ParseTask(r.Task))}))
	check(s.store.Runs.End(dbtest.Context(t), r, skill.Effort{}))
	s.announce(webhook.RunFailed, r.ID)

	got, page := <-hook.got, "https://rote.test/runs/"+r.ID
	var message Message
	check(json.Unmarshal(got.body, &message))
	want := Message{Type: webhook.RunFailed, Timestamp: message.Timestamp, Text: "A run on shop.test failed: effect missing. " + page, Data: Subject{
		ID: r.ID, Host: shop, URL: page, SkillID: "s1", Failure: &FailureSummary{Step: new(2), Reason: run.EffectMissing, MayHaveWritten: true},
	}}
	want.Data.Failure.Differences = []HeldField{{Field: "drop[{{slot:1}}]"}}
	if diff := cmp.Diff(want, message); diff != "" || strings.Contains(string(got.body), "quincetree") {
		t.Errorf("%s: %s", got.body, diff)
	}
	if !got.signedBy(hook.Secret) || got.signedBy(newSecret()) {
		t.Error("the signature does not go with the secret alone")
	}
}

func TestOnlyWhatIsCommittedAndWantedIsQueued(t *testing.T) {
	s := newService(t)
	batches, off := s.add(silent, webhook.BatchFinished), s.add(silent)
	must(s.Update(dbtest.Context(t), off.ID, Input{Enabled: new(false)}))
	_ = s.store.Tx(dbtest.Context(t), func(q *db.Queries) error {
		check(q.Webhooks.Announce(dbtest.Context(t), webhook.Notice{Kind: webhook.BatchFinished, Host: shop, ID: "undone"}))
		return errors.New("roll back")
	})
	check(s.store.Webhooks.Announce(dbtest.Context(t), webhook.Notice{Kind: webhook.BatchFinished, Host: "forgotten.test", ID: "gone"}))
	s.announce(webhook.RunFailed, "unwanted")
	s.announce(webhook.BatchFinished, "wanted")
	if got := s.deliveries(batches, ""); len(got) != 1 || got[0].SubjectID != "wanted" || len(s.deliveries(off, "")) != 0 {
		t.Errorf("queued %+v, and %+v while off", got, s.deliveries(off, ""))
	}
	must(s.store.Hosts.Delete(dbtest.Context(t), shop))
	if left := s.deliveries(batches, ""); len(left) != 0 {
		t.Errorf("a forgotten host left %+v", left)
	}
}

func TestRetries(t *testing.T) {
	s := newService(t).start()
	recovers, broken, gone := s.add(answering(500, 302, 200)), s.add(answering(500, 500, 500, 200)), s.add(answering(410))
	busy := s.add(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "4000000000")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	s.announce(webhook.RunWaiting, "erased-since")

	d := s.settled(recovers, webhook.DeliveryDelivered, 1)
	if len(d.Attempts) != 3 || len(recovers.got) != 3 || !strings.Contains(d.Attempts[1].Problem, "Redirects are not followed") {
		t.Errorf("%d requests, recorded as %+v", len(recovers.got), d.Attempts)
	}
	for range 3 {
		if id := (<-recovers.got).header.Get("webhook-id"); id != d.ID {
			t.Errorf("an attempt had the id %q, not %q", id, d.ID)
		}
	}
	if d := s.settled(broken, webhook.DeliveryFailed, 1); len(d.Attempts) != 3 || must(s.RedeliverFailed(dbtest.Context(t), broken.ID)) != 1 {
		t.Errorf("gave up after %+v", d.Attempts)
	}
	s.settled(broken, webhook.DeliveryDelivered, 1)
	if d := s.settled(gone, webhook.DeliveryFailed, 1); len(d.Attempts) != 1 || must(s.Get(dbtest.Context(t), gone.ID)).Enabled {
		t.Errorf("a 410 left the webhook on, or was tried again: %+v", d.Attempts)
	}
	s.until("the busy receiver's answer", func() bool { return len(s.deliveries(busy, "")[0].Attempts) > 0 })
	if d := s.deliveries(busy, "")[0]; d.DueAt.Sub(d.CreatedAt).Truncate(time.Hour) != time.Hour {
		t.Errorf("Retry-After was not followed for an hour: %+v", d)
	}
}

func TestSeveralProcessesSendEachOnceDespiteASilentReceiver(t *testing.T) {
	s := newService(t).start()
	join(t, s.store, "127.0.0.1").start()
	s.add(silent)
	hook := s.add(answering(200))
	for i := range 30 {
		s.announce(webhook.SkillQuarantined, strconv.Itoa(i))
	}
	if s.settled(hook, webhook.DeliveryDelivered, 30); len(hook.got) != 30 {
		t.Errorf("30 notices made %d requests", len(hook.got))
	}
}

func TestADeadProcessesDeliveryIsTakenOver(t *testing.T) {
	s := newService(t)
	hook := s.add(answering(200))
	s.announce(webhook.BatchFinished, "b1")
	stale := must(s.store.Deliveries.Due(dbtest.Context(t), hook.ID))
	dbtest.DieDuring(t, s.store, s.DeliveryJob())
	s.start().settled(hook, webhook.DeliveryDelivered, 1)
	check(s.store.Deliveries.PutOff(dbtest.Context(t), stale, nil))
	if failed := s.deliveries(hook, webhook.DeliveryFailed); len(failed) != 0 {
		t.Errorf("a process that was given up undid the delivery: %+v", failed)
	}
}

func TestAnAnswerThatCameAsPostgresRestartedIsNotAskedForAgain(t *testing.T) {
	t.Parallel()
	url := dbtest.URL(t)
	s := join(t, dbtest.Open(t, url, secret.NewKey()), "127.0.0.1")
	check(s.store.Hosts.Add(dbtest.Context(t), shop))
	// The first try to record the answer ends every session.
	check(pgtest.Execute(url, `CREATE SEQUENCE tries;
		CREATE FUNCTION restart() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			IF nextval('tries') = 1 THEN
				PERFORM pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid();
				PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(5);
			END IF;
			RETURN NEW;
		END $$;
		CREATE TRIGGER restart BEFORE UPDATE ON webhook_deliveries FOR EACH ROW EXECUTE FUNCTION restart()`))
	hook := s.add(answering(200))
	s.announce(webhook.BatchFinished, "b1")
	s.start().until("the delivery", func() bool {
		page, err := s.Deliveries(dbtest.Context(t), hook.ID, db.DeliveryFilter{State: webhook.DeliveryDelivered})
		return err == nil && len(page.Items) == 1
	})
	if len(hook.got) != 1 {
		t.Errorf("the receiver was told %d times", len(hook.got))
	}
}

func TestADeliveryThatCannotBePreparedStandsAside(t *testing.T) {
	s := newService(t)
	hook := s.add(answering(200))
	s.announce(webhook.RunFailed, "first")
	s.announce(webhook.RunFailed, "second")
	timeout := s.timeout
	s.timeout = 0 // too short to read the webhook's address
	if err := s.deliverNext(dbtest.Context(t), hook.ID); err == nil {
		t.Fatal("the first delivery was prepared")
	}
	s.timeout = timeout
	check(s.deliverNext(dbtest.Context(t), hook.ID))
	if left := s.deliveries(hook, webhook.DeliveryPending); len(left) != 1 || left[0].SubjectID != "first" || left[0].Failures != 0 {
		t.Errorf("pending: %+v", left)
	}
}

func TestAReplacedSecretStillSignsForADay(t *testing.T) {
	s := newService(t)
	hook := s.add(answering(200))
	replaced := must(s.ReplaceSecret(dbtest.Context(t), hook.ID))
	must(s.Test(dbtest.Context(t), hook.ID))
	if got := <-hook.got; replaced.Secret == hook.Secret || !got.signedBy(hook.Secret) || !got.signedBy(replaced.Secret) {
		t.Errorf("signatures: %s", got.header.Get("webhook-signature"))
	}
	if later := must(sign(must(s.store.Webhooks.Endpoint(dbtest.Context(t), hook.ID)), "id", time.Now().Add(25*time.Hour), nil)); strings.Count(later, "v1,") != 1 {
		t.Errorf("a day later: %s", later)
	}
}

func TestAnAttemptSaysWhyItFailedWithoutTheAddress(t *testing.T) {
	s := newService(t)
	why := func(s service, id, want string) {
		t.Helper()
		d := must(s.Test(dbtest.Context(t), id))
		if problem := d.LastAttempt().Problem; d.State != webhook.DeliveryFailed || !strings.Contains(problem, want) || strings.Contains(problem, "quincetree") {
			t.Errorf("%s with %q, want %q", d.State, problem, want)
		}
	}
	hook := s.add(answering(200))
	if why(join(t, s.store), hook.ID, "add it to ROTE_ALLOW_HOSTS"); len(hook.got) != 0 {
		t.Error("the guard let a request through to a loopback address")
	}
	must(s.Update(dbtest.Context(t), hook.ID, Input{URL: strings.Replace(hook.Origin, "http", "https", 1) + "/quincetree"}))
	why(s, hook.ID, "speaks http")
	selfSigned := httptest.NewTLSServer(answering(200))
	defer selfSigned.Close()
	must(s.Update(dbtest.Context(t), hook.ID, Input{URL: selfSigned.URL + "/quincetree"}))
	why(s, hook.ID, "certificate")
	why(s, s.add(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }).ID, "before an answer came")
	s.timeout = 500 * time.Millisecond
	why(s, s.add(silent).ID, "did not answer within")
}
