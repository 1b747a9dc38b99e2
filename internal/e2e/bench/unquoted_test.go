//go:build bench

package bench

import (
	"context"
	"fmt"
	"testing"

	"github.com/jackc/pgx/v5"

	"rote/db/dbtest"
	"rote/internal/automate/library"
	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

// alikeTask begins and ends as all the others do, so that only a word in its middle tells it apart.
func alikeTask(i int, order, sum string) string {
	return fmt.Sprintf("Refund order %s in shop%d with the sum %s", order, i, sum)
}

// alikeSkills returns a library of one host's skills, each of which was recorded through Rote's own code.
func alikeSkills(ctx context.Context, b *testing.B, size int) *library.Library {
	url := dbtest.URL(b)
	store := dbtest.Open(b, url, secret.NewKey())
	skills := Must(library.New(ctx, store, dbtest.Join(b, store)))
	for i := range size {
		Must(skills.RecordLog(ctx, busyHost, alikeTask(i, `"1042"`, `"4711"`), []skill.LogEntry{
			{Tool: "BrowserClickIndex", ClickedRole: "link", ClickedName: fmt.Sprint("Shop", i)},
			{Tool: "BrowserType", Input: skill.LogInput{Selector: "#order", Text: "1042"}},
			{Tool: "BrowserType", Input: skill.LogInput{Selector: "#sum", Text: "4711"}},
		}, "bench"))
	}
	conn := Must(pgx.Connect(ctx, url))
	defer conn.Close(ctx)
	Must(conn.Exec(ctx, "VACUUM ANALYZE"))
	return skills
}

// BenchmarkUnquoted times the look-up of a task without quotes among 10,000 skills that begin alike, against the same among 10.
func BenchmarkUnquoted(b *testing.B) {
	ctx := dbtest.Context(b)
	small, large := alikeSkills(ctx, b, 10), alikeSkills(ctx, b, 10_000)
	for _, c := range []struct {
		name, more string
		holds      func(*library.Library, skill.Task) bool
	}{
		{"find", "", func(l *library.Library, task skill.Task) bool {
			return Must(l.Match(ctx, busyHost, task, "")).Task.Slots[0] == "2210"
		}},
		{"find-host", "", func(l *library.Library, task skill.Task) bool { return Must(l.OnlyHost(ctx, task)) == busyHost }},
		{"miss", " unless it has shipped", func(l *library.Library, task skill.Task) bool {
			_, err := l.Match(ctx, busyHost, task, "")
			return run.AsFailure(err).Reason == run.NoSkill
		}},
		{"suggest", " unless it has shipped", func(l *library.Library, task skill.Task) bool {
			return len(Must(l.Finder.Suggest(ctx, busyHost, task))) > 0
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			in := func(l *library.Library) func(int) float64 {
				return func(round int) float64 {
					task := Must(skill.ParseTask(alikeTask(round%10, "2210", "30") + c.more))
					return timed(func() {
						if !c.holds(l, task) {
							b.Fatalf("%q got the wrong answer", task.Wording)
						}
					})
				}
			}
			ms := medians(101, in(small), in(large))
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ms[0], "small-ms")
			b.ReportMetric(ms[1], "large-ms")
			b.ReportMetric(ms[1]/ms[0], "large/small")
		})
	}
}
