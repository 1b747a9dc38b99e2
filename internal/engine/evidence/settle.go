package evidence

import (
	"slices"
	"time"

	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
)

const (
	// settleTime is how long a page with no request or timer pending must stay the same to count as settled.
	settleTime = 120 * time.Millisecond
	// longestSettling is how long teaching waits for a page that never settles.
	longestSettling = 2500 * time.Millisecond
)

// Settling follows a page while a new step plays out. Its times count from the step's input.
type Settling struct {
	judge        Judge
	before, page observed.Snapshot
	// notices are the last fresh ones that were seen, since a toast may be gone again by the end.
	notices []observed.Text
	// transient are the fresh texts that last stood for a while on an idle page before it changed again, as a toast without a role does.
	transient []observed.Text
	// These are when the page last changed at all, changed more than its numbers, was loading, and waited for an answer.
	changedAt, rewordedAt, loadingAt, answeredAt time.Duration
	// keepsChanging is set if the page never stood still, and wordsKeepChanging if that was more than a clock.
	keepsChanging, wordsKeepChanging bool
}

// Settling begins to follow the page after a step.
func (j Judge) Settling(step *observed.Step, now time.Duration) *Settling {
	return &Settling{judge: j, before: step.Before, page: step.Before, answeredAt: now}
}

// Overtaken reports whether something that needs checking came between two observations. Looking at a page takes time,
// and meanwhile a page may load, a write may leave, or the gate may stop the step.
func (j Judge) Overtaken(step *observed.Step, checked, latest *Observation) bool {
	navigated := latest.Activity.NavigatedAt != checked.Activity.NavigatedAt
	wrote := len(j.Sorter.Awaited(step, latest.Activity)) != len(j.Sorter.Awaited(step, checked.Activity))
	return navigated || wrote || latest.Stopped != checked.Stopped
}

// Unanswered says that a write or a page load is still to be checked.
func (s *Settling) Unanswered(now time.Duration) { s.answeredAt = now }

// Saw takes in one look at the page.
func (s *Settling) Saw(page observed.Snapshot, loading bool, now time.Duration) {
	if loading {
		s.loadingAt = now
	}
	former := s.page
	s.page = page
	if page.URL == former.URL && slices.Equal(page.Texts, former.Texts) {
		return
	}
	if now-max(s.changedAt, s.answeredAt, s.loadingAt) > 2*settleTime {
		s.transient = s.judge.freshTexts(s.before, former)
	}
	s.changedAt = now
	if !slices.EqualFunc(page.Texts, former.Texts, sameWords) {
		s.rewordedAt = now
	}
	if fresh := notices(s.judge.freshTexts(s.before, page)); len(fresh) > 0 {
		s.notices = fresh
	}
}

// Settled reports whether the step has played out. busy is set if the page has a request or a timer pending.
func (s *Settling) Settled(busy bool, now time.Duration) bool {
	outOfTime := now-s.answeredAt > longestSettling
	s.keepsChanging = outOfTime && now-s.changedAt < 2*wait.Idle
	s.wordsKeepChanging = s.keepsChanging && now-s.rewordedAt < longestSettling/2
	return outOfTime || !busy && now-max(s.changedAt, s.answeredAt) > settleTime
}

// Page returns the page as it was last seen.
func (s *Settling) Page() observed.Snapshot { return s.page }

// Notices returns the last notices that the step brought up.
func (s *Settling) Notices() []observed.Text { return s.notices }
