package evidence

import (
	"slices"
	"time"

	"rote/internal/engine/observed"
	"rote/internal/engine/traffic"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

const maxLoads = 10

// Lesson is all that was seen of a new step once the page had settled.
type Lesson struct {
	End      *Settling
	Activity observed.Activity
	// InputAt is when the step sent its input.
	InputAt time.Time
	// FollowedTab is set if the run has moved to a tab that the step opened.
	FollowedTab bool
	// Typed has the templates of what was typed since the last write.
	Typed []string
}

// Learn returns step.Seen with what the page did added to it. If the site refused a write, that has no requests, and comes with the failure.
func (j Judge) Learn(step observed.Step, lesson Lesson) (skill.Effect, error) {
	e, end, activity := &step.Seen, lesson.End, lesson.Activity
	fresh := j.freshTexts(step.Before, end.page)
	e.Guest, e.GuestAfter = step.Before.Guest, end.page.Guest
	e.Navigates, e.OpensTab, e.ClosesTab = activity.Navigated, lesson.FollowedTab, activity.TabClosed
	e.Downloads = len(activity.Downloads) > 0
	e.Changes = !end.keepsChanging && !slices.Equal(step.Before.Texts, end.page.Texts)
	e.SettlesMS = int(end.changedAt.Milliseconds())
	e.Notices = j.phrases(slices.DeleteFunc(slices.Clone(end.notices), j.alarming), maxLearned)
	e.Warnings = j.phrases(j.alarms(&skill.Effect{}, slices.Concat(end.notices, notices(end.page.Texts), fresh)), 4*maxLearned)
	e.Shows = j.mostSpecific(step.Before, fresh, end)
	for _, dialog := range activity.Dialogs {
		e.Dialogs = append(e.Dialogs, skill.Dialog{Type: dialog.Type, Message: j.Blanker.Phrase(dialog.Message)})
	}
	// Only with the notices is it known whether a doubtful request was the step's work.
	own, _ := j.Sorter.Sort(&step, activity)
	for _, r := range own {
		if r.Status >= 400 {
			return *e, checkWrite(r)
		}
	}
	j.learnWrites(&step, activity, lesson.Typed)
	j.learnLoads(&step, lesson)
	if !step.Has(skill.TakesAddress) && !skill.SamePlace(step.From, end.page.URL) {
		e.Address = new(j.Blanker.Path(end.page.URL, step.From))
		e.Redirects = !slices.ContainsFunc(own, func(r observed.Request) bool { return skill.SamePlace(r.URL, end.page.URL) })
	}
	if e.Wrote() && !e.Navigates && !end.keepsChanging && len(e.Notices)+len(e.Shows) == 0 && len(end.transient) <= fewTexts {
		// Words that came and went are then the only sign of how the site took the write.
		e.Shows = j.phrases(slices.DeleteFunc(slices.Clone(end.transient), func(t observed.Text) bool { return t.Kind != "" || j.alarming(t) }), maxLearned)
	}
	return *e, nil
}

func (j Judge) learnLoads(step *observed.Step, lesson Lesson) {
	e := &step.Seen
	for _, r := range lesson.Activity.Requests {
		if !traffic.IsLoad(r) || !r.Ended || r.Status/100 != 2 || !traffic.SameSite(r.URL, lesson.End.page.URL) {
			continue
		}
		if path := j.Blanker.Path(r.URL, step.From); len(e.Loads) < maxLoads && !slices.Contains(e.Loads, path) {
			e.Loads = append(e.Loads, path)
			e.SettlesMS = max(e.SettlesMS, int(r.Started.Sub(lesson.InputAt).Milliseconds()))
		}
	}
}

// LearnElement returns step.Seen with what a step that may submit did to its own element. It comes after Learn.
func (j Judge) LearnElement(step *observed.Step, after observed.Status) skill.Effect {
	e, before := step.Seen, step.Element
	if before.Asks != "" && e.Wrote() {
		e.Asks = j.Blanker.Phrase(before.Asks)
	}
	e.Removes = after.Gone || after.Hidden
	if !e.Removes && after.Toggle != before.Toggle {
		e.Toggles = after.Toggle
	}
	e.Unfolds = step.Has(skill.Clicks) && after.Unfolded && !before.Unfolded && !e.Wrote() && !e.Navigates
	return e
}

// Inert reports whether a step that has been learned did nothing at all to the page.
func (l Lesson) Inert(step *observed.Step) bool {
	e := step.Seen
	showed := e.Changes || e.Navigates || e.Toggles != "" || len(e.Dialogs) > 0 || e.Downloads
	return !showed && l.End.page.Mutations == step.Before.Mutations && !l.Activity.Requested()
}

// CheckLesson fails a new step that plainly did not work, so that a refusal is never learned as the way things go.
func (j Judge) CheckLesson(step *observed.Step, end *Settling) error {
	if !step.Has(skill.Submits) || step.NextHas(skill.Asserts) {
		return nil // an expect step is the teacher's own word on what success looks like
	}
	submits := step.Template.Target != nil && step.Template.Target.Described() && step.Template.Target.Hints.Type == "submit" && step.Template.Target.Hints.Form != "" || step.Template.Key == "Enter"
	if !step.Seen.Wrote() && !step.Seen.Navigates && submits && len(end.page.Invalid) > 0 {
		return invalidField(end.page)
	}
	refusals := j.alarms(&skill.Effect{}, end.notices)
	if len(refusals) > 0 && len(step.Seen.Notices) == 0 && (step.Seen.Wrote() || submits && step.Final()) {
		return run.Fail(run.WriteRefused, "The site says: “%s” If that is how this task succeeds, follow the step with an expect step.", refusals[0].Text)
	}
	if step.Seen.Wrote() && j.SignedIn && end.page.Password && !step.Before.Guest {
		return SignedOut(j.SignedIn)
	}
	return nil
}

func invalidField(page observed.Snapshot) *run.Failure {
	field := page.Invalid[0]
	if field.Empty {
		return run.Fail(run.WriteNotSent, "The form was not sent, because it needs “%s”, which no step fills.", field.Name).Advise("Teach the task again with that field.")
	}
	return run.Fail(run.ValueRejected, "The form was not sent, because it rejects the value in “%s”. %s", field.Name, field.Message)
}
