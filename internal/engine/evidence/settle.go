package evidence

import (
	"slices"
	"time"

	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/skill"
)

const (
	// settleTime is how long a page with no request or timer pending must stay the same to count as settled.
	settleTime = 120 * time.Millisecond
	// tickTime is that time after a write has replaced a text, which may be a ticker that changes again by itself.
	tickTime = 1200 * time.Millisecond
	// toastTime is how long a text must stand on an idle page to be a message, and not a word of progress.
	toastTime = 500 * time.Millisecond

	// These are how long teaching waits for a page that never settles: as a rule, while a write may yet be sent or a
	// request is under way, and after the site has said that the result will come later.
	longestSettling = 2500 * time.Millisecond
	longestDelay    = 8 * time.Second
	longestJob      = 25 * time.Second
	// fewestLooks is how many looks it takes to find that a page never settles. On a busy machine, time alone says little.
	fewestLooks = 10
)

// Look is one look at a page while a new step plays out.
type Look struct {
	// Timers were counted before the page was looked at, so that one which fires between the two is not missed.
	Timers observed.Timers
	Page   observed.Snapshot
	// Activity and Loading are from after it.
	Activity observed.Activity
	Loading  bool
	Now      time.Duration
}

// Settling follows a page while a new step plays out. Its times count from the step's input.
type Settling struct {
	judge Judge
	step  *observed.Step
	// Demonstrated is set if the step is known to be followed only by those in its Rest.
	Demonstrated bool

	page observed.Snapshot
	// stints are the fresh texts that have been seen, in their order.
	stints []*stint
	// changes counts how often each place has had new text, and restless are the places that never stopped.
	changes  map[uint32]int
	restless map[uint32]bool
	// These are when the page was last looked at, changed, and waited for an answer.
	lookedAt, changedAt, answeredAt time.Duration
	// looks counts those since the last answer, and quietLooks those in a row that found nothing under way.
	looks, quietLooks int
	loading, reloaded bool
	// outOfTime is set if the page never settled, and keepsChanging if it never stood still.
	outOfTime, keepsChanging bool
}

// stint is the time for which a fresh text stood.
type stint struct {
	text observed.Text
	// lastSeen is when it was, and idle is how long it stood while the page waited for nothing.
	lastSeen, idle time.Duration
}

// Settling begins to follow the page after a step.
func (j Judge) Settling(step *observed.Step, now time.Duration) *Settling {
	return &Settling{judge: j, step: step, page: step.Before, answeredAt: now, changes: map[uint32]int{}, restless: map[uint32]bool{}}
}

// Overtaken reports whether something that needs checking came between two observations. Looking at a page takes time,
// and meanwhile a page may load, a write may leave, or the gate may stop the step.
func (j Judge) Overtaken(step *observed.Step, checked, latest *Observation) bool {
	navigated := latest.Activity.NavigatedAt != checked.Activity.NavigatedAt
	wrote := len(j.Sorter.Awaited(step, latest.Activity)) != len(j.Sorter.Awaited(step, checked.Activity))
	downloaded := len(latest.Activity.Downloads) != len(checked.Activity.Downloads)
	return navigated || wrote || downloaded || latest.Stopped != checked.Stopped
}

// Unanswered says that a write or a page load is still to be checked.
func (s *Settling) Unanswered(now time.Duration) { s.answeredAt, s.looks, s.quietLooks = now, 0, 0 }

// Saw takes in what the page shows.
func (s *Settling) Saw(page observed.Snapshot, loading bool, now time.Duration) {
	former, idle := s.page, now-s.lookedAt
	if loading || s.loading {
		idle = 0
	}
	if page.URL != former.URL || !sameTexts(page.Texts, former.Texts) {
		s.changedAt, s.quietLooks = now, 0
		s.countChanges(observed.Surplus(former.Texts, page.Texts, placed))
	}
	const mostStints = 200
	for _, text := range where(observed.FreshTexts(s.step.Before.Texts, page.Texts), func(t observed.Text) bool { return t.Kind != observed.RowText }) {
		at := slices.IndexFunc(s.stints, func(known *stint) bool { return placed(known.text) == placed(text) })
		switch {
		case at >= 0 && s.stints[at].lastSeen == s.lookedAt:
			s.stints[at].lastSeen, s.stints[at].idle = now, s.stints[at].idle+idle
		case at >= 0:
			s.stints[at].lastSeen = now
		case len(s.stints) < mostStints || text.IsNotice() && len(s.stints) < 2*mostStints:
			s.stints = append(s.stints, &stint{text: text, lastSeen: now})
		}
	}
	s.page, s.lookedAt, s.loading, s.reloaded = page, now, loading, s.reloaded || page.Reloads
}

func (s *Settling) countChanges(arrived []observed.Text) {
	counted := map[uint32]bool{}
	for _, text := range arrived {
		if !counted[text.Place] {
			counted[text.Place] = true
			s.changes[text.Place]++
		}
	}
}

// Settled takes in one look, and reports whether the step has played out.
func (s *Settling) Settled(look Look) bool {
	s.Saw(look.Page, look.Loading || look.Page.Busy, look.Now)
	busy, limit := s.expectation(look)
	s.looks, s.quietLooks = s.looks+1, s.quietLooks+1
	if busy {
		s.quietLooks = 0
	}
	if s.quietLooks >= 2 && look.Now-max(s.changedAt, s.answeredAt) > s.quietTime(look) {
		s.outOfTime, s.keepsChanging = false, false
		clear(s.restless)
		return true
	}
	s.outOfTime = look.Now-s.answeredAt > limit && s.looks >= fewestLooks
	s.keepsChanging = s.outOfTime && look.Now-s.changedAt < tickTime
	for place, count := range s.changes {
		// A status has stopped changing by now, and a ticker has not.
		if s.keepsChanging && count >= 2 && s.changedLately(place, look.Now) {
			s.restless[place] = true
		}
	}
	return s.outOfTime
}

