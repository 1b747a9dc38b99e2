package evidence

import (
	"time"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// Watch is what the looks at a page have shown so far, during one learned step. Its times count from the step's input.
type Watch struct {
	// passed has the phrases that have been seen, of the messages that go away by themselves.
	passed map[string]bool
	// doubted is set if an answer was unlike the taught one without being a refusal, and doubtedAt is when that was found.
	doubted   bool
	doubtedAt time.Duration
	// objection is a text that teaching did not see, and objectedAt is since when it has stood on an idle page.
	objection  string
	objectedAt time.Duration
	// said is what the page last newly said, which may be gone by the deadline.
	said []observed.Text
	// requests is how many the page had sent at the last look, and polls how many of them asked for the result.
	requests, polls int
}

// NewWatch returns the Watch of a step that has yet to be looked at.
func NewWatch() *Watch { return &Watch{passed: map[string]bool{}} }

func (w *Watch) doubt(now time.Duration) {
	if !w.doubted {
		w.doubted, w.doubtedAt = true, now
	}
}

// stood notes the page's objection, which may be empty, and returns how long it has stood.
func (w *Watch) stood(objection string, now time.Duration) time.Duration {
	if objection == "" || objection != w.objection {
		w.objection, w.objectedAt = objection, now
	}
	return now - w.objectedAt
}

// notePassing looks for the messages that may be gone again by the time that the site has answered.
func (j Judge) notePassing(step *observed.Step, seen *Observation) error {
	if step.Learned.Signs == nil || step.Learned.Navigates || pageIsOnItsWay(seen.Activity) {
		return nil
	}
	for _, sign := range step.Learned.Signs.All {
		if sign.Kind != skill.Says || !sign.Passing || seen.Watch.passed[sign.Text] {
			continue
		}
		if seen.Page == nil {
			return NeedsPage
		}
		seen.Watch.passed[sign.Text] = j.said([]string{sign.Text}, observed.FreshTexts(step.Before.Texts, seen.Page.Texts))
	}
	return nil
}
