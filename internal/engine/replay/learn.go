package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/evidence"
	"rote/internal/engine/traffic"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// learn watches a new step play out and keeps its effect in a.Seen.
func (v *verifier) learn(ctx context.Context, a *attempt) error {
	end, err := v.settle(ctx, a)
	if err != nil {
		return err
	}
	// Which requests are the step's writes depends on their answers, and on what the page made of them.
	v.page.Monitor.ReadAnswers(ctx, a.input.since)
	a.After, a.Confirmed = end.Page(), end.Confirms()
	activity := v.page.Monitor.Since(a.input.since, a.el)
	if err := v.readHeads(activity.Downloads); err != nil {
		return err
	}
	lesson := evidence.Lesson{
		End: end, Activity: activity, InputAt: a.input.at, Typed: v.fields.typed(),
		FollowedTab: activity.TabOpened && v.page.Tabs.Follow(a.input.since),
	}
	a.outcome.lesson = &lesson
	for _, dialog := range activity.Dialogs {
		a.outcome.report = append(a.outcome.report, fmt.Sprintf("a %s dialog said “%s”", dialog.Type, dialog.Message))
	}
	if a.Seen, err = v.judge.Learn(a.Step, lesson); err != nil {
		return err
	}
	for _, r := range activity.Requests {
		if traffic.IsLoad(r) && !r.Ended { // a long poll or a stream
			v.judge.Sorter.NoteBackground(r)
		}
	}
	if a.el != nil && a.Has(skill.Submits) {
		if err := v.learnElement(ctx, a); err != nil {
			return err
		}
	}
	a.Seen.Popup, a.outcome.inert = isPopup(a), lesson.Inert(&a.Step)
	if a.OpensRun() || a.fixes.relearns { // a step that is studied again has passed its own checks
		return nil
	}
	for _, notice := range end.Notices() {
		a.outcome.report = append(a.outcome.report, "the page said “"+notice.Text+"”")
	}
	return v.judge.CheckLesson(&a.Step, lesson)
}

// learnElement notes what has become of a step's element. It looks within the step's deadline, since a page may hang at any time.
func (v *verifier) learnElement(ctx context.Context, a *attempt) error {
	return v.waiter.until(ctx, a, func(ctx context.Context, _ bool) error {
		after, err := v.fields.statusOf(ctx, a.el, a.Template.Target)
		if err != nil && !errors.Is(err, browser.ErrStale) {
			return err
		}
		a.Seen = v.judge.LearnElement(&a.Step, after)
		if mayBeSwitch(a) && len(v.fields.typed()) == 0 || mayBeChip(a) {
			a.Seen.Flip = skill.LearnFlip(a.Element.Looks, after.Looks)
		}
		return nil
	})
}

// mayBeSwitch reports whether a click that wrote could have flipped a control which does not say that it is a switch.
func mayBeSwitch(a *attempt) bool {
	return hasNoState(a) && a.Seen.Wrote() && !a.Seen.Signs.NamesOutcome()
}

// mayBeChip reports whether a click on an input's own words changed only the page, and so may have chosen them as one of several.
func mayBeChip(a *attempt) bool {
	onlyRestyles := len(a.Seen.Writes)+len(a.Seen.Loads) == 0 && !a.Seen.Navigates && a.Seen.Address == nil && len(a.Seen.Shows) == 0
	return hasNoState(a) && onlyRestyles && skill.HasSlot(a.Template.Target.Name) && !isDay(a.Template)
}

func hasNoState(a *attempt) bool {
	return a.Template.ClicksPlainly() && !a.Seen.Removes && a.Seen.Toggles == ""
}

// settle waits for everything that a new step set off: its requests, its timers, and the changes to the page.
func (v *verifier) settle(ctx context.Context, a *attempt) (*evidence.Settling, error) {
	now := func() time.Duration { return time.Since(a.input.at) }
	end := v.judge.Settling(&a.Step, now())
	end.Demonstrated = !v.gatekeeper.state().Guided() && !a.fixes.relearns
	return end, v.waiter.until(ctx, a, func(ctx context.Context, last bool) error {
		v.page.Tabs.Follow(a.input.since)
		seen := v.observe(a, last)
		writes := v.judge.Sorter.Awaited(&a.Step, seen.Activity)
		if err := v.decide(ctx, a, seen, func() error { return v.judge.CheckAnswers(&a.Step, seen, writes) }); err != nil {
			if _, waiting := errors.AsType[*wait.Pending](err); waiting && evidence.MayLookMeanwhile(seen.Activity) {
				v.lookMeanwhile(ctx, a, end)
			}
			end.Unanswered(now())
			return err
		}
		timers, err := v.page.Tabs.PendingTimers(ctx, a.input.at)
		if err != nil {
			return err
		}
		page, err := v.page.Screen.Snapshot(ctx, a.el)
		if err != nil || !page.Ready {
			return cmp.Or(err, error(wait.ForLoad()))
		}
		latest := v.observe(a, last)
		if v.judge.Overtaken(&a.Step, seen, latest) {
			end.Unanswered(now())
		}
		look := evidence.Look{Timers: timers, Page: page, Activity: latest.Activity, Loading: seen.Loading || latest.Loading, Now: now()}
		if end.Settled(look) && !latest.Activity.Undecided {
			return nil
		}
		return wait.ForSite(say.Textf("the page to settle"), run.SiteUnreachable, "The page never settled.")
	})
}

// lookMeanwhile notes what a page says while its write waits for an answer, since that is no confirmation.
func (v *verifier) lookMeanwhile(ctx context.Context, a *attempt, end *evidence.Settling) {
	if page := v.waiter.glance(ctx, a.el); page.Ready {
		end.Saw(page, true, time.Since(a.input.at))
	}
}

// relearn replaces the effect of a corrected step that has passed its former checks. The new one never checks less.
func (v *verifier) relearn(ctx context.Context, a *attempt, watch *evidence.Watch) {
	former := a.Learned
	a.Seen = skill.Effect{Holds: former.Holds, Entry: a.Seen.Entry, Kept: former.Kept, InField: former.InField, Asks: former.Asks, Pick: former.Pick, Gauge: former.Gauge}
	if isDay(a.Template) {
		a.Seen.Entry = former.Entry
	}
	a.Learned = nil
	err := v.learn(ctx, a)
	if a.Learned = former; err != nil || former.Wrote() && !a.Seen.Wrote() {
		return
	}
	evidence.KeepMessages(&a.Seen, former, watch)
	a.outcome.refreshed = &a.Seen
}
