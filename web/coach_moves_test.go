package web

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"testing"
	"time"

	"rote/db/dbtest"
	"rote/internal/model/run"
)

func (s *site) showWrite(runID string, turn int, words string) {
	scene := run.Scene{Turn: turn, Need: run.NeedsConsent, Next: &run.NextStep{Words: words}, Moves: []run.MoveKind{run.Approve, run.Stop}}
	must(s.DB.Scenes.Show(dbtest.Context(s.t), runID, scene, nil))
}

func TestAnApprovalAnswersOnlyTheWriteThatWasSeen(t *testing.T) {
	s := newSite(t).signedIn()
	id := s.addRun(shop, "Send the crate").ID
	page, moves := "/runs/"+id+"/coach", "/runs/"+id+"/moves"
	s.showWrite(id, 1, "Pack it")
	statuses := make([]int, 4)
	var presses sync.WaitGroup
	for i := range statuses {
		presses.Go(func() { statuses[i] = s.api(post, moves, `{"turn": 1, "move": "approve"}`).status })
	}
	presses.Wait()
	if slices.Sort(statuses); !slices.Equal(statuses, []int{200, 409, 409, 409}) {
		t.Errorf("four presses at once were answered %v", statuses)
	}

	s.showWrite(id, 2, "Ship it")
	s.api(post, moves, `{"turn": 1, "move": "approve"}`).is(http.StatusConflict, "moved on")
	s.api(post, moves, `{"move": "approve"}`).is(http.StatusConflict, "names no turn")
	s.submit(page, page+"/moves", url.Values{"turn": {"1"}, "move": {"approve"}}).is(http.StatusConflict, "moved on", "Ship it")
	s.get(page).is(http.StatusOK, `name="shown"`)
	notYetSeen := fmt.Sprint(time.Now().Add(time.Hour).UnixMilli())
	s.submit(page, page+"/moves", url.Values{"turn": {"2"}, "move": {"approve"}, "shown": {notYetSeen}}, "HX-Request", "true").is(http.StatusConflict, "only just appeared")
	s.api(get, "/runs/"+id+"/scene", "").is(http.StatusOK, `"open":true`)

	seen := fmt.Sprint(time.Now().Add(-time.Minute).UnixMilli())
	s.submit(page, page+"/moves", url.Values{"turn": {"2"}, "move": {"approve"}, "shown": {seen}}, "HX-Request", "true").is(http.StatusNoContent)
}
