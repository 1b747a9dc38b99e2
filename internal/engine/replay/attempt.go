package replay

import (
	"context"
	"slices"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/evidence"
	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

// attempt is one step under way. Each part of a session keeps what it knows of the step in a group of its own.
type attempt struct {
	observed.Step
	// el is the step's element, once it has been found.
	el *browser.Element
	// previous is the effect of the step before, if there is one.
	previous *skill.Effect

	drawing drawing
	located located
	further lookedFurther
	healing healing
	fixes   fixes
	input   input
	gated   gated
	outcome outcome
	subject surveyed
	edges   edges
	widget  handling
}

// input is when a step first reached the page.
type input struct {
	sent  bool
	at    time.Time
	since observed.Moment
	// drawn is set once the page has drawn a frame after the answer to it.
	drawn bool
}

// outcome is what a step has come to.
type outcome struct {
	skipped bool
	// inert is set if it did nothing at all to the page.
	inert bool
	// onlyOpened is set if a select step opened its list and then found no option.
	onlyOpened bool
	// wrote is set once it has a write of its own, and kept once it counts as done.
	wrote, kept bool
	// passed is set once it has passed its checks, or a person has vouched for it.
	passed bool
	// intact are the entered fields that still held their values before its input.
	intact []*entry
	// read is what a read step found.
	read *readPart
	// confirm, if set, is the action's own last check, once the page has shown its effect.
	confirm func(context.Context) error
	// refreshed is the learned effect with what this run saw in its place, where that differed harmlessly.
	refreshed *skill.Effect

	// lesson is what a new step's effect was learned from.
	lesson *evidence.Lesson
	// activity is what the page had done when the step ended.
	activity observed.Activity

	awaited []say.Text
	// report says what the step did, for the agent.
	report []string
	// events are those of its writes and downloads, which follow its own.
	events []run.RawEvent
}

// learning reports whether the step's effect is being learned: for the first time, or afresh once it has passed its checks.
func (a *attempt) learning() bool { return a.Learned == nil || a.fixes.relearns }

func (a *attempt) event(kind run.EventKind, name, format string, args ...any) run.RawEvent {
	event := run.RawEvent{Kind: kind, Name: name, Text: say.Textf(format, args...)}
	if !a.OpensRun() {
		event.Step = new(a.Index)
	}
	return event
}

// write describes a request as one of the step's writes. Its address is not masked.
func (a *attempt) write(r observed.Request) run.Write {
	return run.Write{Step: a.Index, Method: r.Method, URL: observed.WithoutQuery(r.URL), Status: r.Status, Redirected: r.Redirected}
}

// eventLog is the run's journal, with what it takes to put a step into words.
type eventLog struct {
	Journal
	entries *entries
	values  *skill.Values
	masker  *secret.Masker
}

func (l eventLog) stepText(step skill.Step) say.Text {
	step.Target, step.To = withoutPage(step.Target), withoutPage(step.To)
	return l.values.FillStep(step).Words().Masked(l.masker.Mask)
}

// withoutPage returns a target without the page that it is on, which goes without saying.
func withoutPage(target *skill.Target) *skill.Target {
	if target == nil {
		return nil
	}
	c := *target
	c.Within = slices.DeleteFunc(slices.Clone(c.Within), func(scope skill.Scope) bool { return scope.Kind == skill.OnPage })
	return &c
}
