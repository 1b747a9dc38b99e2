package replay

import (
	"cmp"
	"context"
	"slices"

	"rote/internal/engine/browser"
	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/engine/widget"
	"rote/internal/model/notation"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// noteCalendar reports whether a new step clicks in a calendar. A click on the day that an input names is recorded as that date.
// Any other day keeps its own description, since only the task could say which month it is meant to lie in.
func (w *widgets) noteCalendar(ctx context.Context, a *attempt) (inside bool, err error) {
	if a.fixes.replayed || isDay(a.Template) || !widget.HasDate(w.values.Slots) {
		return isDay(a.Template), nil
	}
	calendar, err := a.el.Calendar(ctx)
	if err != nil {
		return false, err
	}
	for i, month := range widget.MonthsShown(calendar.Months) {
		template, spelling := widget.DateTemplate(month.Day(calendar.Months[i].Pointed), w.values.Slots)
		if calendar.Months[i].Pointed == 0 || template == "" {
			continue
		}
		pointed := a.Template.Target
		day := &skill.Target{Role: skill.RoleDay, Name: template, Frame: pointed.Frame, Hints: &skill.Hints{Tag: pointed.Hints.Tag}}
		w.recordAs(a, skill.Step{Action: skill.Click, Target: day, Dialog: a.Template.Dialog}, approach{calendar: true})
		a.Seen.Entry.Given = spelling
		return true, nil
	}
	a.widget.towards.calendar = calendar.Turns
	return calendar.Turns, nil
}

func (w *widgets) dayMeant(a *attempt) (notation.Date, error) {
	text := w.values.Fill(a.Template.Target.Name)
	day, certain := widget.DayMeant(text, cmp.Or(a.Learned, &a.Seen).Entry.Given)
	if !certain {
		return day, run.Fail(run.ValueRejected, "“%s” is no date, or can be read in two ways.", text).Advise("Write a date as YYYY-MM-DD, or with the month’s name.")
	}
	return day, nil
}

// locateDay finds a day in the calendar that is open, and turns it towards the day's month if it shows another.
func (w *widgets) locateDay(ctx context.Context, a *attempt) error {
	day, err := w.dayMeant(a)
	if err != nil {
		return err
	}
	if a.input.sent {
		if a.widget.done, _, err = w.fieldHolds(ctx, day); a.widget.done || err != nil {
			return err
		}
	}
	calendar, err := w.page.Finder.Calendar(ctx, w.values.FillTarget(a.Template.Target))
	if ignoreMiss(err) != nil {
		return err
	}
	months := widget.MonthsShown(calendar.Months)
	if len(months) == 0 || calendar.Sliding {
		return wait.For(say.Textf("a calendar to show a month"), run.TargetNotFound, "No calendar is open in which to pick %s.", a.Target()).Advise(run.TeachAgain)
	}
	if at := slices.Index(months, widget.MonthOf(day)); at >= 0 && day.Day <= len(calendar.Days[at]) {
		a.el = calendar.Days[at][day.Day-1]
		return nil
	}
	return w.turnCalendar(ctx, a, calendar.Arrows, float64(months[0]), float64(widget.MonthOf(day)))
}

// turnCalendar presses one of a calendar's arrows. No write can leave meanwhile.
func (w *widgets) turnCalendar(ctx context.Context, a *attempt, arrows browser.Arrows, from, to float64) error {
	waiting := wait.For(say.Textf("the calendar to show the month"), run.ValueNotOnPage, "The calendar does not go to %s.", a.Target()).Advise("Check the value.")
	place, ready := w.nextMove(a, from, to, arrows.Moves)
	if !ready || place < 0 {
		return waiting
	}
	w.gatekeeper.dismissing()
	pressed, err := w.pressArrow(ctx, arrows.Elements[place])
	if err != nil {
		return err
	}
	if waiting.OnSite = pressed; pressed {
		a.widget.seeking.made(arrows.Moves[place], from)
	}
	return waiting
}

// fieldHolds reports whether the field that opened the calendar shows a date, and how it stands.
func (w *widgets) fieldHolds(ctx context.Context, day notation.Date) (holds bool, field observed.Offer, err error) {
	field, _, err = w.openers().Offer(ctx, "", nil)
	return widget.IsDate(day, slices.Concat(field.Typed, field.Chosen)...), field, err
}

// concludeDay learns whether the calendar's field shows the date, or waits for it to if it did in teaching.
func (w *widgets) concludeDay(ctx context.Context, a *attempt) error {
	day, err := w.dayMeant(a)
	if err != nil {
		return err
	}
	holds, field, err := w.fieldHolds(ctx, day)
	switch {
	case err != nil:
		return err
	case a.Learned == nil:
		a.Seen.Pick, a.Seen.Toggles = &skill.Pick{Shown: holds}, ""
		w.renameOpener(a.Seen.Pick, field)
	case a.Learned.Pick.Shown && !holds && !field.Gone:
		return wait.For(say.Textf("the field to hold the date"), run.ValueRejected, "The calendar's field did not take %s.", a.Target()).Advise("Check the value.")
	}
	return nil
}
