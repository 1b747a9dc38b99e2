package evidence

import (
	"slices"
	"time"

	"rote/internal/engine/observed"
	"rote/internal/engine/traffic"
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
	e.Guest, e.GuestAfter = step.Before.Guest, end.page.Guest
	e.Navigates, e.OpensTab, e.ClosesTab = activity.Navigated, lesson.FollowedTab, activity.TabClosed
	e.Changes = !end.keepsChanging && !sameTexts(step.Before.Texts, end.page.Texts)
	e.SettlesMS = int(end.changedAt.Milliseconds())
	if !activity.Navigated && step.Has(skill.SetsField) {
		e.Refills = refilled(step.Before, end.page)
	}
	j.learnTexts(&step, lesson)
	j.learnBrowser(e, activity)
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
	if e.Wrote() {
		j.learnConfirmation(&step, lesson, own)
	}
	return *e, nil
}

// learnConfirmation learns how the site showed that it had taken the step's writes.
func (j Judge) learnConfirmation(step *observed.Step, lesson Lesson, own []observed.Request) {
	e := &step.Seen
	j.learnAnswers(step, lesson.Activity)
	e.Signs = j.learnSigns(step, lesson, own)
	j.learnLate(step, lesson, own)
	e.Notices, e.Shows, e.Warnings = nil, nil, nil
	for _, sign := range e.Signs.All {
		if sign.Kind == skill.Says && !sign.Optional {
			e.Notices = append(e.Notices, sign.Text)
		}
	}
	for _, r := range own { // a page may send its write long after it has last changed
		if !r.Started.IsZero() {
			e.SettlesMS = max(e.SettlesMS, int(r.Started.Sub(lesson.InputAt).Milliseconds()))
		}
	}
}

func (j Judge) learnBrowser(e *skill.Effect, activity observed.Activity) {
	if e.Downloads = len(activity.Downloads) > 0; e.Downloads {
		e.FileKind, e.FileColumns = fileKind(activity.Downloads[0].Head), columnsOf(activity.Downloads[0].Head)
	}
	for _, dialog := range activity.Dialogs {
		message := j.Blanker.Phrase(dialog.Message)
		if dialog.Type == "alert" {
			message = j.Blanker.Message(dialog.Message, nil)
		}
		e.Dialogs = append(e.Dialogs, skill.Dialog{Type: dialog.Type, Message: message})
	}
}

// learnTexts learns a few of the texts that any step brings up. A step that writes has its signs in their place.
func (j Judge) learnTexts(step *observed.Step, lesson Lesson) {
	e, end := &step.Seen, lesson.End
	c := j.changeOf(step, end.page, lesson.Activity)
	e.Notices, e.Shows = j.phrases(end.Notices(), nil), c.mostSpecific(end)
	if passing := where(end.gone(), isProse); step.NextHas(skill.Outputs) && len(passing) <= 2 {
		e.Warnings = j.phrases(where(passing, c.isNews), nil)
	}
}

// mostSpecific picks the fresh texts that say most about a step: those with an input, else headings, else new words, else new numbers.
// Words and numbers that never stop changing cannot be put down to the step.
func (c change) mostSpecific(end *Settling) []string {
	steady := where(c.fresh, func(t observed.Text) bool { return !t.IsNotice() && !end.restless[t.Place] })
	for _, tier := range []func(observed.Text) bool{
		func(t observed.Text) bool { return c.judge.Values.AppearIn(t.Text) },
		ofKind(observed.HeadingText),
		func(t observed.Text) bool { return t.Kind != observed.RowText && !c.isRecount(t) },
		func(t observed.Text) bool { return t.Kind != observed.RowText && !end.keepsChanging },
	} {
		if learned := c.judge.phrases(where(steady, tier), nil); len(learned) > 0 {
			return learned
		}
	}
	return nil
}

// KeepMessages gives an effect that was learned afresh, and has no message, those that the step has just been checked by.
// A message may have gone again before the page had settled.
func KeepMessages(afresh *skill.Effect, former *skill.Effect, watch *Watch) {
	if len(afresh.Notices) > 0 {
		return
	}
	if afresh.Signs == nil {
		afresh.Notices = former.Notices
		return
	}
	var kept []skill.Sign
	for _, phrase := range former.Notices {
		if former.Signs != nil || watch.passed[phrase] {
			kept, afresh.Notices = append(kept, skill.Sign{Kind: skill.Says, Text: phrase, Passing: true}), append(afresh.Notices, phrase)
		}
	}
	afresh.Signs.All = append(kept, afresh.Signs.All...)
}

func (j Judge) learnLoads(step *observed.Step, lesson Lesson) {
	e := &step.Seen
	for _, r := range lesson.Activity.Requests {
		if !fillsPage(r, lesson.Activity) || !r.Ended || r.Status/100 != 2 || !traffic.SameSite(r.URL, lesson.End.page.URL) {
			continue
		}
		if path := j.Blanker.Path(r.URL, step.From); len(e.Loads) < maxLoads && !slices.Contains(e.Loads, path) {
			e.Loads = append(e.Loads, path)
			e.SettlesMS = max(e.SettlesMS, int(r.Started.Sub(lesson.InputAt).Milliseconds()))
		}
	}
}

// fillsPage reports whether a request brings the page data, or another document for one of its frames, such as a preview.
func fillsPage(r observed.Request, activity observed.Activity) bool {
	return traffic.IsLoad(r) || isFrameLoad(r) && !activity.Navigated
}

func isFrameLoad(r observed.Request) bool {
	return r.Kind == observed.Document && !r.Top && r.OnlyReads() && r.Permit != observed.Write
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
