package handlers

import (
	"maps"
	"net/http"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"rote/internal/automate/packs"
	"rote/internal/automate/runner"
	"rote/internal/model/correction"
	"rote/internal/model/pack"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/views/runview"
	"rote/views/ui"
)

// RunFixes serves what a person does about an ended run: feedback and corrections.
type RunFixes struct {
	Runner *runner.Runner
	Packs  *packs.Packs
}

var verdictFlashes = map[skill.Verdict]string{
	skill.Kept:        " It counts as a failed replay; a second one in a row puts the skill on probation.",
	skill.Demoted:     " It counts as a failed replay, and the skill is back on probation.",
	skill.Quarantined: " It counts as a failed replay, and the skill is now in quarantine.",
}

// Feedback stores a verdict.
func (h RunFixes) Feedback(c echo.Context) error {
	heard, err := h.Packs.RunFeedback(c.Request().Context(), c.Param("id"), packs.Feedback{Verdict: pack.Verdict(posted(c, "verdict"))}, actor(c))
	return done(c, err, ui.RunPath(c.Param("id")), "Your feedback is saved."+verdictFlashes[heard.SkillVerdict])
}

// Answer takes what a person says of one field of a held write.
func (h RunFixes) Answer(c echo.Context) error {
	ctx := c.Request().Context()
	r, err := h.Runner.Get(ctx, c.Param("id"))
	if err != nil {
		return err
	}
	at, err := strconv.Atoi(posted(c, "difference"))
	if err != nil || !r.Failure.HeldFields() || at < 0 || at >= len(r.Failure.Differences) {
		return fault.Invalid("", "That is not a field for which this run's write was held.")
	}
	heard, err := h.Packs.AnswerField(ctx, r, r.Failure.Differences[at].Field, correction.Answer(posted(c, "answer")), actor(c))
	page := ui.RunPath(r.ID)
	switch {
	case err != nil:
		return err
	case heard == nil:
		return done(c, nil, page, "The skill has that answer already.")
	case heard.Correction == nil:
		return done(c, nil, page, flashOf("The answer was not kept.", nil, heard.CaptureError))
	case heard.Notice == "": // the next field matters more than the flash above it
		page += "#" + runview.HeldAnchor
	}
	return done(c, nil, page, savedFlash(*heard.Correction))
}

// Show renders the candidates and the form that corrects a step.
func (h RunFixes) Show(c echo.Context) error {
	d, err := h.load(c)
	if err != nil {
		return err
	}
	if d.EarlierHeld {
		return done(c, nil, ui.RunPath(d.EarlierRunID), "This is the earlier run that put the skill in quarantine.")
	}
	if d.EarlierRunID != "" {
		return done(c, nil, ui.RunPath(d.EarlierRunID)+"/fix", "This is the earlier run that put the skill in quarantine.")
	}
	return render(c, http.StatusOK, runview.RunFix(d))
}

func (h RunFixes) load(c echo.Context) (d runview.RunFixData, err error) {
	if d.Run, err = h.Runner.Get(c.Request().Context(), c.Param("id")); err != nil {
		return d, err
	}
	d.Fixable, err = h.Packs.Fixable(c.Request().Context(), d.Run)
	return d, err
}

// Fix makes the correction. A failed run's call is then tried again.
func (h RunFixes) Fix(c echo.Context) error {
	d, err := h.load(c)
	if err != nil {
		return err
	}
	var heard packs.Heard
	step, fix, err := postedFix(c, d.Fixable)
	if err == nil {
		heard, err = h.Packs.FixRun(c.Request().Context(), d.Run, step, fix, actor(c))
	}
	if form, ok := refused(c, runview.FormRunFix, err); ok {
		d.Form = form
		return show(c, form, runview.RunFix(d))
	}
	if err != nil {
		return err
	}
	page := ui.RunPath(d.Run.ID)
	if heard.Correction == nil { // the run's page says why
		return Redirect(c, page)
	}
	switch flash := savedFlash(*heard.Correction); {
	case d.Run.Status != run.Failed || fix.Type == correction.Other || heard.Correction.Notice != "" && len(heard.Correction.Revised) == 0:
		return done(c, nil, page, flash)
	default:
		return tryAgain(c, h.Runner, d.Run.ID, run.Retry{}, flash)
	}
}

// correctedParameter names what the form's one field corrects: the last parameter of the action that can be corrected.
func correctedParameter(action skill.Action) string {
	for _, param := range slices.Backward(action.Spec().Params) {
		if len(param.CorrectedAs) > 0 {
			return param.CorrectedAs[0]
		}
	}
	return "value"
}

func postedFix(c echo.Context, fixable packs.Fixable) (step int, fix correction.Fix, err error) {
	values := maps.Clone(c.Request().PostForm)
	if values.Has("candidate") {
		chosen, err := strconv.Atoi(values.Get("candidate"))
		if err != nil || chosen < 0 || chosen >= len(fixable.Candidates) {
			return 0, fix, fault.Invalid("", "That is not one of this run's candidates.")
		}
		return *fixable.Missed, correction.Fix{CorrectedTarget: &fixable.Candidates[chosen].Target}, nil
	}
	if step, err = strconv.Atoi(values.Get("step")); err != nil || step < 0 || step >= len(fixable.Steps) {
		return 0, fix, fault.Invalid("step", "is not a step of this skill")
	}
	values.Set("parameter", correctedParameter(fixable.Steps[step].Action))
	fix, err = readFix(values, fix)
	return step, fix, err
}