// Page returns the page as it was last seen.
func (s *Settling) Page() observed.Snapshot { return s.page }

// changedLately reports whether a text has left a place within the last tick.
func (s *Settling) changedLately(place uint32, now time.Duration) bool {
	return slices.ContainsFunc(s.stints, func(one *stint) bool {
		return one.text.Place == place && one.lastSeen < now && now-one.lastSeen < tickTime+wait.Idle
	})
}

// expectation reports whether the page is still at work on the step, and how long it may be.
func (s *Settling) expectation(look Look) (busy bool, limit time.Duration) {
	own, page, timers := s.judge.Sorter.Awaited(s.step, look.Activity), look.Page, look.Timers
	awaitsDownload := s.step.Has(skill.Clicks) && s.step.Element.Downloads && len(look.Activity.Downloads) == 0
	busy = page.Busy || look.Loading || timers.Short > 0 || awaitsDownload
	if len(own) == 0 {
		if s.mayWriteLater(look) {
			s.answeredAt = min(look.Now, longestDelay) // the write that the timer sends takes a moment to be seen
			return true, longestSettling
		}
		return busy, longestSettling
	}
	working := page.Reloads || slices.ContainsFunc(observed.FreshTexts(s.step.Before.Texts, page.Texts), func(t observed.Text) bool { return isWorking(t) && t.Kind != observed.ControlText })
	asks := timers.Long+timers.Repeating > 0
	switch {
	case slices.ContainsFunc(own, isQueued):
		// With no timer in sight, the result may be pushed to the page.
		awaitsPush := s.changedAt <= s.answeredAt+wait.Idle && look.Now-s.answeredAt < longestSettling
		return busy || working || asks || awaitsPush, longestJob
	case len(s.judge.polls(look.Activity, own)) > 0 && (working || !look.Activity.Navigated):
		return busy || working || asks, longestDelay + longestSettling
	case working || look.Loading:
		return true, longestDelay
	}
	awaitsReply := slices.ContainsFunc(own, func(r observed.Request) bool { return r.Kind == observed.Socket && r.Answer == nil })
	return busy || awaitsReply || !look.Activity.Navigated && (page.Animating || timers.Repeating > 0), longestSettling
}

// mayWriteLater reports whether a step that has sent no write may yet do so on a timer, as a page does that says "Saved" at once.
func (s *Settling) mayWriteLater(look Look) bool {
	if !s.step.Has(skill.MayWrite) || look.Activity.Navigated || len(look.Activity.Downloads) > 0 {
		return false
	}
	isLast := s.Demonstrated && s.step.Final()
	spoke := s.step.Has(skill.Submits) && slices.ContainsFunc(s.stints, func(one *stint) bool { return one.text.IsNotice() })
	// An outbox that is emptied at intervals gets one turn.
	outbox := time.Duration(look.Timers.SlowestMS) * time.Millisecond
	awaitsOutbox := isLast && outbox > 0 && look.Now < outbox+2*wait.Idle
	return (isLast || spoke) && look.Timers.Long > 0 || awaitsOutbox
}

// quietTime returns how long the page must stay the same.
func (s *Settling) quietTime(look Look) time.Duration {
	if look.Activity.Navigated || len(s.judge.Sorter.Awaited(s.step, look.Activity)) == 0 {
		return settleTime
	}
	replaced := slices.ContainsFunc(s.stints, func(one *stint) bool {
		return !one.text.IsNotice() && slices.ContainsFunc(s.step.Before.Texts, inPlace(one.text.Place))
	})
	if replaced {
		return tickTime
	}
	return settleTime
}

// gone returns the fresh texts that have come and gone.
func (s *Settling) gone() []observed.Text {
	return s.texts(func(one *stint) bool { return one.lastSeen < s.lookedAt })
}

// passed returns the messages that stood after the site's answer, and then went away without giving way to others.
func (s *Settling) passed() []observed.Text {
	standing := observed.FreshTexts(s.step.Before.Texts, s.page.Texts)
	return s.texts(func(one *stint) bool {
		wasMessage := one.idle >= toastTime && one.lastSeen > s.answeredAt+wait.Idle && !isWorking(one.text)
		return one.lastSeen < s.lookedAt && wasMessage && !slices.ContainsFunc(standing, inPlace(one.text.Place))
	})
}

func (s *Settling) texts(test func(*stint) bool) []observed.Text {
	var texts []observed.Text
	for _, one := range s.stints {
		if test(one) {
			texts = append(texts, one.text)
		}
	}
	return texts
}

// Notices returns the last notices that the step brought up, which may be gone again.
func (s *Settling) Notices() []observed.Text {
	var last time.Duration
	for _, one := range s.stints {
		if one.text.IsNotice() && !isWorking(one.text) {
			last = max(last, one.lastSeen)
		}
	}
	return notices(s.texts(func(one *stint) bool { return one.lastSeen == last }))
}

// MayLookMeanwhile reports whether the page can be looked at while a write waits for its answer. One that is being replaced cannot.
func MayLookMeanwhile(activity observed.Activity) bool { return !pageIsOnItsWay(activity) }

// Confirms reports whether the page has given a notice, or has come back with a message in a box.
func (s *Settling) Confirms() bool {
	c := s.judge.changeOf(s.step, s.page, observed.Activity{})
	isMessage := func(t observed.Text) bool { return t.Kind == observed.BoxText && t.Row == 0 && c.isNews(t) }
	return len(s.Notices()) > 0 || c.samePage && len(c.fresh) <= observed.FewTexts && slices.ContainsFunc(c.fresh, isMessage)
}
