package backup

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/jackc/pgx/v5"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/model/batch"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/localpg/pgtest"
	"rote/internal/platform/secret"
)

const passphrase = "a made-up passphrase"

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

type install struct {
	t        *testing.T
	url, key string
	*db.DB
}

// newInstall has a host with a skill and an ended run, and text that looks like the file's own marks.
func newInstall(t *testing.T) install {
	t.Parallel()
	i := install{t: t, url: pgtest.URL(t), key: secret.NewKey()}
	i.DB = dbtest.Open(t, i.url, i.key)
	check(i.Hosts.Add(dbtest.Context(t), "shop.test"))
	s := db.Skill{Skill: skill.Skill{ID: "s", Host: "shop.test", State: skill.Trusted, Why: "\\.\n\\.\r\nend 00\tЖ \\N"}, Essence: []byte{}, Shape: []byte{}}
	check(i.Skills.Save(dbtest.Context(t), &s))
	i.sql(`INSERT INTO skill_events (skill_id, kind, rev, made_by, why) VALUES ('s', 'learn', 1, 'ada', 'marker')`)
	ended := i.queue()
	ended.Status, ended.Cost = run.Succeeded, 1.0/3
	check(i.Runs.End(dbtest.Context(t), ended, skill.Effort{}))
	return i
}

func (i install) queue() run.Run {
	r := run.Run{ID: db.NewID(), Host: "shop.test", Task: "Refund", Via: run.ViaReplay}
	must(i.Runs.Add(dbtest.Context(i.t), db.NewRun{Run: r}))
	return r
}

func (i install) sql(statement string) []string {
	conn := must(pgx.Connect(i.t.Context(), i.url))
	defer conn.Close(i.t.Context())
	return must(pgx.CollectRows(must(conn.Query(i.t.Context(), statement)), pgx.RowTo[string]))
}

// dump returns every row, constraint and trigger, but for those of the tables that keep versions.
func (i install) dump() []string {
	return i.sql(`SELECT tablename || query_to_xml(format('SELECT md5(t::text) FROM %I t ORDER BY 1', tablename), true, true, '')::text
			FROM pg_tables WHERE schemaname = 'public' AND tablename !~ '^(goose|river)_'
		UNION ALL SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace AND conrelid::regclass::text !~ '^river_'
		UNION ALL SELECT tgname || tgenabled::text FROM pg_trigger WHERE NOT tgisinternal ORDER BY 1`)
}

func (i install) writeTo(to io.Writer, passphrase string) error {
	bare := must(db.Connect(i.t.Context(), i.url))
	defer bare.Close()
	_, err := Write(dbtest.Context(i.t), bare, to, Options{Key: i.key, Passphrase: passphrase, WorkFactor: 1})
	return err
}

func (i install) backup(passphrase string) []byte {
	var file bytes.Buffer
	check(i.writeTo(&file, passphrase))
	return file.Bytes()
}

// empty returns a new database, with the same key at hand.
func (i install) empty() install { return install{t: i.t, url: pgtest.URL(i.t), key: i.key} }

func open(file []byte, passphrase string) (*Reader, error) {
	return Open(bytes.NewReader(file), func() (string, error) { return passphrase, nil })
}

func (i install) restore(file []byte) (db.Restored, error) {
	reader, err := open(file, passphrase)
	if err != nil {
		return db.Restored{}, err
	}
	bare := must(db.Connect(i.t.Context(), i.url))
	defer bare.Close()
	return reader.Restore(dbtest.Context(i.t), bare, must(secret.NewSealer(i.key)), func() error { return nil })
}

func unpacked(file []byte) string {
	return string(must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(file))))))
}

func packed(text string) []byte {
	var file bytes.Buffer
	to := gzip.NewWriter(&file)
	must(io.WriteString(to, text))
	check(to.Close())
	return file.Bytes()
}

// changing makes a change as the first bytes of a backup are written.
type changing struct {
	bytes.Buffer
	change func()
}

func (c *changing) Write(p []byte) (int, error) {
	if c.Len() == 0 {
		c.change()
	}
	return c.Buffer.Write(p)
}

func TestARestoreGivesBackTheMomentOfTheBackup(t *testing.T) {
	from := newInstall(t)
	check(from.Runs.AddFile(dbtest.Context(t), from.sql(`SELECT id FROM runs`)[0], run.File{Kind: run.Download, Data: make([]byte, maxLine+1)}))
	want := from.dump()
	from.sql(`CREATE TABLE somebody_elses AS SELECT 'kept apart' AS note`)
	file := &changing{change: func() {
		dbtest.Open(t, from.url, from.key) // another process starts meanwhile
		from.sql(`DELETE FROM hosts`)
	}}
	check(from.writeTo(file, passphrase))

	// Its owner is no superuser, and its Rote has been started once, with a key of its own.
	to := from.empty()
	to.sql(`GRANT ALL ON SCHEMA public TO pg_database_owner`)
	to.sql(fmt.Sprintf(`ALTER DATABASE %s SET role = pg_database_owner`, to.sql(`SELECT current_database()::text`)[0]))
	dbtest.Open(t, to.url, secret.NewKey())
	done := must(to.restore(file.Bytes()))
	if diff := cmp.Diff(want, to.dump()); diff != "" || !cmp.Equal(done.Foreign, []string{"somebody_elses"}) {
		t.Errorf("left out %v, and differs:\n%s", done.Foreign, diff)
	}
	dbtest.Open(t, to.url, to.key)
	if id := to.sql(`INSERT INTO skill_events (skill_id, kind, rev, made_by, why) VALUES ('s', '', 1, '', '') RETURNING id::text`); id[0] != "2" {
		t.Errorf("the next id is %s", id)
	}
}

