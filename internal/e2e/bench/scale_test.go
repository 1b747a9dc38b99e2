//go:build bench

package bench

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"rote/db"
	"rote/db/dbtest"
	"rote/handlers"
	. "rote/internal/e2e/rig"
	"rote/internal/model/people"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

const (
	// smallLibrary skills and runs are made through Rote's own code. A large library has copies of their rows as well.
	smallLibrary = 1000
	largeLibrary = 100_000
	// Half of all skills and runs belong to busyHost, and the rest to the others.
	busyHost   = "shop-0.test"
	otherHosts = 20
)

// stocked is a Rote with a library of some size, and a person who is signed in.
type stocked struct {
	*Rote
	session string
}

func stockedHost(i int) string { return fmt.Sprintf("shop-%d.test", i%2*(1+i/2%otherHosts)) }

func stockedTask(i int, value string) string {
	return fmt.Sprintf("%s item %q in aisle %d", []string{"Refund", "Archive", "Reorder"}[i%3], value, i)
}

func stockedLog(i int) []skill.LogEntry {
	return []skill.LogEntry{
		{Tool: "BrowserType", Input: skill.LogInput{Selector: "#item", Text: "bolt"}},
		{Tool: "BrowserClickIndex", ClickedRole: "button", ClickedName: "Find"},
		{Tool: "BrowserClickIndex", ClickedRole: "button", ClickedName: fmt.Sprint("Aisle ", i)},
	}
}

func (s stocked) record(b *testing.B, i int) skill.Skill {
	return Call[skill.Skill](b, s.Client, http.MethodPost, "/skills", map[string]any{"host": stockedHost(i), "task": stockedTask(i, "bolt"), "action_log": stockedLog(i)})
}

func stock(b *testing.B, size int) stocked {
	ctx, s := dbtest.Context(b), stocked{Rote: Start(b), session: rand.Text()}
	store := dbtest.Open(b, s.Config.DatabaseURL, s.Config.Key)
	person, hash := people.Person{ID: db.NewID(), Name: "ada", Role: "admin", PasswordHash: "none"}, sha256.Sum256([]byte(s.session))
	Must(store.People.Add(ctx, person))
	Must(store.Sessions.Add(ctx, db.NewSession{Person: person, Hash: hash[:], Expires: time.Now().Add(time.Hour)}))
	for i := range smallLibrary {
		recorded, task := s.record(b, i), stockedTask(i, fmt.Sprint("part-", i))
		r := run.Run{ID: db.NewID(), Host: recorded.Host, Task: task, Via: run.ViaReplay, Status: run.Succeeded, Skill: &run.SkillRef{ID: recorded.ID, Rev: 1}}
		if i%31 == 0 {
			r.Status = run.Failed
		}
		Call[struct{}](b, s.Client, http.MethodPost, "/skills/"+recorded.ID+"/replays", map[string]any{"rev": 1, "ok": r.Status == run.Succeeded})
		Must(store.Runs.Add(ctx, db.NewRun{Run: r, Task: Must(skill.ParseTask(task))}))
		Must(0, store.Runs.End(ctx, r, skill.Effort{DurationMS: 4000}))
	}
	conn := Must(pgx.Connect(ctx, s.Config.DatabaseURL))
	defer conn.Close(ctx)
	for _, statement := range strings.Split(fmt.Sprintf(copyRows, size/smallLibrary-1), ";") {
		Must(conn.Exec(ctx, statement))
	}
	return s
}

