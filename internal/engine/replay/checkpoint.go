package replay

import (
	"context"
	"slices"
	"time"

	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// checkpointTimeout bounds the looks at a page that may hang.
const checkpointTimeout = 3 * time.Second

// marker keeps a session's checkpoints.
type marker struct {
	session *Session
	// latest is the last confirmed checkpoint, for as long as only steps that look at the page have followed it.
	latest *run.Checkpoint
	state  []byte
}

// mark notes how the run stands, if it has written since it last did, so that a later run can go on from here.
// a is the step that has just ended, and failure is why it did not pass, or nil.
func (m *marker) mark(ctx context.Context, a *attempt, failure *run.Failure) {
	s := m.session
	s.ledger.accountLate()
	written := len(s.ledger.writes)
	hasMore := !onlyExpect(a.Rest) || s.gatekeeper.state().Guided()
	if failure == nil && !hasMore || s.gatekeeper.rehearses() {
		return
	}
	if written <= s.ledger.marked {
		m.moveOn(a, failure)
		return
	}
	m.latest = nil
	s.ledger.marked = written
	ctx, cancel := context.WithTimeout(ctx, checkpointTimeout)
	defer cancel()
	switch {
	case failure == nil:
		point := m.checkpoint(ctx, a.Rest)
		point.Unchecked = s.gatekeeper.state().Guided()
		m.latest = &point
		m.keep(ctx, point, true)
	case !a.outcome.wrote: // the write is an earlier step's
		point := m.checkpoint(ctx, append([]skill.Step{a.Template}, a.Rest...))
		point.Unrestorable = point.Unrestorable || a.input.sent
		m.keep(ctx, point, true)
	case !s.ledger.sentAllWrites(a): // going on after the step would leave the rest of its writes out
	case a.outcome.kept:
		m.keep(ctx, m.checkpoint(ctx, a.Rest), false)
	default:
		m.keep(ctx, m.checkpointUnanswered(ctx, a), false)
	}
}

// keep hands a checkpoint to the journal. The browser's state is worth reading only if there is a page to open with it.
func (m *marker) keep(ctx context.Context, point run.Checkpoint, confirmed bool) {
	m.state = nil
	if point.Address != "" {
		m.state = m.session.State(ctx)
	}
	m.session.log.Mark(point, confirmed, m.state)
}

// onlyExpect reports whether some steps do nothing but look for texts.
func onlyExpect(steps []skill.Step) bool {
	return !slices.ContainsFunc(steps, func(step skill.Step) bool { return !step.Action.Has(skill.Asserts) })
}

// moveOn takes a step that has only read or expected something into the checkpoint just before it.
// What it saw may be a message about the write, which the page will not show again.
func (m *marker) moveOn(a *attempt, failure *run.Failure) {
	if m.latest == nil || failure != nil || !a.Has(skill.Observes) || a.input.sent {
		m.latest = nil
		return
	}
	s, point := m.session, *m.latest
	result := s.results()
	point.Done, point.Outputs, point.Partial = append(slices.Clone(point.Done), m.recordOf(s.history.last())), result.Outputs, result.Partial
	point.Unlearnable = m.unlearnable()
	m.latest = &point
	s.log.Mark(point, true, m.state)
}

// checkpoint describes the steps so far and the page as it is. rest are the steps that follow, if they are known.
func (m *marker) checkpoint(ctx context.Context, rest []skill.Step) run.Checkpoint {
	s := m.session
	done := s.history.taken
	guided := s.gatekeeper.state().Guided()
	if guided {
		done = s.history.route()
	}
	result := s.results()
	point := run.Checkpoint{
		Unlearnable: m.unlearnable(), Outputs: result.Outputs, Partial: result.Partial, Downloads: len(s.ledger.downloads),
	}
	for _, t := range done {
		point.Done = append(point.Done, m.recordOf(t))
	}
	address, isSamePage := s.pageState.addressToReopen()
	if address == "" || s.gatekeeper.state().Suspected() != nil { // a run that went on would forget the write that was held
		return point
	}
	onPage := firstOnPage(stepsOf(done))
	point.Address, point.Loaded, point.Unrestorable = address, onPage == len(done), !isSamePage
	for i := onPage; i < len(done); i++ {
		if step := done[i].step; step.Action.Has(skill.SetsField | skill.TakesFile) {
			point.Done[i].Held = s.pageState.heldBy(ctx, step)
		} else if step.Action.Has(skill.MayWrite) && !point.Done[i].Wrote && !done[i].skipped {
			point.Unrestorable = true
		}
	}
	point.Form, point.Marks = s.pageState.look(ctx, guided || takesFromPage(rest))
	if guided || readsAtOnce(rest) {
		point.Text = s.pageState.pageText(ctx)
	}
	return point
}

// unlearnable reports whether a later run may make no skill of the steps as a checkpoint keeps them.
func (m *marker) unlearnable() bool {
	return !m.session.Unlearnable().IsEmpty() || m.session.binding.addedOutput()
}

// checkpointUnanswered is for a step whose write had no good answer, so that the page which would have followed was never seen.
// If the step stayed on its page in teaching, that page serves.
func (m *marker) checkpointUnanswered(ctx context.Context, a *attempt) run.Checkpoint {
	s := m.session
	point := m.checkpoint(ctx, a.Rest)
	step := a.Template
	if step.Effect == nil {
		step.Effect, point.Unlearnable = &skill.Effect{}, true
	}
	point.Done = append(point.Done, m.recordOf(&taken{step: step, by: a, from: a.From}))
	point.Unrestorable, point.Loaded, point.Text = true, false, ""
	for i := range point.Done {
		point.Done[i].Held = "" // the write may have used the fields up
	}
	if a.Learned == nil || a.Learned.Navigates || a.Learned.Address != nil || a.From != s.page.URL() {
		point.Address = ""
	}
	return point
}

// firstOnPage returns the place of the first step that was done on the present document.
func firstOnPage(steps []skill.Step) int {
	for i, step := range slices.Backward(steps) {
		if e := step.Effect; e != nil && (e.Navigates || e.OpensTab || e.ClosesTab) {
			return i + 1
		}
	}
	return 0
}

// takesFromPage reports whether a write of some steps may carry a value that its page gives it, such as a record's id.
func takesFromPage(steps []skill.Step) bool {
	return slices.ContainsFunc(steps, func(step skill.Step) bool {
		return !step.Studied() || len(step.Corrected) > 0 || skill.HasOrigin(step.Effect.Terms(), skill.OriginRecord)
	})
}

// readsAtOnce reports whether some steps read from the page before any of them changes it.
func readsAtOnce(steps []skill.Step) bool {
	at := slices.IndexFunc(steps, func(step skill.Step) bool { return step.Action.Has(skill.Outputs | skill.MayWrite | skill.Navigates) })
	return at >= 0 && steps[at].Action.Has(skill.Outputs)
}

func (m *marker) recordOf(t *taken) run.StepRecord {
	s := m.session
	if earlier, found := s.onward.records[t]; found {
		earlier.Held = ""
		return earlier
	}
	record := run.StepRecord{Step: s.binding.asBegun(t.step), From: t.from, Wrote: t.by != nil && t.by.outcome.wrote}
	record.Skipped, record.ByPerson = t.skipped || t.by == nil, !t.skipped && t.by == nil
	if at := s.trail.placeOf(t.by); at >= 0 && t.by != nil {
		row := s.trail.scene.Notes[at].Row
		record.Row = run.StepRow{Option: row.Option, Self: row.Self, Own: row.Own, Others: row.Others}
	}
	return record
}

// State returns the browser's cookies and storage, or nil if they cannot be read.
func (s *Session) State(ctx context.Context) []byte {
	ctx, cancel := context.WithTimeout(ctx, checkpointTimeout)
	defer cancel()
	state, err := s.page.SaveState(ctx, s.onward.state)
	if err != nil {
		return nil
	}
	return state
}

// Vouch takes a person's word that the last step has worked, although it did not pass its checks.
func (s *Session) Vouch(ctx context.Context, rest []skill.Step) {
	if last := s.history.last().by; last != nil {
		s.ledger.confirm(last)
	}
	ctx, cancel := context.WithTimeout(ctx, checkpointTimeout)
	defer cancel()
	s.marker.keep(ctx, s.marker.checkpoint(ctx, rest), true)
}

// OnlyUnconfirmed reports whether a replay of some steps, which has stopped, made all its writes and has nothing left to do but see them confirmed.
func (s *Session) OnlyUnconfirmed(steps []skill.Step, failure *run.Failure) bool {
	done := len(s.history.taken)
	switch {
	case failure.Reason != run.EffectMissing && failure.Reason != run.TextNotFound:
		return false
	case failure.Step == nil, done == 0, done > len(steps):
		return false
	case !onlyExpect(steps[done:]):
		return false
	case !s.ledger.wrote(), s.Result().LastWriteFailed():
		return false
	case *failure.Step >= done: // the write passed, and a text that a later step expects is missing
		return true
	}
	last := s.history.last().by
	return last != nil && last.outcome.wrote && s.ledger.sentAllWrites(last)
}
