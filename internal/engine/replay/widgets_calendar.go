package replay

import (
	"cmp"
	"context"
	"slices"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/wait"
	"rote/internal/engine/widget"
	"rote/internal/model/notation"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// noteCalendar reports whether a new step clicks in a calendar. A click on a day is recorded as its date.
func (w *widgets) noteCalendar(ctx context.Context, a *attempt) (inside bool, err error) {
	if a.fixes.replayed || isDay(a.Template) {
		return isDay(a.Template), nil
	}
	calendar, err := a.el.Calendar(ctx)
	if err != nil {
		return false, err
	}
	for i, month := range widget.MonthsShown(calendar.Months) {
		if day := calendar.Months[i].Pointed; day > 0 {
			target, spelling := widget.DayTarget(month.Day(day), w.values.Slots)
			target.Frame, target.Hints = a.Template.Target.Frame, &skill.Hints{Tag: a.Template.Target.Hints.Tag}
			w.recordAs(a, skill.Step{Action: skill.Click, Target: &target, Dialog: a.Template.Dialog}, approach{calendar: true})
			a.Seen.Entry.Given = spelling
			return true, nil
		}
	}
	// While it lists months or years, a calendar shows no days.
	turning := len(calendar.Months) == 0 && len(w.approach) > 0 && w.approach[len(w.approach)-1].by.widget.towards.calendar
	if calendar.Inside || turning {
		a.widget.towards = approach{calendar: true}
	}
	return calendar.Inside, nil
}

func (w *widgets) dayMeant(a *attempt) (notation.Date, error) {
	target := w.values.FillTarget(a.Template.Target)
	day, certain := widget.DayMeant(target, cmp.Or(a.Learned, &a.Seen).Entry.Given)
	if !certain {
		return day, run.Fail(run.ValueRejected, "“%s” is no day in the calendar, or can be read in two ways.", target.Name).Advise("Write a date as YYYY-MM-DD, or with the month’s name.")
	}
	return day, nil
}

// locateDay finds a day in the calendar that is open, and turns it towards the day's month if it shows another.
func (w *widgets) locateDay(ctx context.Context, a *attempt, search *search) error {
	day, err := w.dayMeant(a)
	if err != nil {
		return err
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
	if time.Since(search.began) < wait.Idle && w.waiter.loading() {
		return wait.Briefly("the calendar to load")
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

// concludeDay learns whether the calendar's field shows the date, or waits for it to if it did in teaching.
func (w *widgets) concludeDay(ctx context.Context, a *attempt) error {
	day, err := w.dayMeant(a)
	if err != nil {
		return err
	}
	field, _, err := w.openers().Offer(ctx, "", nil)
	if err != nil {
		return err
	}
	holds := widget.IsDate(day, slices.Concat(field.Typed, field.Chosen)...)
	switch {
	case a.Learned == nil:
		a.Seen.Pick, a.Seen.Toggles = &skill.Pick{Shown: holds}, ""
	case a.Learned.Pick.Shown && !holds && !field.Gone:
		return wait.For(say.Textf("the field to hold the date"), run.ValueRejected, "The calendar's field did not take %s.", a.Target()).Advise("Check the value.")
	}
	return nil
}
