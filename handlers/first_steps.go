package handlers

import (
	"context"
	"slices"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/assist/copilot"
	"rote/internal/automate/library"
	"rote/internal/automate/packs"
	"rote/internal/automate/runner"
	"rote/internal/model/pack"
	"rote/internal/model/paging"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/practice"
	"rote/views/guideview"
)

const (
	firstStepsCookie = "rote_first_steps"
	firstStepsDone   = "That was the last of the first steps. To teach a task on a site of your own, give the task and its address on Home."
)

// FirstSteps follows a newcomer through the practice site.
type FirstSteps struct {
	Library  *library.Library
	Runner   *runner.Runner
	Packs    *packs.Packs
	Copilot  *copilot.Copilot
	Practice *practice.Site
}

// HideFirstSteps takes the checklist off Home, in this browser.
func (h Home) HideFirstSteps(c echo.Context) error {
	const year = 365 * 24 * 60 * 60
	SetCookie(c, firstStepsCookie, "hidden", year)
	return Redirect(c, "/")
}

// Redesign gives the practice site the design that the skill was not last replayed on, and replays it.
func (h Home) Redesign(c echo.Context) error {
	h.Practice.SetRedesigned(!h.Practice.Redesigned())
	return h.Submit(c)
}

// progress reads a newcomer's progress from what has really happened. It returns nil once the list is done or hidden,
// and for an install that has other skills and never began it.
func (h FirstSteps) progress(c echo.Context) (*guideview.FirstSteps, error) {
	if Cookie(c, firstStepsCookie) != "" {
		return nil, nil
	}
	ctx := c.Request().Context()
	steps := &guideview.FirstSteps{Order: unrefundedOrder(h.Practice)}
	steps.Task, steps.Plain = refundTask(steps.Order), plainRefundTask(steps.Order)
	task, err := skill.ParseTask(steps.Task)
	if err != nil || steps.Order == 0 {
		return nil, err
	}
	match, obstacle := h.Library.Match(ctx, practice.Host, task, "")
	if match.Skill.ID == "" {
		others, err := h.Library.List(ctx, db.SkillFilter{Limit: cardSize})
		if slices.ContainsFunc(others.Items, func(s skill.Skill) bool { return s.Host != practice.Host }) {
			return nil, err
		}
		return steps, err
	}
	runs, err := h.Runner.List(ctx, db.RunFilter{SkillID: match.Skill.ID, Limit: paging.MaxSize})
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(runs.Items, func(r run.Run) bool { return r.Failure != nil && r.Failure.Reason == run.TargetNotFound }); i >= 0 {
		steps.FailedRun = runs.Items[i].ID
	}
	done, err := h.happened(ctx, match.Skill.ID)
	stopped := steps.FailedRun != ""
	// A skill that was taught amiss, say on another order's row, never replays, and must be taught again.
	taught := obstacle == nil || done.replayed || stopped
	steps.Done = slices.Index([]bool{taught, done.replayed || stopped, stopped, done.corrected, done.asked}, false)
	if err != nil || steps.Done < 0 || runs.Next != "" {
		return nil, err
	}
	return steps, nil
}

// achievements are the first steps that count only if they have worked.
type achievements struct{ replayed, corrected, asked bool }

func (h FirstSteps) happened(ctx context.Context, skillID string) (done achievements, err error) {
	runs, err := h.Runner.List(ctx, db.RunFilter{SkillID: skillID, Status: run.Succeeded, Unhelped: true, Limit: paging.MaxSize})
	if err != nil {
		return done, err
	}
	done.replayed = slices.ContainsFunc(runs.Items, func(r run.Run) bool { return r.Via == run.ViaReplay })
	corrections, err := h.Packs.Corrections(ctx, db.CorrectionFilter{Host: practice.Host, Limit: paging.MaxSize})
	if err != nil {
		return done, err
	}
	done.corrected = slices.ContainsFunc(corrections.Items, func(c pack.Correction) bool { return c.Succeeded > 0 })
	chats, err := h.Copilot.List(ctx, db.ChatFilter{Limit: 1})
	done.asked = len(chats.Items) > 0
	return done, err
}
