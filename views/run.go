package views

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"rote/internal/model/pack"
	"rote/internal/model/run"
)

// RunData is what one run's page shows.
type RunData struct {
	run.Run
	Events []run.Event
	// Live is set while the page should listen for changes.
	Live bool
	// NextTask is a task to invite after a run on the practice site, or "".
	NextTask string
	// FirstSteps is set if the run is one of a newcomer's, who has more steps to take.
	FirstSteps *FirstSteps
	// Applied has those of the run's corrections that still exist.
	Applied  []pack.Correction
	Feedback []pack.Feedback
	// BatchID is empty for a run by itself.
	BatchID string
	// NoWorker is set if the run is queued and no process takes runs.
	NoWorker bool
}

// The names of the events in a run's stream.
const (
	SnapshotEvent = "snapshot"
	CloseEvent    = "close"
)

// maxTableRows bounds a table on the page. The API has every row.
const maxTableRows = 500

// candidatesShown keeps a failure short. Fix it offers all of them.
const candidatesShown = 3

// Run is one run's page.
func Run(d RunData) Page {
	return Page{Title: "Run on " + d.Host, Section: SectionRuns, Body: runPage(d)}
}

// Screenshot returns the run's last screenshot, if it has one yet.
func (d RunData) Screenshot() (run.File, bool) {
	shots := d.filesOf(run.Screenshot)
	if len(shots) == 0 {
		return run.File{}, false
	}
	return shots[len(shots)-1], true
}

// invites reports whether to offer NextTask, which is no use while a newcomer has no skill that can replay.
func (d RunData) invites() bool {
	return d.NextTask != "" && (d.FirstSteps == nil || d.FirstSteps.Done > 0)
}

func (d RunData) filesOf(kind run.FileKind) []run.File {
	return slices.DeleteFunc(slices.Clone(d.Files), func(file run.File) bool { return file.Kind != kind })
}

// timeline leaves out the task, which is the page's heading, and the notice of a write once the step has an outcome.
func (d RunData) timeline() []run.Event {
	var shown []run.Event
	for i, event := range d.Events {
		if event.Kind == run.EventUser || event.Kind == run.EventWriting && d.stepConcluded(event, d.Events[i+1:]) {
			continue
		}
		shown = append(shown, event)
	}
	return shown
}

func (d RunData) stepConcluded(writing run.Event, later []run.Event) bool {
	return d.Status == run.Succeeded || slices.ContainsFunc(later, func(e run.Event) bool {
		return (e.Kind == run.EventAction || e.Kind == run.EventMiss) && e.Step != nil && writing.Step != nil && *e.Step == *writing.Step
	})
}

func statusLook(status run.Status) (tone, iconName) {
	switch status {
	case run.Succeeded:
		return good, iconDone
	case run.Failed:
		return bad, iconFailed
	case run.Running:
		return busy, iconSpinner
	case run.Waiting:
		return warn, iconPerson
	case run.Interrupted:
		return warn, iconWarning
	case run.Cancelled:
		return plain, iconStopped
	default:
		return plain, iconClock
	}
}

var eventIcons = map[run.EventKind]iconName{
	run.EventStarted: iconRun, run.EventWriting: iconClock, run.EventWrite: iconSend, run.EventAction: iconTick, run.EventSlot: iconText,
	run.EventPopup: iconPopup, run.EventDownload: iconDownload, run.EventSignIn: iconPerson, run.EventSkill: iconSkill,
}

func eventLook(event run.Event) (tone, iconName) {
	switch event.Kind {
	case run.EventEnded:
		return statusLook(run.Status(event.Name))
	case run.EventMiss:
		return bad, iconFailed
	case run.EventHeal:
		return warn, iconHeal
	case run.EventCorrection:
		return busy, iconPack
	case run.EventWaiting:
		return warn, iconClock
	case run.EventCoach:
		return busy, iconPointer
	case run.EventHandOver:
		return busy, iconSwap
	case run.EventModel:
		return busy, iconModel
	}
	if picture, ok := eventIcons[event.Kind]; ok {
		return plain, picture
	}
	return plain, iconDot
}

func eventText(event run.Event) string {
	switch {
	case event.Kind == run.EventEnded: // its text is the failure, which the page shows above
		return capital(event.Name)
	case event.Kind == run.EventSlot:
		return fmt.Sprintf("“%s”: %s", event.Name, event.Text)
	case event.Kind == run.EventWriting && event.Name == run.Sending:
		return "Sending " + event.Text
	case event.Kind == run.EventWriting && event.Step != nil:
		return fmt.Sprintf("Step %d may write.", *event.Step+1)
	case event.Kind == run.EventMiss && event.Step != nil:
		return fmt.Sprintf("Step %d: %s", *event.Step+1, event.Fact())
	case event.Text != "":
		return event.Text
	case event.Kind == run.EventModel:
		return "Asked the model"
	case event.Kind == run.EventCorrection: // its name is an id
		return "A correction was applied."
	case event.Kind == run.EventWaiting:
		return "Waiting for a person."
	}
	return capital(event.Name)
}

// failureTitle is empty where it would only repeat the message.
func failureTitle(failure *run.Failure) string {
	title := failure.Reason.Title()
	if failure.Step != nil {
		return fmt.Sprintf("Stopped at step %d · %s", *failure.Step+1, title)
	}
	if strings.HasPrefix(failure.Message, title) {
		return ""
	}
	return title
}

// teachable reports whether a demonstration is the way on from a failure.
func teachable(r run.Run) bool {
	reason := r.Failure.Reason
	return r.Via != run.ViaDemonstration && (reason.BlamesSkill() || reason == run.NoSkill || reason == run.SkillQuarantined)
}

// fixable reports whether a run had a skill whose steps can be corrected.
func fixable(r run.Run) bool {
	return r.Skill != nil && (r.Status == run.Succeeded || r.Status == run.Failed && r.Via != run.ViaDemonstration)
}

// waitingFor is what a waiting run last asked of a person.
func (d RunData) waitingFor() string {
	for _, event := range slices.Backward(d.Events) {
		if event.Kind == run.EventWaiting {
			return event.Text
		}
	}
	return ""
}

func writeOutcome(write run.Write) (tone, iconName, string) {
	switch {
	case write.Written() == run.Accepted:
		return good, iconDone, fmt.Sprintf("Accepted, %d", write.Status)
	case write.Status == 0:
		return warn, iconWarning, "No answer; it may have landed"
	case write.Written() == run.Unknown:
		return warn, iconWarning, fmt.Sprintf("%d %s; it may have landed", write.Status, http.StatusText(write.Status))
	}
	return bad, iconFailed, fmt.Sprintf("%d %s", write.Status, http.StatusText(write.Status))
}

// cost has no currency sign, since prices may be set in any currency.
func cost(amount float64) string {
	if amount >= 1 {
		return fmt.Sprintf("%.2f", amount)
	}
	return fmt.Sprintf("%.4f", amount)
}
