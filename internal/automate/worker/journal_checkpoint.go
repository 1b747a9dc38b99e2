package worker

import "rote/internal/model/run"

// Mark keeps a checkpoint that comes after every entry so far. It is stored with the next events, and so before any later write.
func (j *journal) Mark(point run.Checkpoint, confirmed bool, state []byte) {
	j.mu.Lock()
	defer j.mu.Unlock()
	point = point.Masked(j.masker.Mask)
	point.At, point.Host = j.position, j.host
	point.At.Entry = len(j.ledger)
	if state == nil { // without its session, the page would be another visitor's
		point.Address = ""
	}
	j.checkpoints = j.checkpoints.With(point, confirmed)
	j.queueCheckpoints(state)
}

// inherit makes the checkpoint that the run goes on from its own, so that a later run can go on from there too.
func (j *journal) inherit(point run.Checkpoint, state []byte) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.checkpoints = run.Checkpoints{Confirmed: &point, Session: state}
}

// hasCheckpoint reports whether a later run could go on from this one.
func (j *journal) hasCheckpoint() bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return !j.checkpoints.IsEmpty()
}

// renewSession gives the checkpoints the browser's latest state, since a site may replace its cookies with any answer.
func (j *journal) renewSession(state []byte) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.queueCheckpoints(state)
}

// queueCheckpoints puts the checkpoints into the next batch. The caller holds the lock.
func (j *journal) queueCheckpoints(state []byte) {
	if j.closed {
		return
	}
	if state != nil {
		j.checkpoints.Session = state
	}
	j.waiting.Checkpoints = j.checkpoints
	j.commitSoon()
}

// setHost says which host the checkpoints from now on are for.
func (j *journal) setHost(host string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.host = host
}