// copyRows makes the copies trusted and succeeded, so that what a filter or a search looks for stays rare. A copied run cannot
// be unsealed, so it is older than any that a page shows. Both libraries' runs span the same 28 days.
const copyRows = `
	CREATE TEMP TABLE copies AS SELECT n, '!' || n || '!' AS mark FROM generate_series(1, %d) n;
	CREATE TEMP TABLE s AS SELECT skills.*, mark, n FROM skills, copies;
	INSERT INTO skills (id, host, task, state, why, rev, replays, fails, streak, excused, confirmations, lifetime_replays, deprecated, obstacle,
		sensitive, owner, essence, shape, learning_ms, learning_calls, learning_tokens, learning_cost)
		SELECT mark || id, host, replace(task, 'aisle ', 'bin ' || n), 'trusted', why, rev, n, 0, 0, 0, 0, n, false, '',
		'', 0, sha256(essence || mark::bytea), sha256(shape || mark::bytea), 0, 0, 0, 0 FROM s;
	INSERT INTO wordings (key, host, skill_id, wording, signature_version)
		SELECT sha256(key || mark::bytea), host, mark || skill_id, replace(wording, 'aisle ', 'bin ' || n), signature_version FROM wordings, copies;
	INSERT INTO revisions (skill_id, rev, script, origin, run_id, made_by) SELECT mark || skill_id, rev, script, origin, run_id, made_by FROM revisions, copies;
	INSERT INTO skill_events (skill_id, kind, rev, made_by, why) SELECT mark || skill_id, kind, rev, made_by, why FROM skill_events, copies;
	UPDATE runs SET created_at = created_at - abs(hashtext(id) %% 28) * interval '1 day';
	INSERT INTO runs (id, host, status, via, subject, result, terms, skill_id, skill_rev, saved_ms, made_by, created_at)
		SELECT mark || id, host, 'succeeded', via, subject, result, terms[:cardinality(terms) - 1] || sha256((mark || id)::bytea), mark || skill_id, 1, saved_ms, made_by, created_at
		FROM runs, copies;
	VACUUM ANALYZE`

func (s stocked) open(b *testing.B, path, want string) {
	request := Must(http.NewRequestWithContext(b.Context(), http.MethodGet, s.URL+path, nil))
	request.AddCookie(&http.Cookie{Name: handlers.SessionCookie, Value: s.session})
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		b.Fatal(err)
	}
	defer response.Body.Close()
	if page := string(Must(io.ReadAll(response.Body))); response.StatusCode != http.StatusOK || !strings.Contains(page, want) {
		b.Fatalf("%s answered %d, without %q", path, response.StatusCode, want)
	}
}

// BenchmarkScale times each call and page at 100,000 skills and runs, against the same at 1,000.
func BenchmarkScale(b *testing.B) {
	small, large := stock(b, smallLibrary), stock(b, largeLibrary)
	page := func(path, want string) func(stocked, int) {
		return func(s stocked, _ int) { s.open(b, path, want) }
	}
	for _, c := range []struct {
		name string
		work func(s stocked, round int)
	}{
		{"find", func(s stocked, round int) {
			i := 1 + 31*(round%30) // none of these is in quarantine
			Call[struct{}](b, s.Client, http.MethodPost, "/skills/find", map[string]string{"host": stockedHost(i), "task": stockedTask(i, "nut")})
		}},
		{"skills", page("/skills", "Next page")},
		{"skills-of-host", page("/skills?host="+busyHost, "Next page")},
		{"skills-in-quarantine", page("/skills?state=quarantine", "Next page")},
		{"skills-common-word", page("/skills?q=refund", "Next page")},
		{"skills-rare-words", page("/skills?q=aisle+777", "aisle 777")},
		{"runs", page("/runs", "Next page")},
		{"runs-of-host", page("/runs?host="+busyHost, "Next page")},
		{"runs-failed", page("/runs?status=failed", "Next page")},
		{"runs-common-word", page("/runs?q=refund", "Next page")},
		{"runs-one-value", page("/runs?q=part-777", "aisle 777")},
		{"home", page("/", "replayed")},
		{"hosts", page("/hosts", busyHost)},
		{"record", func(s stocked, round int) { s.record(b, smallLibrary+round) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			ms := medians(101,
				func(round int) float64 { return timed(func() { c.work(small, round) }) },
				func(round int) float64 { return timed(func() { c.work(large, round) }) })
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ms[0], "small-ms")
			b.ReportMetric(ms[1], "large-ms")
			b.ReportMetric(ms[1]/ms[0], "large/small")
		})
	}
}
