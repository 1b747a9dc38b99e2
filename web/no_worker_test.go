package web

import (
	"strings"
	"testing"

	"rote/db/dbtest"
)

func TestPagesSayWhenQueuedRunsHaveNoWorker(t *testing.T) {
	s := newSite(t).signedIn()
	queued, worker := s.addRun(shop, "Count the orders"), dbtest.Join(t, s.DB)
	for _, workers := range []int{0, 4, 0} {
		worker.Offer(workers)
		for _, path := range []string{"/runs", "/runs/" + queued.ID, "/runs/" + queued.ID + "/coach"} {
			if warns := strings.Contains(s.get(path).body, "No worker is running"); warns != (workers == 0) {
				t.Errorf("with %d workers, %s warns: %v", workers, path, warns)
			}
		}
	}
}
