// Package coach puts a person in charge of a live run: to teach it by pointing, to review and correct its steps, and to answer what it asks.
// It acts through the same session as a replay, so that what the person does can be learned.
package coach

import (
	"context"
	"errors"

	"rote/internal/engine/browser"
	"rote/internal/engine/replay"
	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

// MoveSource shows a run to a person, and brings their moves.
type MoveSource interface {
	// Await shows what draw returns, keeps that fresh while somebody watches, and returns the next move and who made it.
	// draw's picture is nil if it is the same as before. If nobody comes in time, the error is a *run.Failure.
	Await(ctx context.Context, draw func(context.Context) (run.Scene, []byte)) (move run.Move, by string, err error)
}

// Made is a correction that a person has made at a step.
type Made struct {
	Fix correction.Fix
	// Step is the template as it was before.
	Step  skill.Step
	Index int
	// Replayed is set if the step is a skill's, and not the agent's.
	Replayed bool
	By       string
}

// Options are what a coach knows of its run.
type Options struct {
	Task    skill.Task
	Files   []string
	Moves   MoveSource
	Journal replay.Journal
	Masker  *secret.Masker
	// Stepwise has the run wait before every step.
	Stepwise bool
	// Capture keeps a correction. It returns its id, or "" if it could not.
	Capture func(context.Context, Made) string
	// Result returns what the run would end with now, with the writes of its call's earlier runs. If it is nil, the session's stands in.
	Result func() run.Result
	// Draft distils steps as the run would if it ended now.
	Draft func([]skill.Step) (skill.Draft, error)
}

// Outcome is what people have done to a run.
type Outcome struct {
	// Led is set once a person has done steps of their own.
	Led bool
	// Overruled is set if a person skipped a step, or accepted one that failed its checks.
	Overruled bool
	// Stopped is the failure from which a person took over.
	Stopped *run.Failure
	// Secrets are the named secrets that a person has given.
	Secrets map[string]string
	// By is the last person who made a move.
	By string
}

// Coach is the person's side of one run.
type Coach struct {
	Outcome
	options Options
	session session
	namer   namer
	page    page
	screen  screen

	// approved is set while a step that a person has just chosen or approved is being done.
	approved bool
	// writesAtSkip is set once a step that may write has been left out, to how many writes the run had sent by then.
	writesAtSkip *int
	// skippedNeeded is set once a step has been skipped that the task plainly needs.
	skippedNeeded bool
	// draft is the skill's step that was last reviewed.
	draft *draft
	entry *entry
	// decisions are about the inputs of the skill that is being taught.
	decisions decisions
	// problem and report are about the last move.
	problem string
	report  []string
	// warned is the last warning about finishing, which finishing again overrides.
	warned string
}

// New returns a coach that waits for nobody until it is asked to.
func New(options Options) *Coach {
	return &Coach{options: options, decisions: decisions{}, Outcome: Outcome{Secrets: map[string]string{}}}
}

// Attend gives the coach the run's present session.
func (c *Coach) Attend(session *replay.Session) {
	c.session, c.namer, c.page = session, replay.NewNamer(session), &livePage{page: session.Page()}
}

// Warn shows a problem with the next scene.
func (c *Coach) Warn(problem string) { c.problem = problem }

// Stepwise reports whether the run still waits before every step.
func (c *Coach) Stepwise() bool { return c.options.Stepwise }

// await shows a scene until a move comes that concerns more than the view. el is the element that it is about, or nil.
func (c *Coach) await(ctx context.Context, scene run.Scene, el *browser.Element) (run.Move, error) {
	scene.Moves = append(scene.Moves, run.Scroll, run.Stop)
	c.session.BoxOf(ctx, el, true)
	for {
		scene.Problem, scene.Report = c.problem, c.report
		move, by, err := c.options.Moves.Await(ctx, c.drawer(scene, el))
		if err != nil {
			return move, err
		}
		c.By = by
		switch {
		case move.Kind == run.Find:
			c.screen.find = move.Value
		case move.Kind == run.Scroll && scene.Need != run.NeedsTeaching:
			if err := c.page.Scroll(ctx, int(move.Number)); err != nil && !errors.Is(err, browser.ErrStale) {
				return move, err
			}
		default:
			c.problem, c.report = "", nil
			return move, nil
		}
	}
}

// showProblem shows a person the errors that their next move can mend, and returns any other.
func (c *Coach) showProblem(err error) error {
	if failure := run.AsFailure(err); failure != nil && !failure.Reason.EndsRun() {
		c.problem = failure.Cause()
	} else if refusal, refused := errors.AsType[*fault.Error](err); refused {
		c.problem = refusal.Message
		if refusal.Field != "" {
			c.problem = "The " + refusal.Field + " " + refusal.Message + "."
		}
	} else if errors.Is(err, browser.ErrStale) {
		c.problem = "The page changed at that moment. Point again."
	} else {
		return err
	}
	return nil
}

// note records what the person decided at a step, or outside any if index is negative.
func (c *Coach) note(index int, name run.MoveKind, format string, args ...any) {
	event := run.RawEvent{Kind: run.EventCoach, Name: string(name), Text: say.Textf("%s %s", c.By, say.Textf(format, args...))}
	if index >= 0 {
		event.Step = &index
	}
	c.options.Journal.Add(event)
}

func (c *Coach) stopped() *run.Failure {
	return run.Fail(run.Declined, "%s stopped the run.", c.By)
}

// SetTask gives the coach its task as a skill has bound it. It comes before Attend.
func (c *Coach) SetTask(task skill.Task) { c.options.Task = task }
