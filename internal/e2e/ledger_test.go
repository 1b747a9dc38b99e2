package e2e

import (
	"net/http"
	"slices"
	"testing"

	"rote/db/dbtest"
	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
)

func TestAWriteIsInTheLedgerBeforeItReachesTheSite(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	site, _ := teachParts(t, rote)
	store := dbtest.Open(t, rote.Config.DatabaseURL, rote.Config.Key)
	arrived, answer := make(chan struct{}), make(chan struct{})
	site.Change(Pages{"POST /save": func(w http.ResponseWriter, r *http.Request) {
		close(arrived)
		<-answer
		Redirect("/done")(w, r)
	}})
	started := Call[run.Run](t, rote.Client, http.MethodPost, "/runs", run.Request{Task: `Add part "nut"`, Host: site.Host})
	ledger := func() (lines []string) {
		for _, entry := range Must(store.Runs.Record(dbtest.Context(t), started.ID)).Ledger {
			lines = append(lines, entry.Method+" "+entry.URL+" "+string(entry.Outcome))
		}
		return lines
	}

	<-arrived
	if got := ledger(); !slices.Equal(got, []string{"POST " + site.URL + "/save unknown"}) {
		t.Errorf("when the write arrived, the ledger had %q", got)
	}
	close(answer)
	ended(t, rote, started)
	if got := ledger(); !slices.Equal(got, []string{"POST " + site.URL + "/save accepted"}) {
		t.Errorf("when the run had ended, the ledger had %q", got)
	}
}
