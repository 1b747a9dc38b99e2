//go:build real

package chaos

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"sync"
	"time"

	"rote/handlers/api"
	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
)

// patience is how long a caller keeps asking a Rote that does not answer.
const patience = 3 * time.Minute

// call asks for a task as an eager caller does: again and again under one idempotency key, and then with two retries at once
// whenever a run is interrupted. It returns the call's latest run.
func (f *fleet) call(part, host string) run.Run {
	r := f.settled(f.insist(http.MethodPost, "/runs", part, run.Request{Task: fmt.Sprintf("Order %q", part), Host: host}))
	for r.Status == run.Interrupted {
		var next [2]string
		var retrying sync.WaitGroup
		for i := range next {
			retrying.Go(func() { next[i] = f.insist(http.MethodPost, "/runs/"+r.ID+"/retry", "", run.Retry{}) })
		}
		retrying.Wait()
		r = f.settled(max(next[0], next[1])) // ids rise with time
	}
	return r
}

// insist sends a request until it is answered, and returns the id of the run that it made or that stands in its way.
func (f *fleet) insist(method, path, key string, body any) string {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(200 * time.Millisecond) {
		var r run.Run
		var problem api.Problem
		switch status, reply := f.try(method, path, key, body); {
		case status/100 == 2 && json.Unmarshal(reply, &r) == nil:
			return r.ID
		case status == http.StatusConflict && json.Unmarshal(reply, &problem) == nil:
			return problem.RunID
		}
	}
	return ""
}

// settled returns a run once it has ended or waits for a person.
func (f *fleet) settled(id string) (r run.Run) {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		var now run.Run
		if status, reply := f.try(http.MethodGet, "/runs/"+id+"?wait=1", "", nil); status == http.StatusOK && json.Unmarshal(reply, &now) == nil {
			r = now
		}
		if r.ID != "" && (r.Status.Ended() || r.AsksOutcome) {
			break
		}
	}
	return r
}

// try sends a request once. Its status is 0 if no answer came.
func (f *fleet) try(method, path, key string, body any) (status int, reply []byte) {
	request := Must(http.NewRequest(method, f.URL+"/api/v1"+path, bytes.NewReader(Must(json.Marshal(body)))))
	request.Header = http.Header{"Authorization": {"Bearer " + Token}, "Content-Type": {"application/json"}, "Idempotency-Key": {key}}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, nil
	}
	defer response.Body.Close()
	if reply, err = io.ReadAll(response.Body); err != nil {
		return 0, nil
	}
	return response.StatusCode, reply
}
