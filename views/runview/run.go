package runview

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"rote/internal/automate/library"
	"rote/internal/automate/packs"
	"rote/internal/automate/runner"
	"rote/internal/model/pack"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/views/guideview"
	"rote/views/ui"
)

// RunData is what one run's page shows.
type RunData struct {
	run.Run
	Events []run.Event
	// Inputs are those of its skill's revision, and Given has the run's values for them, as far as they are known.
	Inputs skill.Inputs
	Given  []skill.NamedValue
	// Live is set while the page should listen for changes.
	Live bool
	// NextTask is a task to invite after a run on the practice site, or "".
	NextTask string
	// FirstSteps is set if the run is one of a newcomer's, who has more steps to take.
	FirstSteps *guideview.FirstSteps
	// Applied has those of the run's corrections that still exist.
	Applied  []pack.Correction
	Feedback []pack.Feedback
	// Held has the fields for which a write was held, if any.
	Held packs.HeldWrite
	// Report is about the run's call. It is empty for a call's first run, unless that has failed.
	Report runner.CallReport
	// BatchID is empty for a run by itself.
	BatchID string
	// NoWorker is set if the run is queued and no process takes runs.
	NoWorker bool
	// Offers are those of the failure's suggestions that can still be run.
	Offers []library.Offer
	// WordingIsOpen is set while the run's new wording can be added.
	WordingIsOpen bool
	// Form is the one that was just refused, if any.
	Form ui.Form
}

// maxTableRows bounds a table on the page. The API has every row.
const maxTableRows = 500

// candidatesShown keeps a failure short. Fix it offers all of them.
const candidatesShown = 3

// Run is one run's page.
func Run(d RunData) ui.Page {
	return ui.Page{Title: "Run on " + d.Host, Section: ui.SectionRuns, Body: runPage(d)}
}

// invites reports whether to offer NextTask, which is no use while a newcomer has no skill that can replay.
func (d RunData) invites() bool {
	return d.NextTask != "" && (d.FirstSteps == nil || d.FirstSteps.Done > 0)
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

func statusLook(status run.Status) (ui.Tone, ui.IconName) {
	switch status {
	case run.Succeeded:
		return ui.Good, ui.IconDone
	case run.Failed:
		return ui.Bad, ui.IconFailed
	case run.Running:
		return ui.Busy, ui.IconSpinner
	case run.Waiting:
		return ui.Warn, ui.IconPerson
	case run.Interrupted:
		return ui.Warn, ui.IconWarning
	case run.Cancelled:
		return ui.Plain, ui.IconStopped
	default:
		return ui.Plain, ui.IconClock
	}
}

var eventIcons = map[run.EventKind]ui.IconName{
	run.EventStarted: ui.IconRun, run.EventWriting: ui.IconClock, run.EventWrite: ui.IconSend, run.EventAction: ui.IconTick, run.EventSlot: ui.IconText,
	run.EventPopup: ui.IconPopup, run.EventDownload: ui.IconDownload, run.EventSignIn: ui.IconPerson, run.EventSkill: ui.IconSkill,
	run.EventPassed: ui.IconSwap, run.EventReading: ui.IconText,
}

func eventLook(event run.Event) (ui.Tone, ui.IconName) {
	switch event.Kind {
	case run.EventEnded:
		return statusLook(run.Status(event.Name))
	case run.EventMiss:
		return ui.Bad, ui.IconFailed
	case run.EventHeal:
		return ui.Warn, ui.IconHeal
	case run.EventCorrection:
		return ui.Busy, ui.IconPack
	case run.EventWaiting:
		return ui.Warn, ui.IconClock
	case run.EventCoach:
		return ui.Busy, ui.IconPointer
	case run.EventHandOver:
		return ui.Busy, ui.IconSwap
	case run.EventModel:
		return ui.Busy, ui.IconModel
	}
	if event.Kind == run.EventAction && !event.IsDoneStep() {
		return ui.Plain, ui.IconDot
	}
	if picture, ok := eventIcons[event.Kind]; ok {
		return ui.Plain, picture
	}
	return ui.Plain, ui.IconDot
}

func eventText(event run.Event) string {
	switch {
	case event.Kind == run.EventEnded: // its text is the failure, which the page shows above
		return ui.Capital(event.Name)
	case event.Kind == run.EventSlot:
		return fmt.Sprintf("“%s”: %s", event.Name, event.Text)
	case event.Kind == run.EventWriting && event.Name == run.Sending:
		return "Sending " + event.Text
	case event.Kind == run.EventWriting && event.Step != nil:
		return fmt.Sprintf("Step %d may write.", *event.Step+1)
	case (event.Kind == run.EventMiss || event.Kind == run.EventPassed) && event.Step != nil:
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
	return ui.Capital(event.Name)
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

func writeOutcome(write run.Write) (ui.Tone, ui.IconName, string) {
	switch {
	case write.Written() == run.Accepted:
		return ui.Good, ui.IconDone, fmt.Sprintf("Accepted, %d", write.Status)
	case write.Status == 0:
		return ui.Warn, ui.IconWarning, "No answer; it may have landed"
	case write.Written() == run.Unknown:
		return ui.Warn, ui.IconWarning, fmt.Sprintf("%d %s; it may have landed", write.Status, http.StatusText(write.Status))
	}
	return ui.Bad, ui.IconFailed, fmt.Sprintf("%d %s", write.Status, http.StatusText(write.Status))
}