func TestNothingThatWasStillToDoRunsAfterARestore(t *testing.T) {
	from, ctx := newInstall(t), dbtest.Context(t)
	queued, running := from.queue(), from.queue()
	must(from.Runs.Claim(ctx, running.ID, 7))
	for id, status := range map[string]batch.Status{"running": batch.Running, "draft": batch.Draft} {
		check(from.Batches.Save(ctx, batch.Batch{ID: id, Host: "shop.test", SkillID: "s", Task: "Refund", Status: status}))
	}
	from.sql(`INSERT INTO checkpoints VALUES ('` + running.ID + `', '` + running.ID + `', '')`)
	to := from.empty()
	if done := must(to.restore(from.backup(""))); done.InterruptedRuns != 2 || done.PausedBatches != 1 {
		t.Errorf("%+v", done)
	}
	to.DB = dbtest.Open(t, to.url, to.key)
	for _, id := range []string{queued.ID, running.ID} {
		if r := must(to.Runs.Get(ctx, id)); r.Status != run.Interrupted || !r.MayHaveWritten() || r.Task != "Refund" {
			t.Errorf("%+v", r)
		}
	}
	if left := to.sql(`SELECT id FROM runs WHERE request IS NOT NULL UNION ALL SELECT kind FROM river_job UNION ALL SELECT call_id FROM checkpoints`); len(left) > 0 {
		t.Errorf("there is still work to take: %v", left)
	}
	if b := must(to.Batches.Get(ctx, "running")); b.Status != batch.Paused || !strings.Contains(b.Why, "backup") || must(to.Batches.Get(ctx, "draft")).Status != batch.Draft {
		t.Errorf("%+v", b)
	}
}

func TestTheKeyIsOnlyUnderAPassphrase(t *testing.T) {
	from := newInstall(t)
	plain, encrypted := from.backup(""), from.backup(passphrase)
	if text := unpacked(plain); strings.Contains(text, from.key) || !strings.Contains(text, "marker") || bytes.Contains(encrypted, []byte(from.key)) {
		t.Error("the key is in clear, or the rows are missing")
	}
	if must(open(encrypted, passphrase)).Key != from.key {
		t.Error("the passphrase does not give the key")
	}
	if _, err := open(encrypted, "another passphrase"); !errors.Is(err, ErrWrongPassphrase) {
		t.Errorf("with another passphrase: %v", err)
	}
	if from.key = secret.NewKey(); !errors.Is(from.writeTo(io.Discard, passphrase), db.ErrWrongKey) {
		t.Error("a backup was made with a key that would not open it")
	}
}

func TestNoCutOrAlteredFilePasses(t *testing.T) {
	from := newInstall(t)
	sealer := must(secret.NewSealer(from.key))
	verify := func(file []byte) error {
		reader, err := open(file, passphrase)
		if err != nil {
			return err
		}
		return reader.Verify(sealer)
	}
	for _, file := range [][]byte{from.backup(""), from.backup(passphrase)} {
		check(verify(file))
		if err := verify(append(bytes.Clone(file), "more"...)); !errors.Is(err, ErrDamaged) {
			t.Errorf("with more at its end: %v", err)
		}
		// Past the files' own headers, where damage can also read as another kind of file or another passphrase.
		for at := len(file) - 1; at > 200; at -= 41 {
			altered := bytes.Clone(file)
			altered[at] ^= 0xff
			if cut, changed := verify(file[:at]), verify(altered); !errors.Is(cut, ErrDamaged) || !errors.Is(changed, ErrDamaged) {
				t.Fatalf("at %d of %d bytes. Cut: %v. Altered: %v", at, len(file), cut, changed)
			}
		}
	}
}

func TestARefusedRestoreChangesNothing(t *testing.T) {
	from := newInstall(t)
	file, to := from.backup(""), from.empty()
	edited := func(before, after string) []byte { return packed(strings.Replace(unpacked(file), before, after, 1)) }
	to.DB = dbtest.Open(t, to.url, secret.NewKey())
	otherKey := to
	otherKey.key = secret.NewKey()
	refuses := func(into install, file []byte, why string) {
		t.Helper()
		before := into.dump()
		if _, err := into.restore(file); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("want %q, got %v", why, err)
		}
		if diff := cmp.Diff(before, into.dump()); diff != "" {
			t.Errorf("%s: the database changed:\n%s", why, diff)
		}
	}
	refuses(to, nil, "not a file that rote backup made")
	refuses(to, packed("-- PostgreSQL database dump\n"), "not a file that rote backup made")
	refuses(to, file[:len(file)-200], "cut short or altered")
	refuses(to, edited("marker", "forged"), "cut short or altered")
	refuses(to, edited("rote backup 1", "rote backup 2"), "format 2")
	refuses(to, edited(`"schema":`, `"schema":99`), "run a newer Rote")
	refuses(otherKey, file, "not the one that this backup was made with")
	refuses(from, file, "not empty")
	dbtest.Join(t, to.DB)
	refuses(to, file, "stop it first")
}
