package doctor

import (
	"strings"
	"testing"

	"rote/db"
)

func TestJudgements(t *testing.T) {
	for _, c := range []struct {
		got   Finding
		level Level
		says  string
	}{
		{judgeSpace("/data", 3<<30, "Free some."), OK, "3.0 GB"},
		{judgeSpace("/data", 900<<20, "Free some."), Warning, "Free some."},
		{judgeSpace("/data", 5<<20, "Free some."), Problem, "5 MB"},
		{judgeSchema(2), Warning, "rote backup first"},
		{judgeSchema(db.LatestSchema() + 1), Problem, "run a newer Rote"},
		{judgeServer(db.Server{Encoding: "UTF8", FoldsCase: true}), Problem, "read-only"},
		{judgeServer(db.Server{Encoding: "LATIN1", Writable: true}), Problem, "LATIN1"},
		{judgeServer(db.Server{Encoding: "UTF8", Writable: true}), Warning, "C.UTF-8"},
	} {
		if c.got.Level != c.level || !strings.Contains(c.got.Text+c.got.Advice, c.says) {
			t.Errorf("want %s with %q, got %+v", c.level, c.says, c.got)
		}
	}
}
