// Package evidence decides what a new step has shown, and whether a learned step has shown it again.
// It does no I/O and reads no clock: its caller looks at the page, and hands in what it saw.
package evidence

import (
	"time"

	"rote/internal/engine/observed"
	"rote/internal/engine/traffic"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// Judge decides for one run. Its checks return nil if all is as taught, a *wait.Pending if it may yet be, a *run.Failure
// if it cannot be, or a Need.
type Judge struct {
	Blanker *skill.Blanker
	Sorter  *traffic.Sorter
	Memory  *Memory
	// Values are the task's.
	Values skill.Values
	// SignedIn is set if the run started from a saved sign-in.
	SignedIn    bool
	StepTimeout time.Duration
}

// Observation is one look at a page after a step's input.
type Observation struct {
	Activity observed.Activity
	// URL is the tab's address.
	URL string
	// Elapsed is the time since the input, and Last is set if there will be no further look.
	Elapsed time.Duration
	Last    bool
	// Loading is set while the page waits for a request, and IdleFor is how long it has not.
	Loading bool
	IdleFor time.Duration
	// FollowedTab is set if the run has moved to a tab that the step opened.
	FollowedTab bool
	// Stopped is why the gate failed the step. Held is a write that it held without being sure that it was the step's.
	Stopped, Held *run.Failure
	// HeldIsSuspect is set if a held write is likely to be the step's work, although teaching saw it send none.
	HeldIsSuspect bool
	// Healed is set if the step's element was a guess that only its write can bear out.
	Healed bool

	// Watch has what the earlier looks at a learned step have shown.
	Watch *Watch

	// The rest each cost a call to the browser, so they are nil until a check has returned their Need.
	Page, TopPage *observed.Snapshot
	Element       *observed.Status
	// Drawn says whether the page had drawn a frame, since the answer to the step, before this look.
	Drawn *bool
	// AnswersRead is set once the Activity has the answers to the page's reads.
	AnswersRead bool
}

// Need is the error of a check that cannot decide without a part of the Observation. The caller adds that part, and asks again.
type Need string

// The parts that a check may need.
const (
	// NeedsPage is for the page with the frame of the step's element, and NeedsTopPage for the page alone.
	NeedsPage      Need = "the page"
	NeedsTopPage   Need = "the top page"
	NeedsElement   Need = "the step's element"
	NeedsDrawn     Need = "whether a frame was drawn"
	NeedsAnswers   Need = "the answers to the page's reads"
	NeedsDownloads Need = "the beginning of each download"
)

func (n Need) Error() string { return "the check needs " + string(n) }

// withinExpectedDuration reports whether the step is still within the time in which, when taught, the page kept changing.
func (j Judge) withinExpectedDuration(step *observed.Step, seen *Observation) bool {
	taught := time.Duration(step.Learned.SettlesMS) * time.Millisecond
	return seen.Elapsed < min(2*taught+settleTime, j.StepTimeout)
}

// overdue reports whether a step has had its usual time. What a page only does sometimes is waited for no longer.
func (j Judge) overdue(step *observed.Step, seen *Observation) bool {
	return seen.Last || seen.IdleFor > wait.Idle && !j.withinExpectedDuration(step, seen)
}

// SignedOut is the failure for a page that asks to sign in. signedIn is set if the run started from a saved sign-in.
func SignedOut(signedIn bool) *run.Failure {
	if signedIn {
		return run.Fail(run.SignedOut, "The site asks to sign in, so the saved sign-in has expired.")
	}
	return run.Fail(run.SignedOut, "The site asks to sign in.").Advise("Run the task with a saved sign-in, or teach it with the steps that sign in.")
}
