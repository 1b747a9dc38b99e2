package coach

import (
	"context"
	"math"
	"strings"

	"rote/internal/engine/browser"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

var teachingMoves = []run.MoveKind{
	run.Point, run.Enter, run.Dismiss, run.Press, run.Back, run.Forward, run.Open, run.Find, run.Remove,
	run.NameValue, run.Rename, run.AnswerChance, run.Finish,
}

// Teach has a person do the task, or the rest of it, until they say that it is done.
func (c *Coach) Teach(ctx context.Context) error {
	c.session.Lead()
	c.Led, c.approved = true, true
	for {
		scene, el := run.Scene{Need: run.NeedsTeaching, Moves: teachingMoves, Inputs: c.sceneInputs()}, (*browser.Element)(nil)
		if c.entry != nil {
			scene.Entry, el = &c.entry.Entry, c.entry.el
		}
		move, err := c.await(ctx, scene, el)
		switch {
		case err != nil:
			return err
		case move.Kind == run.Stop:
			return c.stopped()
		case move.Kind != run.Finish:
			if err := c.showProblem(c.applyMove(ctx, move)); err != nil {
				return err
			}
		default:
			if done, err := c.finish(ctx); done || err != nil {
				return err
			}
		}
	}
}

// finish reports whether the task is done, now that a person has said so.
func (c *Coach) finish(ctx context.Context) (bool, error) {
	if err := c.session.Finish(ctx); err != nil {
		return false, c.showProblem(err)
	}
	if !c.mayFinish(c.checkFinish()) {
		return false, nil
	}
	c.note(-1, run.Finish, "said that the task is done.")
	return true, nil
}

// finishCheck is what is known when a person says that the task is done.
type finishCheck struct {
	noSteps, lastWriteFailed, seemedRefused, lacksWrite bool
	// obstacle says why no skill can be replayed from the steps.
	obstacle string
	// unsent warns of a form that was filled and never sent.
	unsent string
	// crooked says why a replay might not follow the steps.
	crooked string
	// asks is set while a question about an input has no answer.
	asks bool
}

// problem returns what speaks against finishing, if anything does. If it is only a warning, the person may overrule it.
func (f finishCheck) problem() (text string, onlyWarning bool) {
	switch {
	case f.noSteps:
		return "There is nothing to save yet: no step clicks, types or reads anything.", false
	case f.lastWriteFailed:
		return "The site did not accept the last write, so the task is not done.", false
	case f.seemedRefused:
		return "The site seemed to refuse the last write. If its answer means success, mark it with Expect text.", true
	case f.lacksWrite:
		return "The steps that were passed over may be what saves the task, and nothing has been saved since.", true
	case f.crooked != "":
		return f.crooked, true
	}
	warning := strings.TrimSpace(f.unsent + " " + f.obstacle)
	if f.asks {
		warning += " The question below has no answer yet. Until it has one, the skill takes no other value for that input."
	}
	return strings.TrimSpace(warning), true
}

func (c *Coach) checkFinish() finishCheck {
	draft, err := c.options.Draft(c.session.Route())
	check := finishCheck{
		noSteps: err != nil, lastWriteFailed: c.session.Result().LastWriteFailed(), seemedRefused: c.session.Doubted(),
		lacksWrite: c.lacksWrite(), obstacle: draft.Obstacle, unsent: skill.UnsentCaution(draft.Steps),
		crooked: c.session.Crooked().String(), asks: new(c.script()).HasQuestion(),
	}
	if why := c.session.Unlearnable(); !why.IsEmpty() {
		check.obstacle = "No skill can be made, because " + why.String() + "."
	}
	return check
}

// mayFinish refuses to call a task done that plainly is not. Of what is only doubtful, it warns once.
func (c *Coach) mayFinish(check finishCheck) bool {
	problem, onlyWarning := check.problem()
	if !onlyWarning {
		c.problem = problem
		return false
	}
	if problem == "" || problem == c.warned {
		return true
	}
	c.warned, c.problem = problem, problem+" To finish all the same, press the button again."
	return false
}

func (c *Coach) lacksWrite() bool {
	return c.writesAtSkip != nil && *c.writesAtSkip == len(c.session.Result().Writes)
}

func (c *Coach) applyMove(ctx context.Context, move run.Move) error {
	open := c.entry
	c.entry = nil
	switch move.Kind {
	case run.Enter:
		return c.enter(ctx, open, move)
	case run.Point:
		return c.pointWith(ctx, open, move)
	case run.Scroll:
		if open.awaitsDrop() {
			c.entry = open
		}
		return c.scroll(ctx, int(move.Number))
	case run.Press:
		return c.do(ctx, skill.Step{Action: skill.Press, Key: move.Value}, nil)
	case run.Back:
		return c.do(ctx, skill.Step{Action: skill.Back}, nil)
	case run.Forward:
		return c.do(ctx, skill.Step{Action: skill.Forward}, nil)
	case run.Open:
		return c.do(ctx, skill.Step{Action: skill.Navigate, URL: strings.TrimSpace(move.Value)}, nil)
	case run.NameValue:
		return c.nameValue(move)
	case run.Rename, run.AnswerChance:
		c.entry = open
		return c.decideInput(move)
	case run.Remove:
		if !c.session.Forget(int(move.Number)) {
			return fault.Invalid("", "A step that has written cannot be removed.")
		}
		c.report = []string{"the step is no longer part of the skill; the page is as it was"}
	}
	return nil
}

// pointWith takes a point, which may first end an open entry.
func (c *Coach) pointWith(ctx context.Context, open *entry, move run.Move) error {
	el, err := c.pointed(ctx, move)
	switch {
	case err != nil:
		return err
	case open.awaitsDrop():
		return c.drop(ctx, open, el)
	case open != nil && open.Kind == run.EnterText && move.Value != "" && move.Value != open.Value:
		// Clicking elsewhere ends the typing, as it does on any page.
		if err := c.enter(ctx, open, run.Move{Value: move.Value}); err != nil || c.entry != nil {
			return err
		}
	}
	return c.point(ctx, el, move)
}

// drop drags an entry's element to another.
func (c *Coach) drop(ctx context.Context, e *entry, onto *browser.Element) error {
	to, err := c.session.Destination(ctx, e.el, onto)
	if err != nil {
		return err
	}
	return c.do(ctx, skill.Step{Action: skill.Drag, To: to, Optional: e.optional}, e.el)
}

func (c *Coach) point(ctx context.Context, el *browser.Element, move run.Move) error {
	usage, err := c.page.UsageOf(ctx, el)
	if err != nil {
		return err
	}
	if c.entry = c.entryFor(el, usage, move.Tool); c.entry != nil {
		c.entry.optional = move.Optional
		return nil
	}
	step := pointedStep(move.Tool, usage.Kind == browser.Toggled, usage.Checked)
	step.Optional = move.Optional
	if usage.Kind == browser.Surface && step.Action == skill.Click {
		step.Offset = c.offsetIn(ctx, el, move)
	}
	return c.do(ctx, step, el)
}

// pointedStep returns the step that pointing makes by itself, with nothing to enter.
func pointedStep(tool run.Tool, toggles, checked bool) skill.Step {
	switch action := skill.Action(tool); {
	case action.Spec().CoachLabel != "":
		return skill.Step{Action: action}
	case tool == run.ToDoubleClick:
		return skill.Step{Action: skill.Click, Count: 2}
	case tool == run.ToRightClick:
		return skill.Step{Action: skill.Click, Button: skill.RightButton}
	case toggles && tool != run.ToClick:
		return skill.Step{Action: skill.Check, Checked: new(!checked)}
	}
	return skill.Step{Action: skill.Click}
}

// scroll keeps a scroll as a step only if it brought more of the page. A replay finds its way to the rest by itself.
func (c *Coach) scroll(ctx context.Context, down int) error {
	step := skill.Step{Action: skill.Scroll, Direction: "down", Amount: int(math.Abs(float64(down)))}
	if down < 0 {
		step.Direction = "up"
	}
	if err := c.do(ctx, step, nil); err != nil {
		return err
	}
	route := c.session.Route()
	if last := len(route) - 1; last >= 0 && route[last].Action == skill.Scroll && !route[last].Effect.Changes && len(route[last].Effect.Loads) == 0 {
		c.session.Forget(last)
	}
	return nil
}

// do performs a step that the person chose. If the page asks a question, the person gets to answer it.
func (c *Coach) do(ctx context.Context, step skill.Step, el *browser.Element) error {
	if el != nil {
		step.Target = &skill.Target{Ref: c.page.Ref(el)}
	}
	if err := step.Validate(); err != nil {
		return err
	}
	report, err := c.perform(ctx, step, el)
	c.report = report
	if failure := run.AsFailure(err); failure != nil && failure.Question != "" && step.Dialog == "" {
		c.entry = &entry{Entry: run.Entry{Kind: run.EnterDialog, Label: c.options.Masker.Mask(failure.Question)}, el: el, step: step}
		return nil
	}
	return err
}

// perform has the session do a step, whose text may call the inputs by the names that the person was shown.
func (c *Coach) perform(ctx context.Context, step skill.Step, el *browser.Element) ([]string, error) {
	if skill.NamesSlot(step.Value) {
		return c.namer.Do(ctx, step, el, c.script().Inputs)
	}
	return c.session.Do(ctx, step, el)
}
