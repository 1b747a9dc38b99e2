package handlers

import (
	"fmt"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/automate/hosts"
	"rote/internal/automate/library"
	"rote/internal/automate/runner"
	"rote/internal/format/filein"
	"rote/internal/model/skill"
	"rote/views/skillview"
	"rote/views/ui"
)

// Skills serves the list of skills, one skill, and the forms on its page.
type Skills struct {
	Library *library.Library
	Hosts   *hosts.Hosts
	Runner  *runner.Runner
}

// List renders a page of skills.
func (h Skills) List(c echo.Context) error {
	ctx := c.Request().Context()
	page, err := h.Library.List(ctx, skillFilter(c))
	if err != nil {
		return err
	}
	names, err := h.Hosts.Names(ctx)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, skillview.Skills(listing(c, page.Next), page.Items, names))
}

func skillFilter(c echo.Context) db.SkillFilter {
	filter := db.SkillFilter{ID: c.QueryParam("id"), Host: c.QueryParam("host"), Search: c.QueryParam("q"), After: c.QueryParam("after"), Limit: pageSize}
	if state := c.QueryParam("state"); state == skillview.DeprecatedFilter {
		filter.Deprecated = true
	} else {
		filter.State = skill.State(state)
	}
	return filter
}

// Show renders one skill.
func (h Skills) Show(c echo.Context) error { return h.show(c, ui.Form{}) }

// AnswerChance says whether an input is meant inside a longer text, as the skill's next revision.
func (h Skills) AnswerChance(c echo.Context) error {
	edit := skill.InputEdit{From: posted(c, "name"), Chance: skill.ChanceFixed}
	flash := "The longer text now stays as it was taught."
	if posted(c, "meant") == "true" {
		edit.Chance, flash = skill.ChanceMeant, "The longer text now follows the input."
	}
	change := library.Rewrite{Rev: postedNumber(c, "rev"), Inputs: []skill.InputEdit{edit}}
	_, err := h.Library.Rewrite(c.Request().Context(), c.Param("id"), change, actor(c))
	return done(c, err, ui.SkillPath(c.Param("id")), flash)
}

// Deprecate stops the skill from being found.
func (h Skills) Deprecate(c echo.Context) error {
	_, err := h.Library.Deprecate(c.Request().Context(), c.Param("id"), "", actor(c))
	return done(c, err, ui.SkillPath(c.Param("id")), "The skill is deprecated. Restore undoes this.")
}

// Restore undoes a deprecation.
func (h Skills) Restore(c echo.Context) error {
	_, err := h.Library.Restore(c.Request().Context(), c.Param("id"), actor(c))
	return done(c, err, ui.SkillPath(c.Param("id")), "The skill is restored.")
}

// Release ends a quarantine.
func (h Skills) Release(c echo.Context) error {
	_, err := h.Library.Release(c.Request().Context(), c.Param("id"), actor(c))
	return done(c, err, ui.SkillPath(c.Param("id")), "The skill is released, and on probation.")
}

// SetApproval says whether the skill's runs wait for approval before each write.
func (h Skills) SetApproval(c echo.Context) error {
	approve, flash := posted(c, "approve_writes") == "true", "Its runs now write without waiting."
	if approve {
		flash = "Its runs now wait for approval before each write."
	}
	_, err := h.Library.SetApproveWrites(c.Request().Context(), c.Param("id"), approve, actor(c))
	return done(c, err, ui.SkillPath(c.Param("id")), flash)
}

// AddWording makes another way of asking find the skill.
func (h Skills) AddWording(c echo.Context) error {
	wording := filein.UnixLines(posted(c, "task")) + posted(c, skillview.InsertField("task"))
	_, err := h.Library.AddWording(c.Request().Context(), c.Param("id"), wording, actor(c))
	if form, ok := refused(c, skillview.FormWording, err); ok {
		return h.show(c, form)
	}
	return done(c, err, ui.SkillPath(c.Param("id")), "The skill now answers to that wording.")
}

// RemoveWording stops a way of asking from finding the skill.
func (h Skills) RemoveWording(c echo.Context) error {
	_, err := h.Library.RemoveWording(c.Request().Context(), c.Param("id"), posted(c, "task"), actor(c))
	return done(c, err, ui.SkillPath(c.Param("id")), "The skill no longer answers to that wording.")
}

// Rollback makes an earlier revision's steps the next revision.
func (h Skills) Rollback(c echo.Context) error {
	s, err := h.Library.Rollback(c.Request().Context(), c.Param("id"), postedNumber(c, "rev"), postedNumber(c, "to"), actor(c))
	return done(c, err, ui.SkillPath(c.Param("id")), fmt.Sprintf("Rolled back, as revision %d. It is on probation.", s.Rev))
}

// postedNumber reads a number that a page put into a hidden field. Anything else is 0.
func postedNumber(c echo.Context, name string) int {
	n, _ := strconv.ParseInt(posted(c, name), 10, 32)
	return int(n)
}

func (h Skills) show(c echo.Context, form ui.Form) (err error) {
	ctx := c.Request().Context()
	d := skillview.SkillData{Form: form}
	if d.Detail, err = h.Library.Get(ctx, c.Param("id")); err != nil {
		return err
	}
	if d.Runs, err = h.Runner.List(ctx, db.RunFilter{SkillID: d.ID, Limit: cardSize}); err != nil {
		return err
	}
	if d.Tool, err = h.Library.ToolOf(ctx, d.ID); err != nil {
		return err
	}
	return show(c, form, skillview.Skill(d))
}
